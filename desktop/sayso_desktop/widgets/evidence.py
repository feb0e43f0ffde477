"""The plots that explain a verdict: voice and words, the evidence over time, and what each scorer added."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTabWidget, QWidget

from sayso.decision.verdict import Score, Verdict
from sayso.scorers.registry import SCORERS
from sayso_desktop.plots.contributions import ContributionPlot
from sayso_desktop.plots.scores import ScorePlot
from sayso_desktop.plots.trace import TracePlot
from sayso_desktop.view_models.evidence import against_threshold, contributions
from sayso_desktop.widgets.labels import Label, set_tone
from sayso_desktop.widgets.layout import Card, column, holder, row


class _Line(QWidget):
    """A plot with its name and reading to the left."""

    def __init__(self, name: str, plot: QWidget) -> None:
        super().__init__()
        self.reading = Label(role="caption")
        words = holder(column(None, Label(name, "strong"), self.reading, None, gap_px=1))
        words.setFixedWidth(self.fontMetrics().averageCharWidth() * 21)
        self.setLayout(row(words, plot))


class ScoreLine(_Line):
    def __init__(self, name: str, nontarget: str, target: str, blank: str) -> None:
        """`blank` stands where the reading would, while there is no score."""
        self._blank = blank
        self.plot = ScorePlot(f"{name} score against its threshold", nontarget, target)
        super().__init__(name, self.plot)

    def show_score(self, score: Score | None) -> None:
        self.plot.show_score(score)
        self.reading.setText(self._blank if score is None else against_threshold(score))
        set_tone(self.reading, None if score is None else "good" if score.passed else "bad")


class EvidencePanel(Card):
    def __init__(self) -> None:
        self.voice = ScoreLine("Voice", "others", "this person", "Is it this person?")
        self.words = ScoreLine("Words", "wrong words", "right words", "Is it this sentence?")
        self.trace = TracePlot()
        self.contributions = ContributionPlot()
        over_time = _Line("Over time", self.trace)
        over_time.reading.setText("The voice score so far")
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Kind of evidence")
        for title, lines in (
            ("Evidence", (self.voice, self.words, over_time)),
            ("What made the voice score", (self.contributions,)),
        ):
            layout = column(*lines, gap_px=2)
            layout.setContentsMargins(0, 4, 0, 0)
            self.tabs.addTab(holder(layout), title)
        super().__init__(self.tabs)
        self.body.setContentsMargins(14, 2, 14, 4)
        self.show_verdict(None)

    def show_verdict(self, verdict: Verdict | None) -> None:
        self.voice.show_score(verdict.voice if verdict is not None else None)
        self.words.show_score(verdict.words if verdict is not None else None)
        self.trace.show_trace([], 0)
        labels = {scorer.name: scorer.label for scorer in SCORERS}
        steps = contributions(verdict.contributions if verdict is not None else {}, labels)
        self.contributions.show_contributions(steps, verdict.voice if verdict is not None else None)

    def show_trace(self, verdict: Verdict, trace: Sequence[tuple[float, float]]) -> None:
        if verdict.voice is not None:
            self.trace.show_trace(trace, verdict.voice.threshold)
