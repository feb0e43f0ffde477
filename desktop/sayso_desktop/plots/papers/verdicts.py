"""The figures that end in a verdict: the speakers' scores as bars, and one speaker's two Gaussians."""

import math

import numpy as np

from sayso.arrays import Floats
from sayso.decision.verdict import Gaussian
from sayso_desktop.plots.papers.slide_plot import SlidePlot
from sayso_desktop.theme import Colours, faded
from sayso_desktop.view_models.numbers import number
from sayso_desktop.view_models.papers.figures import CrossingFigure, SpeakerScores

_DEVIATIONS = np.linspace(-4, 4, 161)


class SpeakerBars(SlidePlot[SpeakerScores]):
    def __init__(self, name: str) -> None:
        super().__init__(name, left="", bottom="Score")

    def draw(self, figure: SpeakerScores, look: Colours) -> None:
        room = self.height() / self.line_px - 2.3  # lines of text
        rows = figure.rows(max(2, int((room - 1.2) / 1.15)))
        limits = [score for *_, score in rows] + ([] if figure.threshold is None else [figure.threshold])
        spread = max(limits) - min(limits) or 1
        left, right = min(limits) - 0.15 * spread, max(limits) + 0.3 * spread
        top = 0.5 + 1.2 * len(rows) / max(room - 1.2, 1)
        colour = look.accent
        if figure.threshold is not None:
            colour = look.good if figure.scores[figure.marked] >= figure.threshold else look.bad
        for row, (_, name, score) in enumerate(rows):
            marked = name == figure.marked
            self.boxes(
                [left], [score], -row - 0.36, -row + 0.36, colour if marked else faded(look.muted, 0.45)
            )
        if figure.threshold is not None:
            self.line([figure.threshold] * 2, [-len(rows), 0.5], look.text, dashed=True)
            self.write([(figure.threshold, top, "threshold")], look.text, (0.5, 0))
        for row, (_, name, score) in enumerate(rows):
            face = self.face(bold=name == figure.marked)
            self.write([(score, -row, f" {number(score)}")], look.text, (0, 0.5), face, backed=True)
        some = len(rows) < len(figure.scores)
        names = [(-row, f"{rank}. {name}" if some else name) for row, (rank, name, _) in enumerate(rows)]
        self.name_rows(names, self.width() / 3)
        self.title_axis("bottom", figure.title)
        self.frame((left, right), (0.5 - len(rows), top))


class CrossingPlot(SlidePlot[CrossingFigure]):
    def __init__(self) -> None:
        name = "The claimed speaker's two score Gaussians, and the threshold where they cross"
        super().__init__(name, bottom="Log probability per vowel frame")

    def draw(self, figure: CrossingFigure, look: Colours) -> None:
        """Heights are true densities, so that the curves cross at the threshold; the higher peak is 1."""
        threshold, line = figure.threshold, self.line_px / max(self.height() - 6 * self.line_px, 1)
        narrowest = min(figure.own.deviation, figure.others.deviation)
        bells = (
            (figure.others, look.series[1], "other speakers", np.greater_equal),
            (figure.own, look.accent, figure.name, np.less_equal),
        )
        ends = [mark for mark in (figure.score, threshold) if mark is not None and math.isfinite(mark)]
        for bell, colour, _, mistaken in bells:
            scores = bell.mean + bell.deviation * _DEVIATIONS
            scores = np.sort(np.append(scores, np.clip(threshold, scores[0], scores[-1])))
            heights = narrowest * np.exp(_log_density(bell, scores))
            errors = mistaken(scores, threshold)
            self.line(scores, heights, colour, 2.5, antialias=True, fillLevel=0, brush=faded(colour, 0.16))
            if errors.sum() > 1:
                self.line(scores[errors], heights[errors], colour, 1, fillLevel=0, brush=faded(colour, 0.7))
            ends += [scores[0], scores[-1]]
        margin, top = 0.03 * (max(ends) - min(ends)), 1 + 3.7 * line
        for side, (_, colour, caption, _) in enumerate(bells):
            self.write([((min, max)[side](ends), top, f"■ {caption}")], colour, (side, 0))
        if math.isfinite(threshold):
            self.line([threshold] * 2, [0, 1 + 1.35 * line], look.text, dashed=True)
            self.write([(threshold, 1 + 1.4 * line, "threshold")], look.text, (0.5, 1))
        if figure.score is not None:
            passed = figure.score >= threshold
            colour, caption = (look.good, "✓ this take") if passed else (look.bad, "✗ this take")
            self.line([figure.score] * 2, [0, 1 + 0.2 * line], colour, 3)
            self.dots([figure.score], [0.03], colour, 12)
            face = self.face(bold=True)
            self.write([(figure.score, 1 + 0.25 * line, caption)], colour, (0.5, 1), face, backed=True)
        self.frame((min(ends) - margin, max(ends) + margin), (0, top))


class LogCrossingPlot(SlidePlot[CrossingFigure]):
    """On a log scale the crossing shows, however far apart the Gaussians are."""

    share = 1

    def __init__(self) -> None:
        super().__init__("The two Gaussians on a log scale", bottom="The same, on a log scale")

    def draw(self, figure: CrossingFigure, look: Colours) -> None:
        bells, threshold = (figure.others, figure.own), figure.threshold
        marks = [bell.mean + side * bell.deviation for bell in bells for side in (-1.5, 1.5)]
        marks += [threshold] * math.isfinite(threshold)
        scores = np.unique([*np.linspace(min(marks), max(marks), 161), *marks])
        curves = [_log_density(bell, scores) for bell in bells]
        peak = np.max(curves)
        depth = 2 * (peak - np.maximum(*curves).min())
        for curve, colour in zip(curves, (look.series[1], look.accent), strict=True):
            self.line(scores, np.maximum(curve, peak - 2 * depth), colour, 2.5, antialias=True)
        if math.isfinite(threshold):
            self.line([threshold] * 2, [peak - depth, peak], look.text, dashed=True)
            self.dots([threshold], _log_density(figure.own, np.array([threshold])), look.text, 10)
        self.frame((min(marks), max(marks)), (peak - depth, peak + 0.15 * depth))


def _log_density(bell: Gaussian, scores: Floats) -> Floats:
    """Less the constant that all Gaussians share."""
    log: Floats = -0.5 * ((scores - bell.mean) / bell.deviation) ** 2 - math.log(bell.deviation)
    return log
