"""The file that carries people between vaults.

After a header come sealed frames: a roll of the people, each take's sound in the roll's order, and then the
history in batches. A frame opens only at its own position, so a file that was cut short, spliced or reordered
is noticed. Format 1 had a bare list of people for its roll, and no history.
"""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from datetime import datetime
from itertools import chain, count
from json import dumps, loads
from pathlib import Path
from typing import IO, Any

from sayso.decision.verdict import Level
from sayso.errors import InputError
from sayso.system.own_files import saved_file
from sayso.vault.history import AttemptDetails, AttemptRow
from sayso.vault.names import tidy
from sayso.vault.refusals import WrongPassphrase
from sayso.vault.seal import SALT_BYTES, BrokenSeal, Seal, stretch

_MAGIC = b"Sayso people\n"
_FORMAT = 2
_LENGTH_BYTES = 4
_MAX_FRAME_BYTES = 256 * 2**20
_ATTEMPTS_A_FRAME = 10_000


@dataclass(frozen=True)
class RollEntry:
    name: str
    consented_at: datetime
    takes: tuple[tuple[str | None, datetime], ...]  # text, and when it was added
    shown: Sequence[str] = ()  # words, the latest last
    id: str | None = None  # by which the history knows them


@dataclass(frozen=True)
class Backup:
    """What only an export of everyone holds, beside the history."""

    made_at: str  # ISO 8601
    level: Level
    history_days: int
    calibration: dict[str, Any] | None
    shown: Sequence[str]  # to anyone


def write(
    path: Path,
    passphrase: str,
    roll: Sequence[RollEntry],
    sounds: Iterable[bytes],
    backup: Backup | None,
    history: Sequence[AttemptRow],
) -> None:
    salt = secrets.token_bytes(SALT_BYTES)
    seal = Seal(stretch(passphrase, salt), "")
    starts = range(0, len(history), _ATTEMPTS_A_FRAME)
    head = {"people": list(map(astuple, roll)), "backup": backup and vars(backup), "batches": len(starts)}
    batches = (
        dumps([[row.id, row.at_us, row.owner, row.details] for row in history[at : at + _ATTEMPTS_A_FRAME]])
        for at in starts
    )
    frames = chain([dumps(head, default=datetime.isoformat).encode()], sounds, map(str.encode, batches))
    with saved_file(path) as file:
        file.write(_MAGIC + bytes([_FORMAT]) + salt)
        for position, frame in enumerate(frames):
            sealed = seal.close(frame, f"export/{position}")
            file.write(len(sealed).to_bytes(_LENGTH_BYTES) + sealed)


class ExportReader:
    """An export file, checked from end to end before anything is taken from it."""

    def __init__(self, file: IO[bytes], label: str, passphrase: str) -> None:
        self._file = file
        self.damaged = InputError(f"{label} is damaged or incomplete.")
        header = file.read(len(_MAGIC) + 1 + SALT_BYTES)
        if not header.startswith(_MAGIC) or len(header) <= len(_MAGIC) + SALT_BYTES:
            raise InputError(f"{label} is not a file of people exported from Sayso.")
        if header[len(_MAGIC)] > _FORMAT:
            raise InputError(f"{label} is from a newer release of Sayso. Upgrade to import it.")
        self._seal = Seal(stretch(passphrase, header[-SALT_BYTES:]), "")
        try:
            listed = self._frame(0)
        except BrokenSeal as error:
            raise WrongPassphrase(
                f"That is not the passphrase of {label}, or the file is damaged."
            ) from error
        self._sounds_at = file.tell()
        try:
            head = loads(listed)
            if isinstance(head, list):
                head = {"people": head, "backup": None, "batches": 0}
            self.roll = [_entry(*person) for person in head["people"]]
            self.backup = Backup(**head["backup"]) if head["backup"] else None
            for _ in self.sounds():
                pass
            self.history = self._read_history(head["batches"])
        except (BrokenSeal, KeyError, TypeError, ValueError) as error:
            raise self.damaged from error

    def sounds(self) -> Iterator[list[bytes]]:
        """The packed takes of each person on the roll."""
        self._file.seek(self._sounds_at)
        positions = count(1)
        try:
            for entry in self.roll:
                yield [self._frame(next(positions)) for _ in entry.takes]
        except BrokenSeal as error:
            raise self.damaged from error

    def _frame(self, position: int) -> bytes:
        length = int.from_bytes(self._file.read(_LENGTH_BYTES))
        if not 0 < length <= _MAX_FRAME_BYTES or len(sealed := self._file.read(length)) < length:
            raise self.damaged
        return self._seal.open(sealed, f"export/{position}")

    def _read_history(self, batches: int) -> list[AttemptRow]:
        first = 1 + sum(len(entry.takes) for entry in self.roll)
        return [
            AttemptRow(attempt_id, at_us, owner, AttemptDetails(*details))
            for position in range(first, first + batches)
            for attempt_id, at_us, owner, details in loads(self._frame(position))
        ]


def _entry(name: str, consent: str, takes: list[list[str]], *more: Any) -> RollEntry:
    moment = datetime.fromisoformat
    dated = tuple((text and str(text), moment(at)) for text, at in takes)
    return RollEntry(tidy(name), moment(consent), dated, *more)
