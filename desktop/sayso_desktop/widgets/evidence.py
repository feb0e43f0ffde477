"""The plots that explain a verdict: voice and words, the evidence over time, and each method."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTabWidget, QWidget

from sayso.decision.verdict import Score, Verdict
from sayso_desktop.plots.canvas import Canvas
from sayso_desktop.plots.scores import METHOD_NAMES, ScorePlot
from sayso_desktop.plots.trace import TracePlot
from sayso_desktop.widgets.labels import Label, set_tone
from sayso_desktop.widgets.layout import Card, column, holder, row

_METHOD_TIPS = {
    "phoneme": "Hidden Markov models of the person's own phonemes, after Matsui and Furui",
    "vowel": "A hidden Markov model of the person's vowels, after Fakotakis, Georgila and Tsopanoglou",
    "embedding": "A small voice network that comes with Sayso",
    "neural": "CAM++, the optional download",
}


class _Line(QWidget):
    """A plot with its name and reading to the left."""

    def __init__(self, name: str, plot: Canvas) -> None:
        super().__init__()
        self.reading = Label(role="caption")
        words = holder(column(None, Label(name, "strong"), self.reading, None, gap_px=1))
        words.setFixedWidth(self.fontMetrics().averageCharWidth() * 21)
        self.setLayout(row(words, plot))


class ScoreLine(_Line):
    def __init__(self, name: str, wrong: str = "others", right: str = "this person", blank: str = "") -> None:
        """`blank` stands where the reading would, while there is no score."""
        self._blank = blank
        self.plot = ScorePlot(f"{name} score against its threshold", wrong, right)
        super().__init__(name, self.plot)

    def show_score(self, score: Score | None) -> None:
        self.plot.show_score(score)
        if score is None:
            self.reading.setText(self._blank)
        else:
            sign = "✓" if score.passed else "✗"
            self.reading.setText(f"{sign} {score.value:.2f}, needs {score.threshold:.2f}".replace("-", "−"))
        set_tone(self.reading, None if score is None else "good" if score.passed else "bad")


class Evidence(Card):
    def __init__(self) -> None:
        self.voice = ScoreLine("Voice", blank="Is it this person?")
        self.words = ScoreLine("Words", "wrong words", "right words", "Is it this sentence?")
        self.trace = TracePlot()
        self.methods = {key: ScoreLine(name) for key, name in METHOD_NAMES.items()}
        for key, line in self.methods.items():
            line.setToolTip(_METHOD_TIPS[key])
        over_time = _Line("Over time", self.trace)
        over_time.reading.setText("The voice score so far")
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Kind of evidence")
        for title, lines in (
            ("Evidence", (self.voice, self.words, over_time)),
            ("Methods", self.methods.values()),
        ):
            layout = column(*lines, gap_px=6)
            layout.setContentsMargins(0, 8, 0, 0)
            self.tabs.addTab(holder(layout), title)
        super().__init__(self.tabs)
        self.body.setContentsMargins(16, 6, 16, 8)
        self.show_verdict(None)

    def show_verdict(self, verdict: Verdict | None) -> None:
        self.voice.show_score(verdict.voice if verdict is not None else None)
        self.words.show_score(verdict.words if verdict is not None else None)
        self.trace.show_trace([], 0)
        scores = verdict.methods if verdict is not None else {}
        for key, line in self.methods.items():
            line.show_score(scores.get(key))
            line.setVisible(key in scores if scores else key != "neural")

    def show_trace(self, verdict: Verdict, trace: Sequence[tuple[float, float]]) -> None:
        if verdict.voice is not None:
            self.trace.show_trace(trace, verdict.voice.threshold)
