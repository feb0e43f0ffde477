"""One slide of the Papers page: a figure, what to read from it, and the step's explanation."""

from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from sayso_desktop.plots.papers.adaptation import GaussiansPlot, LikelihoodPlot
from sayso_desktop.plots.papers.chain import ChainPlot
from sayso_desktop.plots.papers.over_time import PathPlot, SpottingPlot
from sayso_desktop.plots.papers.slide_plot import SlidePlot
from sayso_desktop.plots.papers.verdicts import CrossingPlot, LogCrossingPlot, SpeakerBars
from sayso_desktop.theme import font
from sayso_desktop.view_models.papers.figures import DecisionFigure
from sayso_desktop.view_models.papers.steps import EXPLANATIONS, LessonStep, Slide
from sayso_desktop.widgets.labels import Label, announce, set_tone
from sayso_desktop.widgets.layout import column, holder, row


def _plots(step: LessonStep) -> tuple[SlidePlot[Any], ...]:
    match step:
        case LessonStep.CHAIN:
            return (ChainPlot(),)
        case LessonStep.ADAPTATION:
            return GaussiansPlot(), LikelihoodPlot()
        case LessonStep.BEST_PATH:
            return (PathPlot(),)
        case LessonStep.DECISION:
            return SpeakerBars("Each speaker's likelihood"), SpeakerBars(
                "Normalised scores and the threshold"
            )
        case LessonStep.SPOTTING:
            return (SpottingPlot(),)
        case LessonStep.IDENTIFICATION:
            return (SpeakerBars("Each speaker's score for the vowels"),)
        case LessonStep.VERIFICATION:
            return CrossingPlot(), LogCrossingPlot()


class SlideView(QWidget):
    def __init__(self, remedy: QWidget) -> None:
        """`remedy` stands under the message that replaces a missing figure."""
        super().__init__()
        self.plots: dict[
            LessonStep, tuple[SlidePlot[Any], ...]
        ] = {}  # each step's, made on its first showing
        self._shown, self._zoom = (LessonStep.CHAIN, Slide("")), 1.0
        self.reading, self._explanation = Label(wrap=True), Label(wrap=True)
        self._message = Label(role="muted", wrap=True)
        self._message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._blank = holder(column(None, self._message, row(None, remedy, None), None))
        self._figures = QStackedWidget()
        self._figures.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._figures.addWidget(self._blank)
        words = holder(column(self.reading, self._explanation, gap_px=2))
        self._column = column(self._figures, words)
        self._column.setStretch(0, 1)
        self.setLayout(self._column)

    def sizeHint(self) -> QSize:
        return QSize(360, 200)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()  # the figure gives way to the text, so the page need not scroll

    def show_slide(self, step: LessonStep, slide: Slide) -> None:
        if slide.reading != self._shown[1].reading:
            announce(self, slide.reading)
        self._shown, figure = (step, slide), slide.figure
        self._explanation.setText(EXPLANATIONS[step])
        self._message.setText(slide.reading)
        self.reading.setText("" if figure is None else slide.reading)
        set_tone(self.reading, slide.tone)
        if figure is None:
            self._figures.setCurrentWidget(self._blank)
            return
        if step not in self.plots:
            self.plots[step] = _plots(step)
            side_by_side = row(gap_px=20)
            for plot in self.plots[step]:
                side_by_side.addWidget(plot, plot.share)
            self._figures.addWidget(holder(side_by_side))
        parts = (figure.raw, figure.normalised) if isinstance(figure, DecisionFigure) else (figure, figure)
        for plot, part in zip(self.plots[step], parts, strict=False):
            plot.show_figure(part, self._zoom)
            plot.setAccessibleDescription(slide.reading)
        self._figures.setCurrentIndex(1 + list(self.plots).index(step))

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        self._column.setSpacing(round(6 * zoom))
        set_type(self.reading, 1.1 * zoom, bold=True)
        set_type(self._explanation, zoom)
        set_type(self._message, 1.2 * zoom)
        self.show_slide(*self._shown)


def set_type(widget: QWidget, scale: float, *, bold: bool = False) -> None:
    """By style sheet, because Qt drops a font set after showing when a tone or the theme changes."""
    widget.setStyleSheet(f"font-size: {font(scale).pointSizeF():.1f}pt; font-weight: {600 if bold else 400}")
