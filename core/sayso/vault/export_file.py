"""The file that carries people between vaults.

After a header come sealed frames: a roll of the people, then each take's sound in the roll's order. A frame
opens only at its own position, so a file that was cut short, spliced or reordered is noticed.
"""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, count
from json import dumps, loads
from pathlib import Path
from typing import IO

from sayso.errors import InputError
from sayso.system.settings import private_file
from sayso.vault.names import tidy
from sayso.vault.refusals import WrongPassphrase
from sayso.vault.seal import SALT_BYTES, BrokenSeal, Seal, stretch

_MAGIC = b"Sayso people\n"
_FORMAT = 1
_LENGTH_BYTES = 4
_MAX_FRAME_BYTES = 256 * 2**20


@dataclass(frozen=True)
class Entry:
    name: str
    consented_at: datetime
    takes: tuple[tuple[str | None, datetime], ...]  # text, and when it was added


def write(path: Path, passphrase: str, roll: Sequence[Entry], sounds: Iterable[bytes]) -> None:
    salt = secrets.token_bytes(SALT_BYTES)
    seal = Seal(stretch(passphrase, salt), "")
    listed = dumps(
        [[entry.name, entry.consented_at, entry.takes] for entry in roll], default=datetime.isoformat
    )
    with private_file(path) as file:
        file.write(_MAGIC + bytes([_FORMAT]) + salt)
        for position, frame in enumerate(chain([listed.encode()], sounds)):
            sealed = seal.close(frame, f"export/{position}")
            file.write(len(sealed).to_bytes(_LENGTH_BYTES) + sealed)


class Reader:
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
            self.roll = self._parsed(self._frame(0))
        except BrokenSeal as error:
            raise WrongPassphrase(
                f"That is not the passphrase of {label}, or the file is damaged."
            ) from error
        self._sounds_at = file.tell()
        for _ in self.sounds():
            pass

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

    def _parsed(self, listed: bytes) -> list[Entry]:
        moment = datetime.fromisoformat
        try:
            return [
                Entry(
                    tidy(name), moment(consent), tuple((text and str(text), moment(at)) for text, at in takes)
                )
                for name, consent, takes in loads(listed)
            ]
        except (TypeError, ValueError) as error:
            raise self.damaged from error
