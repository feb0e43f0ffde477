"""A result in plain words, with a sign whose shape says the same as its colour."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy, QWidget

from sayso_desktop.theme import font
from sayso_desktop.view_models.wording import Statement
from sayso_desktop.widgets.labels import Glyph, Label, announce, set_tone
from sayso_desktop.widgets.layout import column, row

_ROOM_PX = (380, 300)  # in a larger card than this, the words grow
_MOST_MAGNIFIED = 1.8
_LOW_PX = 210


class Outcome(QFrame):
    def __init__(self, waiting: Statement, *, large: bool = False) -> None:
        """`waiting` is shown until there is a result. A `large` one is a card, to be read across a room."""
        super().__init__()
        self.finding = self._waiting = waiting
        self._large = large
        self._glyph = Glyph("accent", 30)
        self._headline = Label(role="heading", wrap=True)
        self._headline.setMinimumHeight(30)
        self._message = Label(wrap=True)
        self._advice = Label(role="muted", wrap=True)
        self._words = words = self._headline, self._message, self._advice
        self._buttons = row()
        if large:
            self.setProperty("role", "card")
            self._head = row(self._glyph, self._headline)
            self._head.setAlignment(self._glyph, Qt.AlignmentFlag.AlignCenter)
            self._column = column(None, self._head, *words[1:], self._buttons, None)
            self.setLayout(self._column)
            self.setContentsMargins(12, 4, 12, 6)
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        else:
            layout = row(self._glyph, column(*words, None, gap_px=4), gap_px=12)
            layout.setAlignment(self._glyph, Qt.AlignmentFlag.AlignTop)
            self.setLayout(layout)
        self.clear()

    def add_buttons(self, *buttons: QWidget) -> None:
        """For a large one: things to do about the result, which the page shows when they apply."""
        for button in buttons:
            self._buttons.addWidget(button)

    def clear(self) -> None:
        self._show(self._waiting)

    def report(self, finding: Statement) -> None:
        self._show(finding)
        announce(self, f"{finding.headline}. {finding.message} {finding.advice}")

    def hasHeightForWidth(self) -> bool:
        return not self._large  # a large one takes the room that it is given, so that a result moves nothing

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._large:
            self._fit()

    def _fit(self) -> None:
        """A low card has its sign beside the headline, and smaller words set to the left."""
        low = self.height() < _LOW_PX
        scale = max(1, min(self.width() / _ROOM_PX[0], self.height() / _ROOM_PX[1], _MOST_MAGNIFIED))
        self._head.setDirection(QBoxLayout.Direction.LeftToRight if low else QBoxLayout.Direction.TopToBottom)
        self._head.setStretch(1, int(low))
        self._column.setSpacing(3 if low else 8)
        side = Qt.AlignmentFlag.AlignLeft if low else Qt.AlignmentFlag.AlignHCenter
        self._buttons.setAlignment(side)
        side_px = 26 if low else round(50 * scale)
        self._glyph.setFixedSize(side_px, side_px)
        headline, rest = (1.3, 0.9) if low else (1.65 * scale, scale**0.5)
        for label, size in zip(self._words, (headline, rest, rest), strict=True):
            label.setAlignment(side | Qt.AlignmentFlag.AlignVCenter)
            label.setStyleSheet(
                f"font-size: {font(size).pointSizeF():.0f}pt"
            )  # a new tone would undo setFont

    def _show(self, finding: Statement) -> None:
        self.finding = finding
        self._glyph.set(finding.icon or finding.tone, finding.tone)
        self._headline.setText(finding.headline)
        for widget in (self, self._headline):
            set_tone(widget, None if finding.tone == "accent" else finding.tone)
        self._message.setText(finding.message)
        self._advice.setText(finding.advice)
        self._advice.setVisible(bool(finding.advice))
