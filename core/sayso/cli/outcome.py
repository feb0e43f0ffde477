"""Running one command, and turning whatever ends it into a message and an exit status."""

import os
import signal
import sys
from collections.abc import Sequence

from sayso.cli.output import note, print_json
from sayso.cli.parser import parse
from sayso.cli.process import stopping_signal
from sayso.cli.status import Status
from sayso.errors import InputError, LockedOut, SaysoError

_SIGNALLED = 128  # plus the signal's number, as shells report it


def status_of(argv: Sequence[str]) -> int:
    try:
        status = _run(argv)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has gone, as `head` does
        return Status.FAULT
    except OSError as error:
        note(f"sayso: The result cannot be written: {error.strerror}.")
        return Status.FAULT
    return status


def _run(argv: Sequence[str]) -> int:
    try:
        args = parse(argv)
        return Status(args.run(args))
    except SystemExit as stop:  # after --help
        return stop.code if isinstance(stop.code, int) else Status.FAULT
    except (Exception, KeyboardInterrupt) as error:
        if isinstance(error, KeyboardInterrupt) or stopping_signal():
            note("Stopped.")
            return _SIGNALLED + (stopping_signal() or signal.SIGINT)
        if isinstance(error, BrokenPipeError):
            raise
        if os.environ.get("SAYSO_DEBUG") and not isinstance(error, SaysoError):
            sys.__excepthook__(type(error), error, error.__traceback__)
        return _report(error, as_json="--json" in argv)


def _report(error: Exception, as_json: bool) -> Status:
    status, message, more = Status.FAULT, str(error), {}
    if isinstance(error, LockedOut):
        status, more = Status.LOCKED_OUT, {"wait_s": error.wait_s}
    elif isinstance(error, InputError):
        status = Status.BAD_INPUT
    elif isinstance(error, OSError) and error.strerror:
        message = f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    elif not isinstance(error, SaysoError):
        message = f"Unexpected {type(error).__name__}: {error}. Set SAYSO_DEBUG=1 to see where it arose."
    for line in f"sayso: {message}".split("\n"):
        note(line)
    if as_json:
        print_json({"error": message, "status": status, **more})
    return status
