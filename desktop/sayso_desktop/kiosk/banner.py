"""The kiosk's statement, in type that can be read from a distance."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy

from sayso_desktop.view_models.wording import Statement
from sayso_desktop.widgets.labels import Glyph, Label, announce, set_tone
from sayso_desktop.widgets.layout import column, row


class Banner(QFrame):
    def __init__(self, *, poster: bool) -> None:
        """A `poster` fills the screen; otherwise it is a strip above the sentence or the keys."""
        super().__init__()
        self._poster = poster
        self._scale = 1.0
        self._statement: Statement | None = None
        self._glyph = Glyph("accent", 1)
        self._headline = Label(role="title", wrap=True)
        self._message = Label(wrap=True)
        self._advice = Label(role="muted", wrap=True)
        words = self._headline, self._message, self._advice
        if poster:
            for label in words:
                label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._layout: QBoxLayout = column(None, row(None, self._glyph, None), *words, None)
        else:
            self.setProperty("role", "card")
            self._layout = row(self._glyph, column(None, *words, None, gap_px=0))
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def magnify(self, scale: float) -> None:
        self._scale = scale
        side = round((130 if self._poster else 56) * scale)
        self._glyph.setFixedSize(side, side)
        self._layout.setSpacing(round(14 * scale))
        self.setContentsMargins(round(16 * scale), 0, round(16 * scale), 0)
        self._size_headline()

    def show_statement(self, statement: Statement) -> None:
        if statement == self._statement:
            return
        self._statement = statement
        self._glyph.set(statement.icon or statement.tone, statement.tone)
        for widget in (self, self._headline):
            set_tone(widget, None if statement.tone == "accent" else statement.tone)
        self._headline.setText(statement.headline)
        for label, text in ((self._message, statement.message), (self._advice, statement.advice)):
            label.setText(text)
            label.setVisible(bool(text))
        self._size_headline()
        announce(self, f"{statement.headline}. {statement.message} {statement.advice}")

    def _size_headline(self) -> None:
        """A long name is set smaller."""
        room = 30 / max(30, len(self._headline.text()))
        size_px = (48 if self._poster else 32) * self._scale * max(0.5, room)
        self._headline.setStyleSheet(f"font-size: {size_px:.0f}px")
