"""Signs the operator in: by the passphrase or, if that is forgotten, by the recovery code."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit, QWidget

from sayso_desktop.jobs import explain
from sayso_desktop.view_models.idle import IDLE_LIMIT_S
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.question import Question, field

if TYPE_CHECKING:
    from sayso_desktop.state import AppState


class _SignIn(Question):
    """Stays open until the secret in its first line is right."""

    def __init__(self, parent: QWidget, state: AppState, heading: str, text: str, *lines: QLineEdit) -> None:
        super().__init__(parent, heading, text, *lines)
        self._state, self._line = state, lines[0]
        self._go = self.offer("Sign in", self.submit)
        self._dismissed = False
        self._line.setFocus()

    def submit(self) -> None:
        raise NotImplementedError

    def reject(self) -> None:
        self._dismissed = True  # a secret that is still being checked must sign nobody in
        super().reject()

    def sign_in[T](self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        access = self._state.access

        def right(result: T) -> None:
            if self._dismissed:
                access.sign_out()
            else:
                self.accept()
                access.admit()
                then(result)

        def wrong(error: BaseException) -> None:
            if not self._dismissed:
                self.complain(explain(error))
                self._go.setEnabled(True)
                self._line.selectAll()

        self._go.setEnabled(False)
        self._state.jobs.start(lambda _: work(), right, wrong)


class PassphraseQuestion(_SignIn):
    def __init__(self, parent: QWidget, state: AppState, why: str, then: Callable[[], object]) -> None:
        """`then` is called with the operator signed in."""
        text = f"{why} Signing in lasts until you sign out, or {IDLE_LIMIT_S / 60:.0f} idle minutes."
        super().__init__(
            parent, state, "Operator sign-in", text.strip(), field("Operator passphrase", secret=True)
        )
        self._owner, self._then = parent, then
        self.add_aside(Button("Use the recovery code…", self._recover, "quiet"))

    def submit(self) -> None:
        passphrase, operator = self._line.text(), self._state.recognizer.operator
        self.sign_in(lambda: operator.sign_in(passphrase), lambda _: self._then())

    def _recover(self) -> None:
        self.reject()
        RecoveryQuestion(self._owner, self._state, self._then).open()


class RecoveryQuestion(_SignIn):
    def __init__(self, parent: QWidget, state: AppState, then: Callable[[], object]) -> None:
        self._new = field("New passphrase", secret=True), field("The same again", secret=True)
        text = "Type the code that was shown when the passphrase was set, and choose a new passphrase."
        super().__init__(parent, state, "Forgotten passphrase", text, field("Recovery code"), *self._new)
        self._owner, self._then = parent, then

    def submit(self) -> None:
        from sayso_desktop.widgets.new_passphrase import show_recovery_code  # it imports the pages' state

        def go_on() -> None:
            if not access.visitor:  # an idle sign-out also closes the code's dialog
                then()

        access, then = self._state.access, self._then
        code, (passphrase, again) = self._line.text(), (line.text() for line in self._new)
        if passphrase != again:
            self.complain("The two are not the same.")
            return
        self.sign_in(
            lambda: self._state.recognizer.operator.recover(code, passphrase),
            lambda next_code: show_recovery_code(self._owner, next_code, go_on),
        )
