"""Choose an enrolled person by typing a few letters of the name or, where names are private, all of it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from sayso.vault.names import fold
from sayso_desktop.icons import icon
from sayso_desktop.theme import colours
from sayso_desktop.view_models.searching import matcher, named
from sayso_desktop.widgets.button import ENTER_KEYS


class PersonField(QLineEdit):
    chosen = Signal()
    started = Signal()  # Space after a whole name is the page's main action
    refused = Signal()  # Enter after a text that names nobody

    def __init__(self, name: str) -> None:
        super().__init__(placeholderText="Type a name")
        self.setAccessibleName(name)
        self.setFixedWidth(self.fontMetrics().averageCharWidth() * 26)
        self.names: Sequence[str] = ()
        self._private = False
        self._matches = QStringListModel(self)
        self._list = QCompleter(self._matches, self)
        self._list.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._list.setWidget(self)
        self._list.activated.connect(self._choose)
        self._browse = self.addAction(
            icon("down", colours().muted), QLineEdit.ActionPosition.TrailingPosition
        )
        self._browse.setText("List everyone")
        self._browse.triggered.connect(lambda: self._suggest(""))
        self.textEdited.connect(self._suggest)

    @property
    def name(self) -> str | None:
        """Whoever the text names in full."""
        return named(self.text(), self.names)

    def set_private(self, private: bool) -> None:
        """A private field lists and completes no names."""
        self._private = private
        self._browse.setVisible(not private)
        self.setPlaceholderText("Type your whole name" if private else "Type a name")

    def begin_with(self, event: QKeyEvent) -> None:
        """Start a new name with a key that was pressed elsewhere on the page."""
        self.setFocus()
        self.selectAll()
        self.keyPressEvent(event)

    def offer(self, names: Sequence[str], wanted: str | None) -> None:
        """Nobody is chosen unasked, unless there is only one."""
        kept = self.name if len(self.names) > 1 else None
        self.names = names
        if len(names) == 1:
            self.setText(names[0])
        elif wanted or not self.isModified() or kept:
            self.setText(next((name for name in (wanted, kept) if name in names), ""))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup, matches = self._list.popup(), self._matching(self.text())
        picking = popup is not None and popup.isVisible() and popup.currentIndex().isValid()
        if event.key() in ENTER_KEYS and picking:
            event.ignore()  # the list takes it
        elif event.key() in ENTER_KEYS and (self.name or len(matches) == 1):
            self._choose(self.name or matches[0])
        elif event.key() in ENTER_KEYS and not matches:
            self.refused.emit()
        elif event.key() == Qt.Key.Key_Space and self.name and not self._could_go_on():
            self._choose(self.name)
            self.started.emit()
        elif event.key() == Qt.Key.Key_Down:
            self._suggest("" if self.name else self.text())
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._browse.setIcon(icon("down", colours().muted))
        super().changeEvent(event)

    def _could_go_on(self) -> bool:
        """Whether a longer name begins with this one. A second Space settles for this one."""
        start = f"{fold(self.name or '')} "
        return not self.text().endswith(" ") and any(fold(name).startswith(start) for name in self.names)

    def _matching(self, typed: str) -> list[str]:
        return [] if self._private else list(filter(matcher(typed), self.names))

    def _suggest(self, typed: str) -> None:
        self._matches.setStringList(self._matching(typed))
        self._list.complete()

    def _choose(self, name: str) -> None:
        if popup := self._list.popup():
            popup.hide()
        self.setText(name)
        self.chosen.emit()
