"""One recording of a corpus, and the note kept of one that cannot be used."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sayso.errors import InputError


@dataclass(frozen=True)
class Recording:
    """What a corpus does not say is an empty string."""

    path: Path
    speaker: str
    sex: str = ""  # "f" or "m"
    session: str = ""  # the recording occasion
    text: str = ""
    role: str = ""  # as the manifest spells it, in lower case
    region: str = ""  # TIMIT's dialect region
    phones: Path | None = None  # a file of phone labels in TIMIT's format


@dataclass(frozen=True)
class LeftOut:
    path: Path
    reason: str

    @classmethod
    def because(cls, path: Path, error: InputError) -> "LeftOut":
        return cls(path, re.sub(f"^{re.escape(str(path))}(?= )", "It", str(error)))


def by_speaker(recordings: Iterable[Recording]) -> dict[str, list[Recording]]:
    """Each speaker's recordings in their given order, with the speakers in order of name."""
    grouped = defaultdict(list)
    for recording in recordings:
        grouped[recording.speaker].append(recording)
    return dict(sorted(grouped.items()))
