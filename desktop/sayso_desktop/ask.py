"""The small dialog of `sayso ask`. It listens at once, and closes by itself after the verdict."""

import math
from collections.abc import Callable

from PySide6.QtCore import QDeadlineTimer, Qt, QTimer
from PySide6.QtWidgets import QDialog

from sayso.decision.verdict import Verdict
from sayso_desktop.state import AppState
from sayso_desktop.view_models.claim import IdentityClaim
from sayso_desktop.view_models.turn import Phase
from sayso_desktop.view_models.wording import Statement, of_verdict
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import GAP_PX, column, row
from sayso_desktop.widgets.microphone import Meter
from sayso_desktop.widgets.outcome import Outcome
from sayso_desktop.widgets.stage import Stage

_ACCEPTED_MS, _REFUSED_MS = 600, 2000  # how long each stays on the screen


class AskDialog(QDialog):
    """Afterwards `verdict` or `error` says how it ended; neither does if it was closed or ran out of time."""

    def __init__(
        self, state: AppState, name: str, time_limit_s: float, on_prompt: Callable[[str], object]
    ) -> None:
        super().__init__()
        self.verdict: Verdict | None = None
        self.error: BaseException | None = None
        self._state, self._time_limit_s, self._on_prompt = state, time_limit_s, on_prompt
        self._claim = IdentityClaim(state.recognizer, name)
        self._deadline = QDeadlineTimer()  # of the sentence that is shown
        self._clock = QTimer(self, interval=250)
        self._clock.timeout.connect(self._tick)
        self._time_left = Label(role="muted")
        meter = Meter()
        state.listening.level.connect(meter.show_level)
        self.stage = Stage(state, self._ask, self._fail)
        self.stage.button.hide()
        self.stage.extras.addWidget(meter)
        self.stage.phase_changed.connect(self._announce_prompt)
        self.outcome = Outcome(Statement("accent", f"Is this {name}?", "Read the sentence aloud."))
        self.outcome.setMinimumHeight(80)
        layout = column(self.outcome, gap_px=GAP_PX)
        layout.addWidget(self.stage, 1)
        layout.addLayout(row(self._time_left, None, Button("Cancel", self.reject)))
        layout.setContentsMargins(20, 18, 20, 16)
        self.setLayout(layout)
        self.setWindowTitle("Sayso")
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint)
        self.resize(680, 420)
        self.setFocus()  # a stray Space must not press Cancel
        self.stage.press()

    def done(self, result: int) -> None:
        self._clock.stop()
        self.stage.cancel()
        super().done(result)
        self._state.close()  # nothing that is still being judged can count after this

    def _ask(self) -> None:
        self.stage.run(self._claim.next_turn, self._judged)

    def _announce_prompt(self) -> None:
        if self.stage.phase == Phase.LISTENING and self.stage.take is None:
            self._deadline.setRemainingTime(round(1000 * self._time_limit_s))
            self._tick()
            self._clock.start()
            self._on_prompt(self.stage.prompt.text)

    def _tick(self) -> None:
        self._time_left.setText(f"{math.ceil(self._deadline.remainingTime() / 1000)} s left")
        if self._deadline.hasExpired() and self.stage.phase == Phase.LISTENING:
            self.reject()

    def _judged(self, verdict: Verdict) -> None:
        self.outcome.report(of_verdict(verdict, self._claim.name))
        self.stage.prompt.mark(verdict.heard)
        if self._claim.undecided:
            self._ask()
            return
        self.verdict = verdict
        self._clock.stop()
        self._time_left.clear()
        QTimer.singleShot(_ACCEPTED_MS if verdict else _REFUSED_MS, self, self.accept)

    def _fail(self, error: BaseException) -> None:
        self.error = error
        self.reject()
