"""Whose window it is. With an operator passphrase set, it is a visitor's until the operator signs in."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QWindow
from PySide6.QtWidgets import QApplication, QWidget

from sayso_desktop.jobs import Job
from sayso_desktop.view_models.idle import IdleClock
from sayso_desktop.widgets.passphrase import PassphraseQuestion

if TYPE_CHECKING:
    from sayso_desktop.state import AppState

_CHECK_MS = 2000
_INPUT = {QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel, QEvent.Type.TouchBegin}


class Access(QObject):
    changed = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._state, self._operator = state, state.recognizer.operator
        self.has_passphrase, self.visitor = self._read()
        self.idle = IdleClock()
        self._reading: Job | None = None
        self._checks = QTimer(self, interval=_CHECK_MS)
        self._checks.timeout.connect(self.check)

    @property
    def signed_in(self) -> bool:
        return self.has_passphrase and not self.visitor

    def require(self, parent: QWidget, why: str, then: Callable[[], object]) -> None:
        """Call `then` at once or, for a visitor, after the operator has signed in."""
        if self.visitor:
            PassphraseQuestion(parent, self._state, why, then).open()
        else:
            then()

    def toggle(self, parent: QWidget) -> None:
        """Sign in or out, whichever applies."""
        if self.visitor:
            self.require(parent, "", lambda: None)
        else:
            self.sign_out()

    def admit(self) -> None:
        """The operator has just signed in."""
        self._become(has_passphrase=True, visitor=False)

    def sign_out(self) -> None:
        self._operator.sign_out()
        self._become(has_passphrase=True, visitor=True)

    def refresh(self) -> None:
        """Take up a passphrase that has been set, changed or removed, here or by another program."""

        def failed(_: BaseException) -> None:
            self._reading = None  # the next use of the vault reports the fault

        self._stop_reading()
        self._reading = self._state.jobs.start(lambda _: self._read(), lambda now: self._become(*now), failed)

    def watch(self) -> None:
        """From now on follow the vault, have it refuse a visitor any score, and sign an idle operator out."""
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusWindowChanged.connect(self._follow_input)
        self._state.listening.active_changed.connect(self._touch)  # enrolling needs no key
        self._operator.faces_visitors = True
        self._checks.start()

    def check(self) -> None:
        if self.signed_in and self.idle.expired:
            self.sign_out()
        elif self._reading is None:
            self.refresh()

    def close(self) -> None:
        self._checks.stop()

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() not in _INPUT:
            return False
        if self.signed_in and self.idle.expired:  # the first key after a laptop's sleep
            QTimer.singleShot(0, self, self.sign_out)
            return True
        self._touch()
        return False

    def _follow_input(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def _touch(self) -> None:
        if not self.idle.expired:
            self.idle.restart()

    def _read(self) -> tuple[bool, bool]:
        return self._operator.has_passphrase, not self._operator.allowed

    def _stop_reading(self) -> None:
        if self._reading:
            self._reading.cancel()
        self._reading = None

    def _become(self, has_passphrase: bool, visitor: bool) -> None:
        self._stop_reading()  # what it read is out of date
        if (has_passphrase, visitor) != (self.has_passphrase, self.visitor):
            self.has_passphrase, self.visitor = has_passphrase, visitor
            self.idle.restart()
            self.changed.emit()
