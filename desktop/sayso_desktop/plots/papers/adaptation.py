"""A series of adaptation steps: the Gaussians' means moving onto a voice, and the likelihood at each step."""

import numpy as np
from PySide6.QtCore import QEasingCurve, QVariantAnimation

from sayso_desktop.plots.papers.slide_plot import SlidePlot
from sayso_desktop.theme import Colours, faded
from sayso_desktop.view_models.papers.figures import AdaptationFigure

_MOVE_MS = 700


class GaussiansPlot(SlidePlot[AdaptationFigure]):
    def __init__(self) -> None:
        super().__init__("The Gaussians' means over the speaker's frames", left="", bottom="Cepstrum")
        self._stage = 0.0  # between two stages while the means move
        self.motion = QVariantAnimation(self, duration=_MOVE_MS)
        self.motion.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.motion.valueChanged.connect(self._place)

    def show_figure(self, figure: AdaptationFigure, zoom: float) -> None:
        self.motion.stop()
        if not (self.isVisible() and self.figure and self.figure.means is figure.means):
            self._stage = float(figure.stage)
        super().show_figure(figure, zoom)
        if (start := self._stage) != figure.stage:
            self.motion.setKeyValues([(0.0, start), (1.0, float(figure.stage))])
            self.motion.start()

    def draw(self, figure: AdaptationFigure, look: Colours) -> None:
        for side, cepstrum in zip(("bottom", "left"), figure.cepstra, strict=True):
            self.title_axis(side, f"Cepstrum {cepstrum}")
        (left, low), (right, high) = figure.means.min(axis=(0, 1)), figure.means.max(axis=(0, 1))
        margin, top = 0.04 * (right - left), high + 1.6 * self.line_px / self.height() * (high - low)
        seen = figure.frames[figure.frames[:, 1] < high]
        self.dots(seen[:, 0], seen[:, 1], faded(look.series[1], 0.45), 2.5)
        self._trails = self.line([], [], faded(look.accent, 0.45), 1 / self.zoom, connect="pairs")
        self.means = self.dots([], [], look.accent, 5)
        self.write([(left, top, "● Gaussians")], look.accent, (0, 0))
        self.write([(right, top, "• enrolment frames")], look.series[1], (1, 0))
        self.frame((left - margin, right + margin), (low - 0.04 * (high - low), top))
        self._place(self._stage)

    def _place(self, stage: float) -> None:
        """Each mean, with a line from where it is in the universal models."""
        assert self.figure is not None
        self._stage, means = stage, self.figure.means
        before, after = means[int(stage)], means[int(np.ceil(stage))]
        now = before + stage % 1 * (after - before)
        self.means.setData(*now.T)
        self._trails.setData(*np.stack([means[0], now], axis=1).reshape(-1, 2).T, connect="pairs")


class LikelihoodPlot(SlidePlot[AdaptationFigure]):
    def __init__(self) -> None:
        super().__init__("Log likelihood after each step", left="Log likelihood", bottom="Step")

    def draw(self, figure: AdaptationFigure, look: Colours) -> None:
        self.item.getAxis("bottom").setTicks([list(enumerate(["start", *figure.steps]))])
        curves = {"enrolment": (figure.enrolment, look.accent)}
        if len(figure.take) and np.isfinite(figure.take).all():
            curves["this take"] = figure.take, look.series[2]
        everything = np.concatenate([fits for fits, _ in curves.values()])
        low, high, last = everything.min(), everything.max(), len(figure.steps)
        top = high + (0.06 + 1.6 * self.line_px / self.height()) * (high - low)
        for side, (name, (fits, colour)) in enumerate(curves.items()):
            reached = np.arange(figure.stage + 1), fits[: figure.stage + 1]
            self.line(*reached, colour, 2.5, antialias=True)
            self.dots(*reached, colour, 8)
            self.write([(side * last, top, f"● {name}")], colour, (side, 0))
        self.frame((-0.08 * last, 1.04 * last), (low - 0.08 * (high - low), top))
