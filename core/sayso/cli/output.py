"""Printing. Results go to stdout and everything else to stderr, and no user's text can steer the terminal."""

import dataclasses
import json
import math
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

# Control characters, line separators, and the marks that reverse the direction of what follows.
_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: object) -> str:
    """The text on one line, with anything that a terminal would obey spelled out as an escape."""
    return _STEERING.sub(lambda found: ascii(found[0])[1:-1], str(text))


def say(text: str = "") -> None:
    print(plain(text), flush=True)


def note(text: str = "") -> None:
    with suppress(OSError):  # a remark that nobody can read changes no result
        print(plain(text), file=sys.stderr, flush=True)


def print_done(message: str, facts: object, as_json: bool) -> None:
    """What a command has done: a sentence for a person, or the same facts for a program."""
    if as_json:
        print_json(facts)
    else:
        say(message)


def print_row(cells: Iterable[object]) -> None:
    print("\t".join(plain(cell) for cell in cells))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns for a person at a terminal; tab-separated lines for a pipe or a file."""
    if not sys.stdout.isatty():
        print_row(header)
        for row in rows:
            print_row(row)
        return
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(title, overflow="fold") for title in header), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(plain(cell)) for cell in row))
    Console().print(table)


def print_fields(fields: Mapping[str, object]) -> None:
    width = max(map(len, fields))
    for name, value in fields.items():
        say(f"{name:{width}}  {value}")


def print_json(value: object) -> None:
    print(json_line(value), flush=True)


def json_line(value: object) -> str:
    """One line of strict JSON. Dataclasses become objects, and numbers that are not finite become null."""
    return json.dumps(_as_data(value))


def fields_of(record: Any) -> dict[str, object]:
    return {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}


def _as_data(value: object) -> object:
    if dataclasses.is_dataclass(value):
        return _as_data(fields_of(value))
    if hasattr(value, "tolist"):  # numpy's, which must not be imported for this
        return _as_data(value.tolist())
    match value:
        case None | int() | str():
            return value
        case float():
            return value if math.isfinite(value) else None
        case datetime():
            return value.isoformat(timespec="seconds")
        case Mapping():
            return {key: _as_data(item) for key, item in value.items()}
        case set() | frozenset():
            return sorted(value)
        case list() | tuple():
            return [_as_data(item) for item in value]
    return str(value)
