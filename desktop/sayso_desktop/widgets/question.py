"""A small modal dialog. It never blocks: the answer comes to a callback."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.labels import Label, announce, set_tone
from sayso_desktop.widgets.layout import GAP_PX, Part, column, row


class Question(QDialog):
    def __init__(
        self, parent: QWidget | None, heading: str, text: str, *parts: Part, dismiss: str = "Cancel"
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Sayso")
        self.setAccessibleName(heading)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 64)
        self.problem = Label(wrap=True)
        set_tone(self.problem, "bad")
        self._buttons = row(None, Button(dismiss, self.reject))
        words = Label(heading, "heading", wrap=True), Label(text, "muted", wrap=True)
        layout = column(*words, *parts, self.problem, self._buttons, gap_px=GAP_PX)
        layout.setContentsMargins(24, 20, 24, 20)
        self.setLayout(layout)
        self.problem.hide()

    def showEvent(self, event: QShowEvent) -> None:
        self.resize(self.width(), self.heightForWidth(self.width()))  # Qt allows for narrower wrapping
        super().showEvent(event)

    def offer(self, text: str, pressed: Callable[[], object], *, danger: bool = False) -> Button:
        """Add a button. It is for `pressed` to close the dialog. Enter never does a dangerous thing."""
        button = Button(text, pressed, "danger" if danger else "primary")
        button.setDefault(not danger)
        self._buttons.addWidget(button)
        return button

    def add_aside(self, button: Button) -> None:
        """Another way on, set apart from the answers."""
        self._buttons.insertWidget(0, button)

    def complain(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.show()
        self.resize(self.width(), self.heightForWidth(self.width()))
        announce(self, text)


def confirm(
    parent: QWidget, heading: str, text: str, action: str, then: Callable[[], object], *, danger: bool = False
) -> None:
    question = Question(parent, heading, text)
    question.offer(action, question.accept, danger=danger)
    question.accepted.connect(then)
    question.open()


def field(name: str, *, secret: bool = False) -> QLineEdit:
    """A line to type in, which says what it is for."""
    line = QLineEdit(placeholderText=name)
    line.setAccessibleName(name)
    if secret:
        line.setEchoMode(QLineEdit.EchoMode.Password)
    return line
