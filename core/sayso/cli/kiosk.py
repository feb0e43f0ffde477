"""`sayso kiosk`: the full-screen check-in desk, and what it tells other programs."""

from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from typing import Self

from sayso.cli.access import read_passphrase, vault_path
from sayso.cli.output import json_line, note
from sayso.cli.parser import add_level, add_vault, positive
from sayso.cli.reading import announce
from sayso.cli.status import Status
from sayso.cli.window import open_kiosk, require_screen
from sayso.errors import InputError, SaysoError
from sayso.people.visit import Visit
from sayso.recognizer import Recognizer
from sayso.system.command import ExternalCommand

_COMMANDS_AT_ONCE = 32


def define_kiosk(parser: ArgumentParser) -> None:
    explanation = "run this after each acceptance, without a shell, with the verdict's JSON line on its stdin"
    parser.add_argument("--on-accept", metavar="COMMAND", help=explanation)
    explanation = "after which that command is ended (default: %(default)s)"
    parser.add_argument("--command-limit", type=positive, default=10, metavar="SECONDS", help=explanation)
    add_level(parser)
    add_vault(parser)
    parser.set_defaults(run=_kiosk)


def _kiosk(args: Namespace) -> Status:
    command = None if args.on_accept is None else ExternalCommand(args.on_accept, args.command_limit)
    require_screen()
    if not vault_path(args).exists():
        raise InputError(f"There is no vault at {vault_path(args)}. Enrol someone first.")
    with Recognizer(vault_path(args), level=args.level) as recognizer:
        if notice := recognizer.calibration_notice:
            note(notice)
        if not recognizer.operator.has_passphrase:
            _set_passphrase(recognizer)
        _ = recognizer.level  # refuses a --level below the vault's
        with Outlet(recognizer, command) as outlet:
            open_kiosk(recognizer, outlet)
    return Status.OK


def _set_passphrase(recognizer: Recognizer) -> None:
    note("The kiosk needs an operator passphrase, so that visitors cannot leave it. Choose one now.")
    code = recognizer.operator.set_passphrase(read_passphrase("new operator passphrase", is_new=True))
    recognizer.operator.sign_out()
    note(f"Keep this recovery code, which resets a forgotten passphrase: {code}")


class Outlet:
    """Passes on what happens at the kiosk. Neither a slow reader nor a slow command holds a visitor up."""

    def __init__(self, recognizer: Recognizer, command: ExternalCommand | None) -> None:
        self._recognizer, self._command = recognizer, command
        # A line that cannot be written is dropped with its future: the history has the attempt.
        self._stdout = ThreadPoolExecutor(1, thread_name_prefix="sayso-stdout")
        self._stderr = ThreadPoolExecutor(1, thread_name_prefix="sayso-stderr")
        self._commands = ThreadPoolExecutor(_COMMANDS_AT_ONCE, thread_name_prefix="sayso-command")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for pool in (self._commands, self._stdout, self._stderr):
            pool.shutdown()

    def prompt(self, text: str) -> None:
        self._stdout.submit(announce, text)

    def fault(self, message: str) -> None:
        self._stderr.submit(note, f"sayso: {message}")

    def verdict(self, visit: Visit) -> None:
        line = json_line(visit)
        self._stdout.submit(print, line, flush=True)
        if self._command and visit.outcome == "accept":
            self._commands.submit(self._run, self._command, line, visit.attempt_id)

    def _run(self, command: ExternalCommand, line: str, attempt_id: str) -> None:
        if failure := command.run(f"{line}\n"):
            self.fault(f"The command for attempt {attempt_id} failed: {failure}.")
            try:
                self._recognizer.record_action_error(attempt_id, failure)
            except SaysoError as error:
                self.fault(str(error))
