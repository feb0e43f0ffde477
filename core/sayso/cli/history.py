"""`sayso history`."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import date, datetime, timedelta
from typing import get_args

from sayso.cli.access import open_vault
from sayso.cli.output import plain, print_json, print_table
from sayso.cli.parser import add_json, add_vault, positive
from sayso.cli.status import Status
from sayso.decision.verdict import Outcome
from sayso.errors import InputError
from sayso.text.phrases import local_time
from sayso.vault.history_csv import attendance_csv, to_csv
from sayso.vault.records import Attempt, RecordedScore

_HEADER = ("time", "name", "kind", "outcome", "reason", "voice", "words", "prompt", "purpose", "error")


def define_history(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", nargs="?", help="this person's attempts alone")
    add("--outcome", choices=get_args(Outcome.__value__))
    add("--since", type=_moment, metavar="TIME", help="local time, as 2026-03-31 or '2026-03-31 14:00'")
    add("--until", type=_moment, metavar="TIME", help="likewise; a bare date is the start of that day")
    add("--limit", type=positive, metavar="N", help="the newest N alone")
    add("--day", type=_day, metavar="DATE", help="who passed a challenge that day; or today, or yesterday")
    add("--csv", action="store_true", help="print every score and threshold, for a spreadsheet")
    add_json(parser)
    add_vault(parser)
    parser.set_defaults(run=_history)


def _moment(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text.strip()).astimezone()
    except (ValueError, OverflowError) as error:
        raise ArgumentTypeError(f"write {text} as year-month-day, such as 2026-03-31") from error


def _day(text: str) -> date:
    days_ago = {"today": 0, "yesterday": 1}.get(text.strip().lower())
    return _moment(text).date() if days_ago is None else date.today() - timedelta(days_ago)


def _attendance(args: Namespace) -> Status:
    if args.outcome or args.since or args.until or args.limit:
        raise InputError("--day cannot be combined with --outcome, --since, --until or --limit.")
    with open_vault(args) as recognizer:
        name = args.name and recognizer.person(args.name).person.name
        present = [each for each in recognizer.attendance(args.day) if name in (None, each.name)]
    if args.json:
        print_json(present)
    elif args.csv:
        _print_csv(attendance_csv(present))
    else:
        rows = ([each.name, local_time(each.first), local_time(each.last), each.count] for each in present)
        print_table(["name", "first", "last", "count"], rows)
    return Status.OK


def _print_csv(table: str) -> None:
    sys.stdout.writelines(f"{plain(line)}\n" for line in table.removesuffix("\n").split("\n"))


def _history(args: Namespace) -> Status:
    if args.day:
        return _attendance(args)
    with open_vault(args) as recognizer:
        attempts = recognizer.history(
            args.name, outcome=args.outcome, since=args.since, until=args.until, limit=args.limit
        )
    if args.json:
        print_json(attempts)
    elif args.csv:
        _print_csv(to_csv(attempts))
    else:
        print_table(_HEADER, map(_row, attempts))
    return Status.OK


def _row(attempt: Attempt) -> list[str]:
    return [
        local_time(attempt.at),
        attempt.name or "",
        f"{attempt.task} {attempt.kind}",
        attempt.outcome,
        attempt.reason,
        _value(attempt.voice),
        _value(attempt.words),
        attempt.prompt or "",
        attempt.purpose or "",
        attempt.action_error or "",
    ]


def _value(reading: RecordedScore | None) -> str:
    return f"{reading.value:.2f}" if reading else ""
