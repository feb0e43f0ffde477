"""`sayso pam`: the helper that pam_exec runs, as root, to ask for a spoken sentence after the password.

Libraries read the environment as they load, so nothing heavy is imported until it has been replaced.
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

import sayso
import sayso_resources
from sayso.cli.output import say
from sayso.cli.status import FOR_OUTCOME, Status
from sayso.errors import InputError, SystemFault
from sayso.system import login, settings

_KEPT = ("ORT_DISABLE_TELEMETRY",)  # Sayso's own, which `import sayso` has just set
_SENTENCES = 3  # at most, while takes cannot be judged
_TIME_LIMIT_S = 30


def define_pam(parser: ArgumentParser) -> None:
    explanation = "root's folder for the vault, its key and the settings (default: %(default)s)"
    parser.add_argument("--home", type=Path, default="/var/lib/sayso", metavar="FOLDER", help=explanation)
    parser.set_defaults(run=_pam)


def _pam(args: Namespace) -> Status:
    user, service = os.environ.get("PAM_USER"), os.environ.get("PAM_SERVICE")
    if os.environ.get("PAM_TYPE") != "auth" or not user or not service or sys.platform != "linux":
        raise InputError("This command is for an `auth` line of Linux's pam_exec. To try a voice, use `ask`.")
    if os.environ.get("PAM_RHOST") or login.is_remote(os.getppid()):
        say("A remote login cannot be confirmed by voice: the microphone is not where you are.")
        return Status.REJECTED
    if os.getuid() != 0 or os.geteuid() != 0:
        raise SystemFault("This must run as root. Give pam_exec `seteuid`, in a service that runs as root.")
    if not sys.flags.isolated:
        raise SystemFault("Start this as `python -I -m sayso pam`, so that Python ignores the environment.")
    if not args.home.is_absolute():
        raise InputError("--home must be a full path, as the caller chooses the working folder.")
    _move_into(args.home)
    return _confirm(user, service)


def _move_into(home: Path) -> None:
    """Drop all that the caller could have chosen, and see that the rest is root's."""
    kept = {name: os.environ[name] for name in _KEPT}
    os.environ.clear()
    os.environ.update(
        kept,
        PATH="/usr/sbin:/usr/bin:/sbin:/bin",
        HOME=str(home),
        SAYSO_HOME=str(home),
        OPENBLAS_NUM_THREADS="1",
        PYTHON_KEYRING_BACKEND="keyring.backends.fail.Keyring",
    )
    os.umask(0o077)
    os.chdir("/")
    if not settings.vault_path().is_file():
        raise SystemFault(f"There is no vault at {settings.vault_path()}.")
    program = [sys.executable, *sys.path, *sayso.__path__, *sayso_resources.__path__]
    login.require_roots(path for path in (home, *home.rglob("*"), *map(Path, program)) if path.exists())


def _confirm(user: str, service: str) -> Status:
    """The sentence and the verdict go to whoever is logging in, but no scores."""
    from sayso.cli.ask import ask_in_terminal
    from sayso.cli.verdicts import summary
    from sayso.recognizer import Recognizer

    with Recognizer() as recognizer:
        begin = partial(recognizer.challenge, user, purpose=f"Login: {service}")
        for _ in range(_SENTENCES):
            say("Read this sentence aloud.")
            reply = ask_in_terminal(recognizer, begin, _TIME_LIMIT_S)
            if reply.result is None:
                say("Rejected. No answer came in time.")
                return Status.REJECTED
            standing = reply.challenge.standing
            say(f"{summary(reply.result, reply.name)} {standing.notice}".rstrip())
            if reply.result.outcome != "retry" or standing.locked_for_s:
                return FOR_OUTCOME[reply.result.outcome]
    return Status.NOT_JUDGED
