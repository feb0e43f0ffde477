"""One recording of a corpus, and the note kept of one that cannot be used."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sayso.arrays import Samples
from sayso.audio.files import read
from sayso.errors import InputError
from sayso.evaluation.pieces import Span, read_span


@dataclass(frozen=True)
class Recording:
    """What a corpus does not say is an empty string."""

    path: Path
    speaker: str
    sex: str = ""  # "f" or "m"
    session: str = ""  # the recording occasion
    text: str = ""
    role: str = ""  # "enroll", "train", "test", or whatever else a manifest says
    region: str = ""  # TIMIT's dialect region
    phones: Path | None = None  # a file of phone labels in TIMIT's format
    span: Span | None = None  # for a piece of a long file

    def read(self) -> Samples:
        return read_span(self.path, *self.span) if self.span else read(self.path)


@dataclass(frozen=True)
class LeftOut:
    path: Path
    reason: str
    span: Span | None = None

    @classmethod
    def because(cls, path: Path, error: InputError, span: Span | None = None) -> LeftOut:
        return cls(path, re.sub(f"^{re.escape(str(path))}(?= )", "It", str(error)), span)


class _Spoken(Protocol):
    @property
    def speaker(self) -> str: ...


def by_speaker[Item: _Spoken](recordings: Iterable[Item]) -> dict[str, list[Item]]:
    """Each speaker's recordings in their given order, with the speakers in order of name."""
    grouped = defaultdict(list)
    for recording in recordings:
        grouped[recording.speaker].append(recording)
    return dict(sorted(grouped.items()))
