"""An evaluation in words and figures: who was found, the summary, each speaker's errors and the tables."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QScrollArea, QWidget

from sayso.evaluation.results import Estimate
from sayso.evaluation.summary import HEADLINES
from sayso.evaluation.tables import TextTable, stacked
from sayso_desktop.plots.confusion import Confusion
from sayso_desktop.view_models.evaluation import cell_order
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.figure import NOTHING, Figure
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import GAP_PX, Card, column, row
from sayso_desktop.widgets.options import Options
from sayso_desktop.widgets.table import Column, Table

_TITLE_CHARACTERS, _CELL_CHARACTERS = 14, 30  # beyond which they take another line


class TextTableView(QWidget):
    """Each column is as wide as what it holds, and an interval stands under its figure."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.table = Table(name, ())
        self._note = Label(role="caption", wrap=True)
        self.setLayout(column(self.table, self._note))

    def show_table(self, shown: TextTable, *, wrapped: bool = True) -> None:
        rows = [[_on_lines(cell) if wrapped else cell for cell in cells] for cells in shown.rows]
        titles = [textwrap.fill(title, _TITLE_CHARACTERS) for title in shown.header]
        self.table.set_columns(
            [Column(title, itemgetter(at), "", cell_order(at)) for at, title in enumerate(titles)]
        )
        self.table.show_rows(rows)
        metrics, header = self.table.fontMetrics(), self.table.horizontalHeader()
        for at, texts in enumerate(zip(titles, *rows, strict=True)):
            header.setSectionResizeMode(at, QHeaderView.ResizeMode.Interactive)
            header.resizeSection(
                at, max(map(metrics.horizontalAdvance, set("\n".join(texts).split("\n")))) + 24
            )
        lines = 1 + max((cell.count("\n") for cells in rows for cell in cells), default=0)
        self.table.verticalHeader().setDefaultSectionSize(lines * metrics.lineSpacing() + 12)
        self._note.setText(shown.note)


def _on_lines(cell: str) -> str:
    value, interval = stacked(cell)
    return f"{value}\n({interval})" if interval else textwrap.fill(cell, _CELL_CHARACTERS)


class Prose(QScrollArea):
    """Text of any length that can be copied."""

    def __init__(self, name: str) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.text = Label(wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setWidget(self.text)
        for part in (self.viewport(), self.text):
            part.setAutoFillBackground(False)


class RosterView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.people = TextTableView("Who was found")
        self._doubt = Prose("What is uncertain")
        self._card = Card(Label("Is this who is who?", "strong"), self._doubt)
        layout = row(self.people, self._card, gap_px=GAP_PX)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)

    def show_roster(self, roster: TextTable, doubt: str) -> None:
        self.people.show_table(roster, wrapped=False)
        self._doubt.text.setText(doubt.replace("\n", "\n\n", 1))
        self._card.setVisible(bool(doubt))


class SummaryView(QWidget):
    def __init__(self, get_model: Callable[[], object]) -> None:
        super().__init__()
        self._figures = {name: Figure(name, "title") for name in HEADLINES}
        self._prose = Prose("Summary")
        self._get_model = Button("Get the neural model…", get_model)
        prose = Card(row(self._prose, column(self._get_model, None), gap_px=GAP_PX))
        layout = column(Card(row(*self._figures.values())), prose, gap_px=GAP_PX)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_summary(
        self, headlines: Mapping[str, Estimate], sentences: Sequence[str], *, offer_model: bool
    ) -> None:
        for name, figure in self._figures.items():
            if name in headlines:
                value, interval = stacked(headlines[name].percent)
                figure.show_text(value, f"95%: {interval}")
            else:
                figure.show_text(NOTHING)
        self._prose.text.setText("\n\n".join(sentences))
        self._get_model.setVisible(offer_model)


class ConfusionView(Card):
    def __init__(self) -> None:
        matrix, whom = Confusion(), Label(role="caption")
        super().__init__(row(Label("Recordings, by who scored best", "strong"), None, whom), matrix)
        self.body.setStretch(1, 1)
        self.matrix = matrix
        matrix.described.connect(whom.setText)


class TablesView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._tables: dict[str, TextTable] = {}
        self._title = Options("Table", {None: " " * 80}, self._show_table)
        self.view = TextTableView("Figures")
        self.setLayout(column(row(self._title, None), self.view))

    def show_tables(self, found: Sequence[TextTable]) -> None:
        self._tables = {table.title: table for table in found}
        self._title.offer({title: title for title in self._tables})
        self._show_table()

    def _show_table(self) -> None:
        self.view.show_table(self._tables[self._title.value])
