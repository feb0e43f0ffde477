"""Rows, columns and cards with the window's spacing. In a list of parts, None is stretching space."""

from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QVBoxLayout, QWidget

type Part = QWidget | QLayout | None

GAP_PX = 12


def row(*parts: Part, gap_px: int = 8) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap_px)


def column(*parts: Part, gap_px: int = 8) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap_px)


def holder(layout: QLayout) -> QWidget:
    """A layout as a widget, to be hidden or stacked as one."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Card(QFrame):
    """A raised panel that holds a column of parts."""

    def __init__(self, *parts: Part) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.body = column(*parts)
        self.body.setContentsMargins(16, 14, 16, 14)
        self.setLayout(self.body)


def _filled[Box: QBoxLayout](box: Box, parts: tuple[Part, ...], gap_px: int) -> Box:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(gap_px)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box
