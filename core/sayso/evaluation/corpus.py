"""A corpus, checked and divided into enrolments and tests."""

import hashlib
import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from os import PathLike
from pathlib import Path

from sayso.audio.files import MAX_TAKE_S, duration_s
from sayso.errors import InputError
from sayso.evaluation.layouts import MANIFEST, list_recordings
from sayso.evaluation.manifest import manifest_advice
from sayso.evaluation.pieces import USED_S, Span, read_span, spans, timed
from sayso.evaluation.pool import Pool
from sayso.evaluation.recording import LeftOut, Recording, by_speaker
from sayso.evaluation.split import split
from sayso.system.paths import user_path
from sayso.text.phrases import counted

_WORTH_CUTTING_S = 10.0


@dataclass(frozen=True)
class Corpus:
    path: Path
    layout: str
    enrolment: Mapping[str, tuple[Recording, ...]]  # by speaker
    tests: tuple[Recording, ...]  # each by a speaker who is enrolled
    split: str  # how the two were told apart, in plain words
    left_out: tuple[LeftOut, ...]
    doubt: str = ""  # why the names of its files and folders could be read another way, if they could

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

    def label(self, recording: Recording | LeftOut) -> str:
        """Its path within the corpus, and which part of the file it is."""
        folder = self.path.parent if self.path.is_file() else self.path
        return recording.path.as_posix().removeprefix(f"{folder.as_posix()}/") + timed(recording.span)

    def session_of(self, test: Recording) -> str:
        """ "same" if the speaker enrolled in this recording's session, "other" if not, "" if unknown."""
        enrolled = {take.session for take in self.enrolment[test.speaker]}
        return "" if not test.session else "same" if test.session in enrolled else "other"

    def without(self, left_out: Iterable[LeftOut]) -> Corpus:
        """Less these recordings, and the tests of anyone whom nothing enrols then. Two people must remain."""
        listed = [*self.left_out, *left_out]
        gone = {(each.path, each.span) for each in listed[len(self.left_out) :]}

        def stays(recording: Recording) -> bool:
            return gone.isdisjoint([(recording.path, recording.span), (recording.path, None)])

        kept = {name: tuple(filter(stays, own)) for name, own in self.enrolment.items()}
        enrolment = {name: own for name, own in kept.items() if own}
        tests = list(filter(stays, self.tests))
        listed += [
            LeftOut(t.path, f"{t.speaker} is not enrolled.", t.span)
            for t in tests
            if t.speaker not in enrolment
        ]
        tests = [test for test in tests if test.speaker in enrolment]
        if len(enrolment) < 2 or not tests:
            first = (
                f" Left out: {len(listed):,}, first {listed[0].path}: {listed[0].reason}" if listed else ""
            )
            raise InputError(
                "An evaluation needs two speakers or more, with recordings to enrol and to test. Read as "
                f"{self.layout}, {self.path} has {counted(len(enrolment), 'speaker')} to enrol and "
                f"{counted(len(tests), 'test')}.{first}"
            )
        return replace(self, enrolment=enrolment, tests=tuple(tests), left_out=tuple(listed))

    def limited(self, speakers: int | None = None, tests_each: int | None = None) -> Corpus:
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
            f"and {len(chosen):,} of {counted(len(self.tests), 'test recording')}."
        )
        enrolment = {speaker: own for speaker, own in self.enrolment.items() if speaker in kept}
        tests = tuple(test for test in self.tests if test in chosen)
        return replace(self, enrolment=enrolment, tests=tests, split=self.split + note)


def open_corpus(path: str | PathLike[str]) -> Corpus:
    """TIMIT, LibriSpeech, a manifest, or folders or files named for speakers. Few files are decoded yet."""
    path = user_path(path).resolve()
    listing = list_recordings(path)
    nobody = "Its row names no speaker." if listing.layout == MANIFEST else "Its path names no speaker."
    nameless = [LeftOut(each.path, nobody) for each in listing.recordings if not each.speaker]
    durations_s, unusable = _usable([each for each in listing.recordings if each.speaker])
    pieces_s, uncut = _in_pieces(durations_s)
    parts = split(pieces_s)
    left_out = (*nameless, *listing.left_out, *unusable, *uncut, *parts.left_out)
    method = parts.method
    if cut := {each.path for each in pieces_s if each.span}:
        method += (
            f" Up to {USED_S:.0f} s of {counted(len(cut), 'long recording')} are cut into pieces at pauses."
        )
    guessed = listing.layout != MANIFEST and listing.recordings
    advice = f"\n{manifest_advice(listing.recordings, path)}" if guessed else ""
    doubt = listing.doubt and listing.doubt + advice
    try:
        return Corpus(path, listing.layout, parts.enrolment, parts.tests, method, left_out, doubt).without(())
    except InputError as error:
        raise InputError(f"{error}{advice}") from error


def _in_pieces(durations_s: Mapping[Recording, float]) -> tuple[dict[Recording, float], list[LeftOut]]:
    """A speaker's only recording is cut up, and so is any that is too long to be one take."""
    counts = Counter(each.speaker for each in durations_s)
    long = [
        each
        for each, length_s in durations_s.items()
        if length_s > MAX_TAKE_S or (counts[each.speaker] == 1 and length_s >= _WORTH_CUTTING_S)
    ]
    cut, left_out = _opened(long, _spans)
    pieces_s = {}
    for each, length_s in durations_s.items():
        if each not in long:
            pieces_s[each] = length_s
        pieces_s |= {replace(each, span=(a, b), text="", phones=None): b - a for a, b in cut.get(each, ())}
    return pieces_s, left_out


def _spans(path: Path) -> list[Span]:
    if found := list(spans(read_span(path, 0, USED_S))):
        return found
    raise InputError("It is silent.")


def _opened[Item](
    recordings: Sequence[Recording], look: Callable[[Path], Item]
) -> tuple[dict[Recording, Item], list[LeftOut]]:
    """What `look` finds in each file, on every core, and the files that it refuses."""

    def attempt(recording: Recording) -> Item | LeftOut:
        try:
            return look(recording.path)
        except InputError as error:
            return LeftOut.because(recording.path, error)

    results = list(Pool(len(recordings)).map("Opening", attempt, recordings))
    found = {
        each: seen for each, seen in zip(recordings, results, strict=True) if not isinstance(seen, LeftOut)
    }
    return found, [seen for seen in results if isinstance(seen, LeftOut)]


def _usable(recordings: Sequence[Recording]) -> tuple[dict[Recording, float], list[LeftOut]]:
    """The length of each recording that opens and is no copy of another, which would be a leak."""
    tests_last = sorted(recordings, key=lambda recording: recording.role == "test")
    lengths_s, left_out = _opened(tests_last, duration_s)
    sizes = {recording: recording.path.stat().st_size for recording in lengths_s}
    repeats = Counter(sizes.values())
    digests, _ = _opened([each for each, size in sizes.items() if repeats[size] > 1], _digest)
    originals: dict[int | bytes, Recording] = {}
    for recording in filter(lengths_s.__contains__, tests_last):
        if (
            first := originals.setdefault(digests.get(recording, sizes[recording]), recording)
        ) is not recording:
            left_out.append(LeftOut(recording.path, f"It repeats {first.path}."))
    return {recording: lengths_s[recording] for recording in originals.values()}, left_out


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _in_turns[Item](labelled: Iterable[tuple[Item, str]]) -> list[Item]:
    """The items shuffled, with each label taking its turn."""
    pairs = list(labelled)
    random.Random(0).shuffle(pairs)
    queues = [[item for item, own in pairs if own == label] for label in sorted({own for _, own in pairs})]
    return [item for turn in zip_longest(*queues) for item in turn if item is not None]
