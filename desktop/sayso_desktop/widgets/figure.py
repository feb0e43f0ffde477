"""A number shown large, under the words for what it is."""

import math

from PySide6.QtWidgets import QSizePolicy, QWidget

from sayso_desktop.widgets.labels import Label, Role
from sayso_desktop.widgets.layout import column

NOTHING = "–"


class Figure(QWidget):
    """It takes the width that it is given, so that a changing number moves nothing else."""

    def __init__(self, name: str, role: Role = "heading") -> None:
        super().__init__()
        self._value, self._note = Label(NOTHING, role), Label(role="caption")
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(column(Label(name, "caption"), self._value, self._note, None, gap_px=0))
        self._note.hide()

    @property
    def spoken(self) -> str:
        return f"{self.accessibleName()} {self.accessibleDescription()}"

    def show_text(self, text: str, note: str = "") -> None:
        self._value.setText(text)
        if note != self._note.text():
            self._note.setText(note)
            self._note.setVisible(bool(note))
        self.setAccessibleDescription(f"{text}, {note}" if note else text)

    def show_number(self, number: float, unit: str) -> None:
        self.show_text(f"{number:.0f} {unit}" if math.isfinite(number) else NOTHING)
