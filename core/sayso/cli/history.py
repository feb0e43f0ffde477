"""`sayso history`."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import datetime
from typing import get_args

from sayso.cli.access import open_vault
from sayso.cli.output import plain, print_json, print_table
from sayso.cli.parser import add_json, add_vault, positive
from sayso.cli.status import Status
from sayso.decision.verdict import Outcome
from sayso.text.phrases import local_time
from sayso.vault.history import to_csv
from sayso.vault.records import Attempt, Reading

_HEADER = ("time", "name", "kind", "outcome", "reason", "voice", "words", "prompt")


def define_history(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", nargs="?", help="this person's attempts alone")
    add("--outcome", choices=get_args(Outcome))
    add("--since", type=_moment, metavar="TIME", help="local time, as 2026-03-31 or '2026-03-31 14:00'")
    add("--until", type=_moment, metavar="TIME", help="likewise; a bare date is the start of that day")
    add("--limit", type=positive, metavar="N", help="the newest N alone")
    add("--csv", action="store_true", help="print every score and threshold, for a spreadsheet")
    add_json(parser)
    add_vault(parser)
    parser.set_defaults(run=_history)


def _moment(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text.strip()).astimezone()
    except (ValueError, OverflowError) as error:
        raise ArgumentTypeError(f"write {text} as year-month-day, such as 2026-03-31") from error


def _history(args: Namespace) -> Status:
    with open_vault(args) as recognizer:
        attempts = recognizer.history(
            args.name, outcome=args.outcome, since=args.since, until=args.until, limit=args.limit
        )
    if args.json:
        print_json(attempts)
    elif args.csv:
        sys.stdout.writelines(f"{plain(line)}\n" for line in to_csv(attempts).splitlines())
    else:
        print_table(_HEADER, map(_row, attempts))
    return Status.OK


def _row(attempt: Attempt) -> list[str]:
    return [
        local_time(attempt.at),
        attempt.name or "",
        f"{attempt.task} {'live' if attempt.live else 'file'}",
        attempt.outcome,
        attempt.reason,
        _value(attempt.voice),
        _value(attempt.words),
        attempt.prompt or "",
    ]


def _value(reading: Reading | None) -> str:
    return f"{reading.value:.2f}" if reading else ""
