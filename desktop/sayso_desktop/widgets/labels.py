"""Labels and pictures. Text is never read as markup, since much of it comes from users."""

from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from sayso_desktop.icons import drawing
from sayso_desktop.theme import colours, font
from sayso_desktop.view_models.tone import Tone

type Role = Literal["title", "heading", "strong", "body", "muted", "caption"]

_SCALES = {"title": 1.7, "heading": 1.3, "caption": 0.9}


class Label(QLabel):
    def __init__(self, text: str = "", role: Role = "body", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        self.setProperty("role", role)
        weight = QFont.Weight.DemiBold if role in ("title", "heading", "strong") else QFont.Weight.Normal
        self.setFont(font(_SCALES.get(role, 1.0), weight))
        if wrap:
            self.setMinimumWidth(1)  # one very long word must not widen the window


class Glyph(QWidget):
    """An icon in one of the theme's tones."""

    def __init__(self, name: str, side_px: int, tone: Tone = "accent") -> None:
        super().__init__()
        self._name, self._tone = name, tone
        self.setFixedSize(side_px, side_px)

    def set(self, name: str, tone: Tone) -> None:
        self._name, self._tone = name, tone
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            drawing(self._name, colours().of(self._tone)).render(painter, self.rect())


def set_tone(widget: QWidget, tone: Tone | None) -> None:
    """Colour a label or a notice."""
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say something that appeared away from the keyboard's focus."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))
