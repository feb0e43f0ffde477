"""The small dialog of `sayso ask`. It listens at once, and closes by itself after the verdict."""

import math
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QApplication, QDialog

from sayso.decision.verdict import Ranking, Verdict
from sayso.people.reply import MODEL_HINT, AnyChallenge, Reply
from sayso.recognizer import Recognizer
from sayso_desktop.application import application
from sayso_desktop.state import AppState
from sayso_desktop.view_models.capture import Snapshot
from sayso_desktop.view_models.claim import LiveAttempt
from sayso_desktop.view_models.turn import Phase
from sayso_desktop.view_models.wording import Statement, of_ranking, of_verdict
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import GAP_PX, Card, column, row
from sayso_desktop.widgets.microphone import Meter
from sayso_desktop.widgets.outcome import Outcome
from sayso_desktop.widgets.stage import Stage

_ACCEPTED_MS, _REFUSED_MS = 600, 2500  # how long each stays on the screen


def ask(
    recognizer: Recognizer,
    begin: Callable[[], AnyChallenge],
    name: str | None,
    purpose: str | None,
    time_limit_s: float,
    on_prompt: Callable[[str], object],
) -> Reply | None:
    """None if the dialog was closed before it had shown a sentence."""
    with application(), closing(AppState(recognizer)) as state:
        dialog = AskDialog(state, begin, name, purpose, time_limit_s, on_prompt)
        try:
            dialog.exec()
        finally:
            dialog.stage.cancel()
    if dialog.error is not None:
        raise dialog.error
    return dialog.reply


class AskDialog(QDialog):
    """Afterwards `reply` or `error` says how it ended."""

    def __init__(
        self,
        state: AppState,
        begin: Callable[[], AnyChallenge],
        name: str | None,
        purpose: str | None,
        time_limit_s: float,
        on_prompt: Callable[[str], object],
    ) -> None:
        super().__init__()
        self.reply: Reply | None = None
        self.error: BaseException | None = None
        self._state, self._name, self._time_limit_s, self._on_prompt = state, name, time_limit_s, on_prompt
        self._claim: LiveAttempt[Any] = LiveAttempt(begin)
        self._begun = False
        self._time_left = Label(role="muted")
        meter = Meter()
        state.listening.level.connect(meter.show_level)
        self.stage = Stage(state, self._ask, self._fail)
        self.stage.button.hide()
        self.stage.extras.addWidget(meter)
        self.stage.reset("Click here to begin.")
        self.stage.phase_changed.connect(self._announce_prompt)
        self.stage.heard.connect(self._count_down)
        question = "Who is speaking?" if name is None else f"Is this {name}?"
        self.outcome = Outcome(Statement("accent", question, "Read the sentence aloud."))
        self.outcome.setMinimumHeight(80)
        layout = column(self.outcome, gap_px=GAP_PX)
        if purpose:
            layout.insertWidget(0, Card(Label(f"Reason: {' '.join(purpose.split())}", "strong", wrap=True)))
        layout.addWidget(self.stage, 1)
        layout.addLayout(row(self._time_left, None, Button("Cancel", self.reject)))
        layout.setContentsMargins(20, 18, 20, 16)
        self.setLayout(layout)
        self.setWindowTitle("Sayso")
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint)
        self.resize(680, 440)
        self.setFocus()  # a stray Space must not press Cancel

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if _may_open_unseen():
            self.activateWindow()
            QApplication.alert(self)
        else:
            QTimer.singleShot(0, self, self._begin)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self._begin()

    def done(self, result: int) -> None:
        self._begun = True
        self.stage.cancel()
        super().done(result)
        self._state.close()  # nothing that is still being judged can count after this

    def _begin(self) -> None:
        if not self._begun:
            self._begun = True
            self.stage.reset("")
            self._ask()

    def _ask(self) -> None:
        self.stage.run(self._claim.next_turn, self._judged)

    def _announce_prompt(self) -> None:
        if self.stage.phase == Phase.LISTENING and self.stage.take is None:
            assert self._claim.challenge is not None
            self.reply = Reply(self._claim.challenge, None, self._claim.had_close_call)
            self._on_prompt(self.stage.prompt.text)
            if not self._claim.had_close_call:
                self._state.warm_up()  # while the sentence is being read

    def _count_down(self, snapshot: Snapshot) -> None:
        """Time is counted in sound heard, so that a slow start costs the speaker none."""
        left_s = self._time_limit_s - snapshot.duration_s
        self._time_left.setText(f"{math.ceil(left_s)} s left")
        if left_s <= 0 and self.stage.phase == Phase.LISTENING:
            QTimer.singleShot(0, self, self.reject)

    def _judged(self, result: Verdict | Ranking) -> None:
        assert self.reply is not None
        statement = (
            of_ranking(result) if isinstance(result, Ranking) else of_verdict(result, self._name or "")
        )
        self.stage.show_result(result, "")
        if self._claim.undecided:
            self.outcome.report(statement)
            self._ask()
            return
        self.reply = replace(self.reply, result=result)
        needs_model = self.reply.had_close_call and self._state.recognizer.voice_model is None
        advice = statement.advice, self.reply.challenge.standing.notice, MODEL_HINT if needs_model else ""
        self.outcome.report(replace(statement, advice=" ".join(filter(None, advice))))
        self._time_left.clear()
        QTimer.singleShot(_ACCEPTED_MS if result else _REFUSED_MS, self, self.accept)

    def _fail(self, error: BaseException) -> None:
        self.error = error
        self.reject()


def _may_open_unseen() -> bool:
    """Wayland ignores stay-on-top, so there nothing begins until the dialog has come to the front."""
    return QGuiApplication.platformName().startswith("wayland")
