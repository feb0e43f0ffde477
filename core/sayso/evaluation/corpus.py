"""A corpus, checked and divided into enrolments and tests."""

import hashlib
import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from os import PathLike
from pathlib import Path
from typing import TypeVar

from sayso.audio.files import duration_s
from sayso.errors import InputError
from sayso.evaluation.layouts import list_recordings
from sayso.evaluation.recording import LeftOut, Recording, by_speaker
from sayso.evaluation.split import split

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Corpus:
    path: Path
    layout: str
    enrolment: Mapping[str, tuple[Recording, ...]]  # by speaker
    tests: tuple[Recording, ...]  # each by a speaker who is enrolled
    split: str  # how the two were told apart, in plain words
    left_out: tuple[LeftOut, ...]

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def sexes(self) -> dict[str, str]:
        """Each speaker's: "f", "m", or "" if it is not known."""
        return {speaker: max(take.sex for take in own) for speaker, own in self.enrolment.items()}

    @property
    def recordings(self) -> list[Recording]:
        return [*chain.from_iterable(self.enrolment.values()), *self.tests]

    def session_of(self, test: Recording) -> str:
        """ "same" if the speaker enrolled in this recording's session, "other" if not, "" if unknown."""
        enrolled = {take.session for take in self.enrolment[test.speaker]}
        return "" if not test.session else "same" if test.session in enrolled else "other"

    def without(self, left_out: Iterable[LeftOut]) -> "Corpus":
        """Less these files, and the tests of anyone whom nothing enrols then. Two speakers must remain."""
        listed = [*self.left_out, *left_out]
        paths = {each.path for each in listed[len(self.left_out) :]}
        kept = {name: tuple(r for r in own if r.path not in paths) for name, own in self.enrolment.items()}
        enrolment = {name: own for name, own in kept.items() if own}
        tests = [test for test in self.tests if test.path not in paths]
        listed += [
            LeftOut(t.path, f"{t.speaker} is not enrolled.") for t in tests if t.speaker not in enrolment
        ]
        tests = [test for test in tests if test.speaker in enrolment]
        if len(enrolment) < 2 or not tests:
            first = (
                f" Left out: {len(listed):,}, first {listed[0].path}: {listed[0].reason}" if listed else ""
            )
            raise InputError(
                f"An evaluation needs two speakers or more, with recordings to enrol and to test. Read as "
                f"{self.layout}, {self.path} has {len(enrolment)} to enrol and {len(tests)} tests.{first}"
            )
        return replace(self, enrolment=enrolment, tests=tuple(tests), left_out=tuple(listed))

    def limited(self, speakers: int | None = None, tests_each: int | None = None) -> "Corpus":
        """A repeatable random part, spread evenly over the sexes and over each speaker's sessions."""
        if speakers is None and tests_each is None:
            return self
        if (speakers is not None and speakers < 2) or (tests_each is not None and tests_each < 1):
            raise InputError("An evaluation needs at least two speakers, and a test recording of each.")
        kept = set(_in_turns(self.sexes.items())[:speakers])
        chosen = {
            test
            for speaker, own in by_speaker(self.tests).items()
            if speaker in kept
            for test in _in_turns((test, self.session_of(test)) for test in own)[:tests_each]
        }
        note = (
            f" Limited at random to {len(kept)} of {len(self.enrolment)} speakers "
            f"and {len(chosen)} of {len(self.tests)} test recordings."
        )
        enrolment = {speaker: own for speaker, own in self.enrolment.items() if speaker in kept}
        tests = tuple(test for test in self.tests if test in chosen)
        return replace(self, enrolment=enrolment, tests=tests, split=self.split + note)


def open_corpus(path: str | PathLike[str]) -> Corpus:
    """TIMIT, NTIMIT, LibriSpeech, a folder for each speaker, or a manifest. Only headers are read."""
    path = Path(path).expanduser().resolve()
    listing = list_recordings(path)
    durations_s, unusable = _usable(listing.recordings)
    parts = split(durations_s)
    left_out = (*listing.left_out, *unusable, *parts.left_out)
    return Corpus(path, listing.layout, parts.enrolment, parts.tests, parts.method, left_out).without(())


def _usable(recordings: Sequence[Recording]) -> tuple[dict[Recording, float], list[LeftOut]]:
    """The length of each recording that opens and is no copy of another, which would be a leak."""
    opened, left_out = [], []
    for recording in sorted(recordings, key=lambda recording: recording.role == "test"):
        try:
            opened.append((recording, duration_s(recording.path), recording.path.stat().st_size))
        except InputError as error:
            left_out.append(LeftOut.because(recording.path, error))
    sizes = Counter(size for _, _, size in opened)
    originals: dict[int | bytes, Path] = {}
    durations_s = {}
    for recording, length_s, size in opened:
        content = size if sizes[size] == 1 else _digest(recording.path)
        if content in originals:
            left_out.append(LeftOut(recording.path, f"It repeats {originals[content]}."))
        else:
            originals[content], durations_s[recording] = recording.path, length_s
    return durations_s, left_out


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _in_turns(labelled: Iterable[tuple[_Item, str]]) -> list[_Item]:
    """The items shuffled, with each label taking its turn."""
    pairs = list(labelled)
    random.Random(0).shuffle(pairs)
    queues = [[item for item, own in pairs if own == label] for label in sorted({own for _, own in pairs})]
    return [item for turn in zip_longest(*queues) for item in turn if item is not None]
