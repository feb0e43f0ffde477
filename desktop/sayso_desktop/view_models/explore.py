"""A sound, what the spotters find in it, and the part that is being looked at."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Literal

import numpy as np

from sayso.acoustic.evidence import Segment
from sayso.arrays import RATE, Samples
from sayso.features.contours import Measurement, Ranges
from sayso.progress import Progress
from sayso.recognizer import Recognizer
from sayso_desktop.view_models.capture import Snapshot
from sayso_desktop.view_models.following import ClassFollower, moved
from sayso_desktop.view_models.sound import Sound
from sayso_desktop.view_models.viewport import Span, Viewport

type SpotterName = Literal["network", "paper"]

RECORDING_LIMIT_S = 300
LIVE_SPAN_S = 4.0
_LONGEST_PLAY_S = 120
_SURE = 0.6  # the confidence below which a name is shown as doubtful
_FADE = RATE // 200  # samples at each end of a vowel played alone, against clicks


@dataclass(frozen=True, kw_only=True)
class Vowel(Segment):
    measured: Measurement


@dataclass(frozen=True)
class VowelSet:
    """A recording's vowels, as the chart shows them."""

    name: str
    vowels: tuple[Vowel, ...]


def is_doubtful(segment: Segment) -> bool:
    return segment.confidence < _SURE


def span_of(segment: Segment) -> Span:
    return Span(segment.start_s, segment.end_s)


def overlapping[S: Segment](tier: Sequence[S], span: Span) -> Sequence[S]:
    first = bisect_right(tier, span.start_s, key=lambda segment: segment.end_s)
    return tier[first : bisect_left(tier, span.end_s, key=lambda segment: segment.start_s)]


class Exploration:
    """`analyse`, `align` and `follow` belong on a worker thread. The tiers fill as they run."""

    def __init__(self, name: str, sound: Sound) -> None:
        self.name = name
        self.sound = sound
        self.viewport = Viewport(sound.duration_s)
        self.selection: Span | None = None
        self.spotter: SpotterName = "network"
        self.ranges = Ranges()
        self.text = ""  # the words, as typed
        self.words: list[Segment] = []
        self.phonemes: list[Segment] = []
        self.classes: list[Segment] = []
        self._vowels: dict[SpotterName, list[Vowel]] = {"network": [], "paper": []}
        self._class_follower = ClassFollower(4)
        self._vowel_follower: ClassFollower | None = None  # a file's vowels are found as published instead
        self._spotted = False
        self._measured_with: Ranges | None = None
        self._aligned = ""
        self._working = Lock()

    @classmethod
    def read(cls, path: Path, progress: Progress) -> Exploration:
        return cls(path.name, Sound.read(path, partial(progress, f"Reading {path.name}…")))

    @property
    def vowels(self) -> list[Vowel]:
        return self._vowels[self.spotter]

    @property
    def tiers(self) -> dict[str, Sequence[Segment]]:
        aligned = {"words": self.words, "phonemes": self.phonemes} if self.words else {}
        return {"vowels": self.vowels, "classes": self.classes, **aligned}

    def vowel_set(self) -> VowelSet:
        return VowelSet(self.name, tuple(self.vowels))

    def hear(self, heard: Snapshot) -> None:
        """Take in what the microphone has added, and scroll to it."""
        missing = round(heard.duration_s * RATE) - len(self.sound.samples)
        if missing > 0:
            block = heard.recent[-missing:]
            self.sound.append(np.pad(block, (missing - len(block), 0))[: self.sound.room])
            self.sound.measure_until(heard.duration_s, self.ranges)
        self._vowel_follower = self._vowel_follower or ClassFollower(2)
        named = self._vowels["network"]
        named.extend(map(self._measured, heard.vowels[len(named) :]))
        self.viewport = Viewport(max(self.sound.duration_s, LIVE_SPAN_S))
        self.viewport.show(self.sound.duration_s, LIVE_SPAN_S)

    def follow(self) -> None:
        """Bring the paper's spotters up to what has been recorded."""
        with self._working:
            self._follow(self.sound.samples, ended=False)

    def analyse(self, recognizer: Recognizer, progress: Progress) -> None:
        """Find whatever is missing, or was measured with other ranges. `progress` may raise to stop it."""
        sound = self.sound

        def measured(ranges: Ranges) -> Iterator[Span]:
            for piece in sound.pieces():
                progress("Finding vowels, pitch and formants…", int(piece.start_s), int(sound.duration_s))
                sound.measure_until(piece.end_s, ranges, ended=piece.end_s == sound.duration_s)
                yield piece

        with self._working:
            if (ranges := self.ranges) == self._measured_with:
                return
            self._measured_with, pieces = None, measured(ranges)
            if not self._spotted:
                self._spot(recognizer, pieces)
            deque(pieces, maxlen=0)
            self._vowels = {name: [*map(self._measured, found)] for name, found in self._vowels.items()}
            self._measured_with = ranges

    def align(self, recognizer: Recognizer) -> None:
        """Fill the word and phoneme tiers from `text`. InputError says why they stay empty."""
        with self._working:
            if (text := self.text.strip()) != self._aligned:
                self.words, self.phonemes, self._aligned = [], [], ""
                if text:
                    self.words, self.phonemes = recognizer.align((self.sound.samples, RATE), text)
                self._aligned = text

    def step(self, direction: Literal[-1, 1], extend: bool = False) -> None:
        """Select the next vowel or the one before, or add it to the selection."""
        seen = self.viewport.span
        if direction > 0:
            after_s = self.selection.end_s if self.selection else seen.start_s
            index = bisect_right(self.vowels, after_s, key=lambda vowel: vowel.end_s)
        else:
            before_s = self.selection.start_s if self.selection else seen.end_s
            index = bisect_left(self.vowels, before_s, key=lambda vowel: vowel.start_s) - 1
        if 0 <= index < len(self.vowels):
            span = span_of(self.vowels[index])
            self.viewport.reveal(span)
            kept = self.selection if extend and self.selection else span
            self.selection = Span(min(kept.start_s, span.start_s), max(kept.end_s, span.end_s))

    def select(self, one_s: float, other_s: float) -> None:
        start_s, end_s = sorted(min(max(at_s, 0.0), self.sound.duration_s) for at_s in (one_s, other_s))
        self.selection = Span(start_s, end_s) if end_s > start_s else None

    def select_segment(self, tier: Sequence[Segment], at_s: float) -> None:
        """Select what the tier holds at a moment, or nothing."""
        self.selection = next(map(span_of, overlapping(tier, Span(at_s, at_s))), None)

    def audible(self, vowels_only: bool) -> tuple[Span, Samples]:
        """What there is to play: the selection, or else all that is in view."""
        wanted = self.selection or self.viewport.span
        span = Span(wanted.start_s, min(wanted.end_s, wanted.start_s + _LONGEST_PLAY_S))
        samples = self.sound.between(span)
        if not vowels_only:
            return span, samples
        gate = np.zeros_like(samples)
        for vowel in overlapping(self.vowels, span):
            first, last = (max(0, round((s - span.start_s) * RATE)) for s in (vowel.start_s, vowel.end_s))
            rising = np.arange(len(gate[first:last])) / _FADE
            gate[first:last] = np.minimum(1, np.minimum(rising, rising[::-1]))
        return span, samples * gate

    def _measured(self, found: Segment) -> Vowel:
        measured = self.sound.measurement(span_of(found))
        return Vowel(found.start_s, found.end_s, found.label, confidence=found.confidence, measured=measured)

    def _follow(self, samples: Samples, ended: bool) -> None:
        self.classes += self._class_follower.follow(samples, ended)
        if self._vowel_follower:
            self._vowels["paper"] += map(self._measured, self._vowel_follower.follow(samples, ended))

    def _spot(self, recognizer: Recognizer, pieces: Iterator[Span]) -> None:
        from sayso.papers.spotter import Spotter

        def blocks() -> Iterator[Samples]:
            for piece in pieces:
                self._follow(self.sound.between(Span(0, piece.end_s)), piece.end_s == self.sound.duration_s)
                if not self._vowel_follower:
                    found = Spotter.shipped(2).spot(self.sound.between(piece))
                    self._vowels["paper"] += (self._measured(moved(s, piece.start_s)) for s in found)
                yield self.sound.between(piece)

        if not self._vowel_follower:
            self._vowels["paper"] = []
        named: list[Vowel] = []
        for segment in recognizer.spot_vowels(blocks()):
            named.append(self._measured(segment))
            if len(named) > len(self._vowels["network"]):  # a recording's stay on the screen meanwhile
                self._vowels["network"] = named
        self._vowels["network"], self._spotted = named, True
