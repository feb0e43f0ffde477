"""Opening the vault for a command, and asking for the passphrases and confirmations that guard it."""

import getpass
import subprocess
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL

from sayso.cli.output import note, plain
from sayso.cli.progress import progress_bar
from sayso.decision.verdict import Level
from sayso.engine import Engine
from sayso.errors import InputError, SystemFault
from sayso.models import voice_model
from sayso.recognizer import Recognizer
from sayso.system import settings
from sayso.vault import keys

_FEW_VOICEPRINTS = 10  # so few are left to be built when they are needed


def vault_path(args: Namespace) -> Path:
    return args.vault or settings.vault_path()


def open_vault(args: Namespace, level: Level | None = None, engine: Engine | None = None) -> Recognizer:
    """The vault, if there is one. Otherwise an empty stand-in, so that a mistyped path makes no file."""
    if not vault_path(args).exists():
        note(f"There is no vault at {vault_path(args)} yet.")
        return Recognizer.throwaway(level=level, engine=engine or Engine(voice_model.current()))
    wait_s = min(keys.PATIENCE_S, getattr(args, "time_limit", None) or keys.PATIENCE_S)
    recognizer = Recognizer(vault_path(args), level=level, engine=engine, keyring_wait_s=wait_s)
    if args.subcommand != "calibrate" and (notice := recognizer.calibration_notice):
        note(notice)
    return recognizer


def bring_up_to_date(recognizer: Recognizer) -> None:
    """Rebuild, in plain view, any voiceprints that other models made."""
    if recognizer.outdated():
        with progress_bar() as progress:
            recognizer.refresh(lambda done, total: progress("Rebuilding voiceprints", done, total))


def rebuild_behind(recognizer: Recognizer) -> None:
    """After a verdict: leave outdated voiceprints to a process of their own, so that this one can exit."""
    waiting = recognizer.outdated()
    if waiting <= _FEW_VOICEPRINTS or recognizer.vault_path is None:
        return
    note(
        f"{waiting:,} voiceprints are being rebuilt in the background. `sayso people refresh` shows progress."
    )
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-P", "-m", "sayso"]
    command = [*program, "people", "refresh", "--background", f"--vault={recognizer.vault_path.absolute()}"]
    with suppress(OSError, SystemFault):  # the verdict stands, and identifying rebuilds whatever is left
        if recognizer.claim_refresh():
            subprocess.Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)


def sign_in_for_models(args: Namespace) -> None:
    """All of a user's vaults share the neural model, so naming another does not get around the usual one."""
    usual = settings.data_folder() / settings.VAULT_NAME
    for path in dict.fromkeys(path.resolve() for path in (usual, settings.vault_path(), vault_path(args))):
        if path.exists():
            with Recognizer(path, engine=Engine()) as recognizer:  # the installed model may be a damaged one
                sign_in(recognizer)


def sign_in(recognizer: Recognizer) -> None:
    if not recognizer.operator.allowed:
        recognizer.operator.sign_in(read_passphrase("operator passphrase"))


def read_passphrase(what: str, is_new: bool = False) -> str:
    """Typed unseen at a terminal, else the next line of stdin: never a flag, which others could read."""
    if not sys.stdin.isatty():
        if line := sys.stdin.readline().rstrip("\r\n"):
            if any("\ud800" <= char <= "\udfff" for char in line):
                raise InputError(f"The {what} on stdin is not UTF-8.")
            return line
        raise InputError(f"This needs the {what}. Run it in a terminal, or give that as a line on stdin.")
    try:
        passphrase = getpass.getpass(f"{what.capitalize()}: ")
        if is_new and getpass.getpass("Once more: ") != passphrase:
            raise InputError("The two passphrases differ, so nothing was changed.")
    except EOFError as error:
        raise InputError(f"The {what} was not given.") from error
    return passphrase


def confirm(question: str) -> None:
    if not sys.stdin.isatty():
        raise InputError(f"{question} If so, add --yes.")
    print(f"{plain(question)} [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise InputError("Nothing was changed.")
