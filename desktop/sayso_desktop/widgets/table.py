"""A table of values, one to a row, that words only the rows on screen and so stays quick at any length."""

import html
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from sayso_desktop.icons import icon
from sayso_desktop.theme import colours
from sayso_desktop.view_models.tone import Tone

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_NARROWEST_PX = 110  # of a column that takes what is left


@dataclass(frozen=True)
class Column:
    title: str
    text: Callable[[Any], str]
    widest: str | None = None  # a sample that sets the width; without one the column takes what is left
    order: Callable[[Any], Any] | None = None  # sorts in place of the text
    mark: Callable[[Any], Tone | None] | None = None  # an icon before the text
    glyph: Callable[[Any], str | None] = lambda _: None  # that icon, where it is not the tone's own
    right: bool = False


def number_column(title: str, number: Callable[[Any], float | None], pattern: str) -> Column:
    """`pattern` is for `str.format`. A missing or infinite number shows as a dash, and sorts first."""

    def known(value: Any) -> float:
        found = number(value)
        return found if found is not None and math.isfinite(found) else -math.inf

    def text(value: Any) -> str:
        return "–" if (found := known(value)) == -math.inf else pattern.format(found).replace("-", "−")

    return Column(title, text, pattern.format(-20), known, right=True)


class _Model(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.columns: Sequence[Column] = ()
        self.rows: list[Any] = []

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        column = self.columns[section]
        return {_Role.DisplayRole: column.title, _Role.TextAlignmentRole: _alignment(column)}.get(_Role(role))

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        column, value = self.columns[index.column()], self.rows[index.row()]
        if role == _Role.DisplayRole:
            return column.text(value)
        if role == _Role.TextAlignmentRole:
            return _alignment(column)
        if role == _Role.ToolTipRole and not column.right:
            return f"<qt>{html.escape(column.text(value))}</qt>"
        if role == _Role.DecorationRole and column.mark and (tone := column.mark(value)):
            return icon(column.glyph(value) or tone, colours().of(tone))
        return None


def _alignment(column: Column) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column.right else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


class Table(QTableView):
    """A click on a heading sorts by it; a third click restores the order given."""

    chosen = Signal()  # `current` has changed
    opened = Signal()  # Enter or a double click on `current`

    def __init__(
        self, name: str, columns: Sequence[Column], if_empty: str = "", always_shown: int | None = None
    ) -> None:
        """Columns past the first `always_shown` are left out where they do not fit."""
        super().__init__()
        self.setAccessibleName(name)
        self._if_empty, self._always_shown = if_empty, always_shown
        self._given: Sequence[Any] = ()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setShowGrid(False)
        self.setStyleSheet("QTableView::corner { border: none; }")
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 14)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._sort)
        self.set_columns(columns)
        self.selectionModel().selectionChanged.connect(self.chosen)
        self.doubleClicked.connect(self.opened)

    @property
    def rows(self) -> Sequence[Any]:
        """In the order shown."""
        return self._model.rows

    @property
    def current(self) -> Any:
        """The value of the selected row, or None."""
        selected = self.selectionModel().selectedIndexes()
        return self.rows[selected[0].row()] if selected else None

    def set_columns(self, columns: Sequence[Column]) -> None:
        """Empties the table."""
        self._model.beginResetModel()
        self._model.columns, self._model.rows, self._given = columns, [], ()
        self._model.endResetModel()
        header = self.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setStretchLastSection(all(column.widest is not None for column in columns))
        for place, column in enumerate(columns):
            if column.widest is None:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
            else:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Interactive)
                header.resizeSection(place, self._width_px(column))
        self._fit_columns()

    def show_rows(self, rows: Sequence[Any]) -> None:
        """Nothing is selected afterwards."""
        self._given = rows
        header = self.horizontalHeader()
        if (place := header.sortIndicatorSection()) >= 0:
            column = self._model.columns[place]
            key: Callable[[Any], Any] = column.order or (lambda value: column.text(value).casefold())
            rows = sorted(rows, key=key, reverse=header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder)
        self._model.beginResetModel()
        self._model.rows = list(rows)
        self._model.endResetModel()

    def choose(self, value: Any) -> None:
        """Select and reveal the row that holds this very value."""
        row = list(map(id, self.rows)).index(id(value))
        self.executeDelayedItemsLayout()  # or the table would not yet know how far it can scroll
        self.setCurrentIndex(self._model.index(row, 0))

    def selectionCommand(
        self, index: Index, event: QEvent | None = None
    ) -> QItemSelectionModel.SelectionFlag:
        """Once a row is selected, no click or key leaves the table without one."""
        flags = QItemSelectionModel.SelectionFlag
        return flags.ClearAndSelect | flags.Rows if index.isValid() else flags.NoUpdate

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()
        self.scrollTo(self.currentIndex())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(colours().muted)
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, self._if_empty)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.current is not None:
            self.opened.emit()
        elif event.key() == Qt.Key.Key_Space:
            event.ignore()  # it belongs to the page's main action
        else:
            super().keyPressEvent(event)

    def _width_px(self, column: Column) -> int:
        if column.widest is None:
            return _NARROWEST_PX
        text_px = max(map(self.fontMetrics().horizontalAdvance, (column.widest, column.title)))
        return text_px + (52 if column.mark else 26)

    def _fit_columns(self) -> None:
        if self._always_shown is None:
            return
        room_px = self.width() - self.verticalScrollBar().sizeHint().width()
        columns = self._model.columns
        for place, end_px in enumerate(accumulate(map(self._width_px, columns))):
            self.setColumnHidden(place, place >= self._always_shown and end_px > room_px)
        shown = [column for place, column in enumerate(columns) if not self.isColumnHidden(place)]
        self.horizontalHeader().setStretchLastSection(all(column.widest is not None for column in shown))

    def _sort(self) -> None:
        kept = self.current
        self.show_rows(self._given)
        if kept is not None:
            self.choose(kept)
