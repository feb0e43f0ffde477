"""Try any threshold on an evaluation's scores, and see both errors follow it."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from sayso.evaluation.results import percent
from sayso.evaluation.scores import LEVELS, WORDS
from sayso.evaluation.tables import KIND_NAMES, label_of
from sayso.scorers.registry import SCORERS
from sayso_desktop.plots.det import DetPlot
from sayso_desktop.plots.distributions import Distributions
from sayso_desktop.view_models.numbers import number
from sayso_desktop.view_models.tradeoff import Contest, TradeOff
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.figure import Figure
from sayso_desktop.widgets.labels import Label, announce
from sayso_desktop.widgets.layout import GAP_PX, Card, column, row
from sayso_desktop.widgets.options import Options

_BALANCED = "equal error"


def _name(contest: Contest) -> str:
    measure, kind = contest
    if measure == WORDS:
        return f"Words: {KIND_NAMES[kind]}"
    return label_of(measure)


class ThresholdView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._trade_offs: Mapping[Contest, TradeOff] = {}
        self._contest = Options(
            "Score", {None: max((each.label for each in SCORERS), key=len)}, self._show_contest
        )
        self._presets = {
            name: Button(name.capitalize(), partial(self._preset, name)) for name in (*LEVELS, _BALANCED)
        }
        for button in self._presets.values():
            button.setCheckable(True)
        self.distributions, self.det = Distributions(), DetPlot()
        self._threshold = Figure("Threshold")
        self._refused, self._accepted = Figure("Right refused"), Figure("Wrong accepted")
        figures = row(self._refused, self._threshold, self._accepted, gap_px=GAP_PX)
        for place in range(3):
            figures.setStretch(place, 1)
        scores = Card(figures, self.distributions)
        scores.body.setStretch(1, 1)
        pictures = row(scores, Card(self.det), gap_px=GAP_PX)
        pictures.setStretch(0, 3)
        pictures.setStretch(1, 2)
        hint = Label(
            "Drag across either plot; no setting changes. Solid bars are errors, grey curves other scores.",
            "caption",
            wrap=True,
        )
        layout = column(row(self._contest, None, *self._presets.values(), gap_px=4), pictures, hint)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        for plot in (self.distributions, self.det):
            plot.moved.connect(self._move)

    def show_trade_offs(self, trade_offs: Mapping[Contest, TradeOff]) -> None:
        self._trade_offs = trade_offs
        self._contest.offer({contest: _name(contest) for contest in trade_offs})
        self._show_contest()

    @property
    def _shown(self) -> TradeOff:
        return self._trade_offs[self._contest.value]

    def _show_contest(self) -> None:
        measure, kind = self._contest.value
        target = "right sentences" if measure == WORDS else KIND_NAMES["genuine"]
        rivals = [
            each for (other, _), each in self._trade_offs.items() if (other == WORDS) == (measure == WORDS)
        ]
        self.distributions.show_trade_off(self._shown, target, KIND_NAMES[kind])
        self.det.show_trade_off(self._shown, rivals)
        self._preset("standard")

    def _preset(self, name: str) -> None:
        presets: dict[str, float] = {_BALANCED: self._shown.balanced}
        presets.update(self._shown.thresholds.items())
        self._move(presets[name])
        self._presets[name].setChecked(True)

    def _move(self, threshold: float) -> None:
        for button in self._presets.values():
            button.setChecked(False)
        for plot in (self.distributions, self.det):
            plot.show_threshold(threshold)
        self._threshold.show_text(number(threshold))
        figures = self._refused, self._accepted
        for figure, errors, trials in zip(
            figures, self._shown.errors(threshold), self._shown.trials, strict=True
        ):
            figure.show_text(f"{percent(errors / trials)}%", f"{errors:,} of {trials:,}")
        announce(self, ", ".join(figure.spoken for figure in figures))
