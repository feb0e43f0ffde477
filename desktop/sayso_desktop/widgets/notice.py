"""A strip that reports a fault or a success without getting in the way."""

import math

from PySide6.QtCore import QDeadlineTimer, QTimer
from PySide6.QtWidgets import QFrame

from sayso.errors import LockedOut
from sayso_desktop.view_models.tone import Tone
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.labels import Glyph, Label, announce, set_tone
from sayso_desktop.widgets.layout import row


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self._glyph = Glyph("accent", 18)
        self._label = Label(wrap=True)
        dismiss = Button("", self.clear, "quiet", "close")
        dismiss.setAccessibleName("Dismiss the message")
        layout = row(self._glyph, self._label, dismiss, gap_px=10)
        layout.setStretch(1, 1)
        layout.setContentsMargins(12, 2, 4, 2)
        self.setLayout(layout)
        self._cause, self._deadline = "", QDeadlineTimer()
        self._clock = QTimer(self, interval=250)
        self._clock.timeout.connect(self._tick)
        self.hide()

    def text(self) -> str:
        return self._label.text()

    def say(self, text: str, tone: Tone = "accent") -> None:
        self._clock.stop()
        self._glyph.set(tone, tone)
        self._label.setText(text)
        set_tone(self, tone)
        self.show()
        announce(self, text)

    def count_down(self, lockout: LockedOut) -> None:
        self.say(str(lockout), "bad")
        self._cause = lockout.cause
        self._deadline.setRemainingTime(math.ceil(1000 * lockout.wait_s))
        self._clock.start()

    def clear(self) -> None:
        self._clock.stop()
        self._label.clear()
        self.hide()

    def _tick(self) -> None:
        if self._deadline.hasExpired():
            self.say("You can try again now.")
        else:
            self._label.setText(str(LockedOut(self._cause, self._deadline.remainingTime() / 1000)))
