"""Opening the vault for a command, and asking for the passphrases and confirmations that guard it."""

import getpass
import sys
from argparse import Namespace
from pathlib import Path

from sayso.cli.output import note, plain
from sayso.cli.progress import progress_bar
from sayso.decision.verdict import Level
from sayso.engine import Engine
from sayso.errors import InputError
from sayso.recognizer import Recognizer
from sayso.system import settings


def vault_path(args: Namespace) -> Path:
    return args.vault or settings.vault_path()


def open_vault(args: Namespace, level: Level | None = None, engine: Engine | None = None) -> Recognizer:
    """The vault, if there is one. Otherwise an empty stand-in, so that a mistyped path makes no file."""
    if vault_path(args).exists():
        return Recognizer(vault_path(args), level=level, engine=engine)
    note(f"There is no vault at {vault_path(args)} yet.")
    return Recognizer.throwaway(level=level, engine=engine)


def bring_up_to_date(recognizer: Recognizer) -> None:
    """Rebuild, in plain view, any voiceprints that other models made."""
    if recognizer.outdated():
        with progress_bar() as progress:
            recognizer.refresh(lambda done, total: progress("Rebuilding voiceprints", done, total))


def sign_in(recognizer: Recognizer) -> None:
    if not recognizer.operator.allowed:
        recognizer.operator.sign_in(read_passphrase("operator passphrase"))


def read_passphrase(what: str, is_new: bool = False) -> str:
    """Typed unseen at a terminal, else the next line of stdin: never a flag, which others could read."""
    if not sys.stdin.isatty():
        if line := sys.stdin.readline().rstrip("\r\n"):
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
