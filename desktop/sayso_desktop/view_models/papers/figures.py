"""What the plots of the Papers page draw, as plain values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sayso.acoustic.evidence import Segment
from sayso.arrays import Floats, Samples
from sayso.decision.verdict import Gaussian
from sayso.features.spectrogram import BIN_HZ, WIDE_BAND
from sayso_desktop.view_models.shading import Shading
from sayso_desktop.view_models.viewport import Span

TOP_HZ = 5000
MOST_COLUMNS = 1500  # of an image
_FAINTEST_PEAK = 1e-3  # quieter sound is drawn faint


@dataclass(frozen=True, eq=False)
class TimeImage:
    """An image over a stretch of time."""

    shades: NDArray[np.uint8]  # (columns, rows), from blank to full
    start_s: float
    end_s: float

    @classmethod
    def of(cls, levels: Floats, depth: float, start_s: float, end_s: float) -> TimeImage:
        """Full at a level of 0, and blank from -depth down."""
        return cls(np.interp(levels, (-depth, 0), (0, 255)).astype(np.uint8), start_s, end_s)

    @classmethod
    def spectrogram(cls, samples: Samples, start_s: float, end_s: float) -> TimeImage:
        """Wide band, up to TOP_HZ."""
        shading, peak = Shading(len(samples)), float(np.abs(samples).max(initial=_FAINTEST_PEAK))
        shading.extend(samples)
        span, shades = shading.shades(Span(start_s, end_s), MOST_COLUMNS, WIDE_BAND, peak)
        return cls(shades[: round(TOP_HZ / BIN_HZ)].T, span.start_s, span.end_s)


@dataclass(frozen=True)
class ChainFigure:
    words: tuple[tuple[str, tuple[str, ...]], ...]  # each spelling, and its phonemes in IPA


@dataclass(frozen=True, eq=False)
class AdaptationFigure:
    """Stage 0 is the universal models, and stage i the speaker's after i steps."""

    steps: str
    cepstra: tuple[int, int]  # the two coefficients that are drawn, counted from 1
    frames: Floats  # (n, 2): a sample of the enrolment
    means: Floats  # (stages, gaussians, 2)
    enrolment: Sequence[float]  # (stages,): log likelihood per frame
    take: Sequence[float]  # the same for the take; empty without one
    stage: int = 0


@dataclass(frozen=True, eq=False)
class PathFigure:
    spectrogram: TimeImage
    trellis: TimeImage  # each row's log likelihood, against the best state's in that frame
    entries_s: Floats  # (rows + 1,): when the path enters each row, and when it leaves the last
    phonemes: Sequence[Segment]
    words: Sequence[tuple[str, int, int]]  # each spelling, its first row and the row after its last


@dataclass(frozen=True, eq=False)
class SpeakerScores:
    title: str
    scores: Mapping[str, float]
    marked: str
    threshold: float | None = None

    def rows(self, most: int) -> list[tuple[int, str, float]]:
        """The rank, name and score of the best. The marked speaker is always among them."""
        order = sorted(self.scores, key=self.scores.__getitem__, reverse=True)
        ranked = [(rank, name, self.scores[name]) for rank, name in enumerate(order, 1)]
        return [*ranked[: most - 1], *ranked[max(most - 1, order.index(self.marked)) :][:1]]


@dataclass(frozen=True, eq=False)
class DecisionFigure:
    raw: SpeakerScores
    normalised: SpeakerScores


@dataclass(frozen=True, eq=False)
class SpottingFigure:
    spectrogram: TimeImage
    two_classes: Sequence[Segment]
    four_classes: Sequence[Segment]


@dataclass(frozen=True)
class CrossingFigure:
    name: str
    own: Gaussian
    others: Gaussian
    threshold: float  # infinite if the speaker's own takes score no higher than the others'
    score: float | None
