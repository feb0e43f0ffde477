"""An evaluation in words and figures: who was found, the summary, each speaker's errors and the tables."""

import textwrap
from collections.abc import Callable, Container, Mapping, Sequence
from itertools import starmap
from operator import itemgetter

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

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

_TITLE_CHARACTERS = 14  # beyond which a title takes another line


class TextTableView(QWidget):
    """Each column is as wide as what it holds, and an interval stands under its figure."""

    def __init__(self, name: str, characters: int = 22, elided: Container[int] = ()) -> None:
        """A cell takes another line after so many `characters`, unless its column is `elided` to fit."""
        super().__init__()
        self._characters, self._elided = characters, elided
        self.table = Table(name, ())
        self._note = Label(role="caption", wrap=True)
        self.setLayout(column(self.table, self._note))

    def show_table(self, shown: TextTable) -> None:
        rows = [list(starmap(self._on_lines, enumerate(cells))) for cells in shown.rows]
        titles = [textwrap.fill(title, _TITLE_CHARACTERS) for title in shown.header]
        metrics, columns = self.table.fontMetrics(), []
        for at, texts in enumerate(zip(titles, *rows, strict=True)):
            widest = max(set("\n".join(texts).split("\n")), key=metrics.horizontalAdvance)
            columns.append(
                Column(titles[at], itemgetter(at), None if at in self._elided else widest, cell_order(at))
            )
        self.table.set_columns(columns)
        for at, each in enumerate(columns):
            if each.widest is not None:  # the table would measure a title of two lines as one
                self.table.setColumnWidth(at, metrics.horizontalAdvance(each.widest) + 24)
        lines = 1 + max((cell.count("\n") for cells in rows for cell in cells), default=0)
        self.table.verticalHeader().setDefaultSectionSize(lines * metrics.lineSpacing() + 12)
        self.table.show_rows(rows)
        self._note.setText(shown.note)

    def _on_lines(self, place: int, cell: str) -> str:
        value, interval = stacked(cell)
        if interval:
            return f"{value}\n({interval})"
        return cell if place in self._elided else textwrap.fill(cell, self._characters)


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
        self.people = TextTableView("Who was found", elided=(2, 3))
        self._doubt = Prose("What is uncertain")
        self._card = Card(Label("Is this who is who?", "strong"), self._doubt)
        layout = row(self.people, self._card, gap_px=GAP_PX)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)

    def show_roster(self, roster: TextTable, doubt: str) -> None:
        self.people.show_table(roster)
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
