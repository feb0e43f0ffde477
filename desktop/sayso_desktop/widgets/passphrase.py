"""Signs the operator in."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from sayso_desktop.jobs import explain
from sayso_desktop.view_models.idle import IDLE_LIMIT_S
from sayso_desktop.widgets.question import Question, field

if TYPE_CHECKING:
    from sayso_desktop.state import AppState


class PassphraseQuestion(Question):
    """Stays open until the right passphrase is given. `then` is called with the operator signed in."""

    def __init__(self, parent: QWidget, state: "AppState", why: str, then: Callable[[], object]) -> None:
        self._line = field("Operator passphrase", secret=True)
        text = f"{why} Signing in lasts until you sign out, or {IDLE_LIMIT_S / 60:.0f} idle minutes."
        super().__init__(parent, "Operator sign-in", text.strip(), self._line)
        self._state, self._then = state, then
        self._go = self.offer("Sign in", self._check)
        self._dismissed = False
        self._line.setFocus()

    def reject(self) -> None:
        self._dismissed = True  # a passphrase that is still being checked must sign nobody in
        super().reject()

    def _check(self) -> None:
        passphrase, state = self._line.text(), self._state

        def right(_: None) -> None:
            if self._dismissed:
                state.access.sign_out()
            else:
                self.accept()
                state.access.admit()
                self._then()

        def wrong(error: BaseException) -> None:
            if not self._dismissed:
                self.complain(explain(error))
                self._go.setEnabled(True)
                self._line.selectAll()

        self._go.setEnabled(False)
        state.jobs.start(lambda _: state.recognizer.operator.sign_in(passphrase), right, wrong)
