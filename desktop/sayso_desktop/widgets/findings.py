"""An evaluation in words and figures: the summary that comes first, and the tables behind it."""

from collections.abc import Sequence
from operator import itemgetter

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from sayso.evaluation import tables
from sayso.evaluation.results import percent
from sayso.evaluation.scores import FUSED
from sayso_desktop.plots.confusion import Confusion
from sayso_desktop.view_models.evaluation import EvaluationDigest
from sayso_desktop.widgets.figure import Figure
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import GAP_PX, Card, column, row
from sayso_desktop.widgets.options import Options
from sayso_desktop.widgets.table import Column, Table

_HEADLINES = ("Right people not accepted", "Impostors accepted", "Voice equal error", "Identified correctly")


class SummaryView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._figures = [Figure(name, "title") for name in _HEADLINES]
        self._text = Label(wrap=True)
        self._text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setAccessibleName("Summary")
        scroll.setWidget(self._text)
        for part in (scroll.viewport(), self._text):
            part.setAutoFillBackground(False)
        self.confusion = Confusion()
        cell = Label(role="caption")
        cell.setMinimumWidth(1)
        self.confusion.pointed.connect(cell.setText)
        below = row(
            Card(scroll), Card(Label("Identification", "strong"), self.confusion, cell), gap_px=GAP_PX
        )
        below.setStretch(0, 5)
        below.setStretch(1, 3)
        layout = column(Card(row(*self._figures)), below, gap_px=GAP_PX)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_findings(self, findings: EvaluationDigest) -> None:
        evaluation = findings.evaluation
        voice = next(each for each in evaluation.voice if (each.method, each.group) == (FUSED, "all"))
        ends = next(each for each in evaluation.decisions if (each.level, each.group) == ("standard", "all"))
        estimates = ends.not_accepted, ends.accepted["impostor"], voice.equal_error, voice.identified
        for figure, each in zip(self._figures, estimates, strict=True):
            figure.show_text(
                f"{percent(each.value)}%", f"95% interval: {percent(each.low)} to {percent(each.high)}"
            )
        self._text.setText("\n\n".join(findings.sentences))
        self.confusion.show_counts(evaluation.scores.speakers, findings.confusion)


class TablesView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._tables: dict[str, tables.TextTable] = {}
        self._title = Options("Table", {None: " " * 80}, self._show_table)
        self.table = Table("Figures", ())
        self._note = Label(role="caption", wrap=True)
        self.setLayout(column(row(self._title, None), self.table, self._note))

    def show_tables(self, found: Sequence[tables.TextTable]) -> None:
        self._tables = {table.title: table for table in found}
        self._title.offer({title: title for title in self._tables})
        self._show_table()

    def _show_table(self) -> None:
        shown = self._tables[self._title.value]
        self.table.set_columns(
            [
                Column(
                    title, itemgetter(place), max((cells[place] for cells in shown.rows), key=len, default="")
                )
                for place, title in enumerate(shown.header)
            ]
        )
        self.table.show_rows(shown.rows)
        self._note.setText(shown.note)
