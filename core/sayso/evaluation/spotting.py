"""A spotter's segments against phone labels in TIMIT's format: first sample, last sample, phone."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sayso.acoustic.evidence import Segment
from sayso.arrays import RATE, Flags, Floats, Ints
from sayso.errors import InputError
from sayso.evaluation.intervals import Bootstrap, Drawn
from sayso.evaluation.results import Estimate, SpottingFigures
from sayso.text.tables import read_text

_PHONES = {
    "vowel": "iy ih eh ey ae aa aw ay ah ao oy ow uh uw ux er ax ix axr ax-h",
    "semivowel": "l r w y el",
    "nasal": "m n ng em en eng nx",
    "pause": "h# pau epi sil sp",
}
_CLASS_OF = {phone: name for name, phones in _PHONES.items() for phone in phones.split()}
_CLASSES = (*_PHONES, "other")
_STEP = RATE // 100
_LATEST = 3600 * RATE


@dataclass(frozen=True, eq=False)
class Tally:
    """One recording's counts, (classes, 2): how many were spotted, and how many there are."""

    speaker: str
    phones: Ints
    frames: Ints  # of 10 ms


def read_phones(path: Path) -> list[Segment]:
    """Each phone, labelled "vowel", "semivowel", "nasal", "pause" or "other"."""
    phones = []
    for number, line in enumerate(read_text(path).lower().splitlines(), 1):
        match line.split():
            case []:
                pass
            case [start, end, phone] if (start + end).isdecimal() and int(start) <= int(end) <= _LATEST:
                phones.append(Segment(int(start) / RATE, int(end) / RATE, _CLASS_OF.get(phone, "other")))
            case _:
                raise InputError(f"Line {number} is not a first sample, a last sample and a phone.")
    return phones


def tally(speaker: str, phones: Sequence[Segment], spotted: Sequence[Segment]) -> Tally:
    starts, ends = np.array([(s.start_s, s.end_s) for s in spotted]).reshape(-1, 2).T * RATE

    def covered(samples: Floats | Ints) -> Flags:
        return np.asarray(((starts <= samples[:, None]) & (samples[:, None] < ends)).any(axis=1))

    by_phone, by_frame = np.zeros((2, len(_CLASSES), 2), int)
    for phone in phones:
        start, end, row = round(phone.start_s * RATE), round(phone.end_s * RATE), _CLASSES.index(phone.label)
        frames = covered(np.arange(start + _STEP // 2, end, _STEP))
        by_phone[row] += covered(np.array([(start + end) / 2])).sum(), 1
        by_frame[row] += frames.sum(), len(frames)
    return Tally(speaker, by_phone, by_frame)


def spotting_figures(
    tallies: Sequence[Tally], sought: Collection[str] = ("vowel",)
) -> SpottingFigures | None:
    """None unless the labels hold both phones that are sought and phones that are not."""
    wanted = np.isin(_CLASSES, list(sought))
    unwanted = ~wanted & (np.array(_CLASSES) != "pause")
    phones, frames = np.array([t.phones for t in tallies]), np.array([t.frames for t in tallies])
    if not (tallies and phones[:, wanted].any() and phones[:, unwanted].any() and frames.any()):
        return None
    speakers = np.unique([t.speaker for t in tallies], return_inverse=True)[1]
    bootstrap = Bootstrap(speakers, speakers)

    def share(counts: Ints) -> Estimate:
        hits, totals = counts.sum(axis=1).T
        return Drawn(bootstrap.ratio(hits, totals).values, totals.sum()).estimate()

    frames[:, ~wanted, 0] = frames[:, ~wanted, 1] - frames[:, ~wanted, 0]
    return SpottingFigures(share(phones[:, wanted]), share(phones[:, unwanted]), share(frames))
