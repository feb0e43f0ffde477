"""The list of pages, whose window it is, and the models' progress while they get ready."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QProgressBar

from sayso_desktop.icons import application_icon, icon
from sayso_desktop.state import AppState
from sayso_desktop.theme import colours
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import column, holder, row

_NARROW_PX = 53


class _PageButton(Button):
    """It bears a padlock while it is closed to a visitor, and a dot while its page holds unsaved work."""

    def __init__(self, title: str, pressed: Callable[[], object], icon_name: str) -> None:
        super().__init__(title, pressed, "page", icon_name)
        self.title, self.icon_name = title, icon_name
        self.locked = self.unsaved = self.narrow = False

    def refresh(self) -> None:
        self.relabel("" if self.narrow else self.title, self.icon_name)
        self.setAccessibleName(self.title)
        remark = "For the operator" if self.locked else "Not saved yet" if self.unsaved else ""
        self.setAccessibleDescription(remark)
        self.setToolTip(". ".join(filter(None, (self.title if self.narrow else "", remark))))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        at = QPointF(self.width() - 7, 7) if self.narrow else QPointF(self.width() - 14, self.height() / 2)
        with QPainter(self) as painter:
            if self.locked:
                icon("lock", colours().muted).paint(painter, QRect(-6, -6, 12, 12).translated(at.toPoint()))
            elif self.unsaved:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colours().warning))
                painter.drawEllipse(at, 4, 4)


class Sidebar(QFrame):
    def __init__(self, state: AppState, pages: Sequence[str], visitors_pages: Collection[str]) -> None:
        """The last of `pages` stands apart, at the bottom."""
        super().__init__()
        self.setProperty("role", "sidebar")
        self.setAccessibleName("Pages")
        self._access, self._visitors_pages = state.access, visitors_pages
        self._buttons = {key: _PageButton(key.title(), partial(state.go_to, key), key) for key in pages}
        for button in self._buttons.values():
            button.setCheckable(True)
        self._sign = _PageButton("", self._sign_in_or_out, "lock")
        self._role = Label(role="caption")
        self._role.setContentsMargins(11, 6, 0, 2)
        logo = QLabel()
        logo.setPixmap(application_icon().pixmap(28))
        self._brand = holder(row(logo, Label("Sayso", "heading"), None))
        self._brand.setContentsMargins(6, 12, 0, 12)
        self._stage = Label(role="caption", wrap=True)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Getting ready")
        self._warming = holder(column(self._stage, self._bar, gap_px=4))
        self._warming.setContentsMargins(8, 0, 8, 10)
        *main, last = self._buttons.values()
        layout = column(self._brand, *main, None, self._warming, last, self._role, self._sign, gap_px=2)
        layout.setContentsMargins(6, 8, 6, 10)
        self.setLayout(layout)
        self._warming.hide()
        self._narrow = True
        self.set_narrow(False)
        state.warming.connect(self._show_progress)
        state.access.changed.connect(self._refresh)

    def set_narrow(self, narrow: bool) -> None:
        if narrow != self._narrow:
            self._narrow = narrow
            self.setFixedWidth(_NARROW_PX if narrow else max(164, self.fontMetrics().averageCharWidth() * 20))
            for words in (self._brand, self._stage):
                words.setHidden(narrow)
            self._refresh()

    def mark(self, page: str, *, current: bool, unsaved: bool) -> None:
        button = self._buttons[page]
        button.setChecked(current)
        button.unsaved = unsaved
        button.refresh()

    def _refresh(self) -> None:
        visitor = self._access.visitor
        self._role.setText("Visitor" if visitor else "Operator signed in")
        self._role.setVisible(self._access.has_passphrase and not self._narrow)
        self._sign.title, self._sign.icon_name = ("Sign in", "lock") if visitor else ("Sign out", "unlock")
        self._sign.setVisible(self._access.has_passphrase)
        for key, button in self._buttons.items():
            button.locked = visitor and key not in self._visitors_pages
        for button in (*self._buttons.values(), self._sign):
            button.narrow = self._narrow
            button.refresh()

    def _sign_in_or_out(self) -> None:
        self._access.toggle(self.window())

    def _show_progress(self, stage: str, done: int, total: int) -> None:
        self._warming.setVisible(bool(stage))
        self._stage.setText(stage)
        self._bar.setMaximum(total)
        self._bar.setValue(done)
