"""A sound, what the spotters find in it, and the part that is being looked at."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Literal, TypeAlias, TypeVar

import numpy as np

from sayso.acoustic.evidence import Segment
from sayso.arrays import RATE, Samples
from sayso.engine import Engine
from sayso.progress import Progress
from sayso_desktop.view_models.capture import Snapshot
from sayso_desktop.view_models.sound import Measurement, Sound
from sayso_desktop.view_models.viewport import Span, Viewport

SpotterName: TypeAlias = Literal["network", "paper"]
S = TypeVar("S", bound=Segment)

RECORDING_LIMIT_S = 300
LIVE_SPAN_S = 4.0
_LONGEST_PLAY_S = 120
_FADE = RATE // 200  # samples at each end of a vowel played alone, against clicks


@dataclass(frozen=True)
class Vowel(Segment):
    measured: Measurement


def span_of(segment: Segment) -> Span:
    return Span(segment.start_s, segment.end_s)


def overlapping(tier: Sequence[S], span: Span) -> Sequence[S]:
    first = bisect_right(tier, span.start_s, key=lambda segment: segment.end_s)
    return tier[first : bisect_left(tier, span.end_s, key=lambda segment: segment.start_s)]


class Exploration:
    """`analyse` and `follow_with_paper` belong on a worker thread. The tiers fill as they run."""

    def __init__(self, name: str, sound: Sound) -> None:
        self.name = name
        self.sound = sound
        self.viewport = Viewport(sound.duration_s)
        self.selection: Span | None = None
        self.spotter: SpotterName = "network"
        self.classes: list[Segment] = []
        self._vowels: dict[SpotterName, list[Vowel]] = {"network": [], "paper": []}
        self._analysed = False
        self._analysing = Lock()

    @property
    def vowels(self) -> list[Vowel]:
        return self._vowels[self.spotter]

    def hear(self, heard: Snapshot) -> None:
        """Take in what the microphone has added, and scroll to it."""
        missing = round(heard.duration_s * RATE) - len(self.sound.samples)
        if missing > 0:
            block = heard.recent[-missing:]
            self.sound.append(np.pad(block, (missing - len(block), 0))[: self.sound.room])
            self.sound.measure_until(heard.duration_s)
        named = self._vowels["network"]
        named.extend(map(self._measured, heard.vowels[len(named) :]))
        self.viewport = Viewport(max(self.sound.duration_s, LIVE_SPAN_S))
        self.viewport.show(self.sound.duration_s, LIVE_SPAN_S)

    def follow_with_paper(self) -> None:
        """The paper's spotters decode whole utterances, so while recording they redo what is on screen."""
        with self._analysing:
            if not self._analysed:
                recent = Span(max(0.0, self.sound.duration_s - LIVE_SPAN_S - 1), self.sound.duration_s)
                self.classes, self._vowels["paper"] = self._published(recent)

    def analyse(self, engine: Engine, progress: Progress) -> None:
        """Fill every tier for the whole sound, unless that has been done. `progress` may raise to stop it."""

        def pieces(stage: str) -> Iterator[Span]:
            for piece in self.sound.pieces():
                progress(stage, int(piece.start_s), int(self.sound.duration_s))
                yield piece

        def measured_blocks() -> Iterator[Samples]:
            for piece in pieces("Finding vowels, pitch and formants…"):
                self.sound.measure_until(piece.end_s)
                yield self.sound.between(piece)

        with self._analysing:
            if self._analysed:
                return
            self.classes, self._vowels = [], {"network": [], "paper": []}
            for segment in engine.spot_vowels(measured_blocks()):
                self._vowels["network"].append(self._measured(segment))
            for piece in pieces("Running the paper's spotters…"):
                classes, vowels = self._published(piece)
                self.classes += classes
                self._vowels["paper"] += vowels
            self._analysed = True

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

    def _measured(self, segment: Segment) -> Vowel:
        return Vowel(segment.start_s, segment.end_s, segment.label, self.sound.measurement(span_of(segment)))

    def _published(self, span: Span) -> tuple[list[Segment], list[Vowel]]:
        """What the four-class spotter finds in a span, and the vowels of the two-class one."""
        from sayso.papers.spotter import Spotter

        four, two = (
            [
                Segment(span.start_s + found.start_s, span.start_s + found.end_s, found.label)
                for found in Spotter.shipped(classes).spot(self.sound.between(span))
            ]
            for classes in (4, 2)
        )
        return four, [self._measured(segment) for segment in two]
