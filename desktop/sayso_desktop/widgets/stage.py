"""Where a person speaks: the sentence, the waveform and one button. It takes a turn from start to end."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Signal

from sayso.acoustic.take import Take
from sayso.arrays import Samples
from sayso.live.listener import Listener
from sayso_desktop.jobs import Job
from sayso_desktop.plots.waveform import Waveform
from sayso_desktop.state import AppState
from sayso_desktop.view_models.capture import Snapshot
from sayso_desktop.view_models.turn import Phase, Turn
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.labels import Label, set_tone
from sayso_desktop.widgets.layout import Card, row
from sayso_desktop.widgets.prompt import Prompt

Result = TypeVar("Result")


class Stage(Card):
    phase_changed = Signal()
    heard = Signal(object)  # each frame's Snapshot

    def __init__(
        self, state: AppState, start: Callable[[], object], failed: Callable[[BaseException], object]
    ) -> None:
        """The button calls `start` when nothing is under way."""
        super().__init__()
        self.phase = Phase.IDLE
        self.take: Take | None = None  # the last one, until the next begins
        self._state, self._start, self._failed = state, start, failed
        self._job: Job | None = None
        self._offer: tuple[str, str | None] = "Start", "microphone"
        self._note = ""
        self.prompt = Prompt()
        self.waveform = Waveform()
        self.status = Label(role="muted", wrap=True)
        self.button = Button("", self.press, "primary")
        self.button.setMinimumWidth(128)
        self.extras = row()  # for a page's own buttons
        self.body.addWidget(self.prompt, 1)
        self.body.addWidget(self.waveform, 1)
        foot = row(self.status, self.extras, self.button)
        foot.setStretch(0, 1)
        self.body.addLayout(foot)
        state.ready_changed.connect(self._go_ahead)
        self._show_phase()

    def offer(self, action: str, icon: str | None = "microphone", note: str = "") -> None:
        """What the button says between turns, and a note for the line beside it."""
        self._offer, self._note = (action, icon), note
        self._show_phase()

    def press(self) -> None:
        if self.phase == Phase.LISTENING:
            self._state.listening.finish()
        elif self.phase == Phase.WAITING:
            self.cancel()
        elif self.phase == Phase.IDLE and self._state.ready:
            self._start()
        elif self.phase == Phase.IDLE:
            self._enter(Phase.WAITING)

    def reset(self, hint: str) -> None:
        """Clear the stage. A take that is being judged still counts, but its result is not shown."""
        self.take = None
        self.prompt.show_hint(hint)
        self.waveform.clear()
        self._stop()

    def show_take(self, take: Take) -> None:
        self.take = take
        self.waveform.show_take(take.samples, take.vowels)
        self.phase_changed.emit()

    def run(
        self,
        prepare: Callable[[], Turn[Result]],
        done: Callable[[Result], object],
        replay: Samples | None = None,
    ) -> None:
        """Prepare a turn, listen and judge, all in the background. `replay` stands in for a person."""
        state = self._state

        def work(_: Job) -> tuple[Turn[Result], Listener]:
            turn = prepare()
            return turn, state.recognizer.engine.listen(turn.text)

        if self._job:
            self._job.cancel()
        self.take = None
        self.waveform.clear()
        self._enter(Phase.PREPARING)
        if replay is None:
            state.listening.monitor(self._fail)  # first, so that a faulty microphone uses up no sentence
        else:
            state.listening.cancel()
        if self.phase == Phase.PREPARING:
            self._job = state.jobs.start(work, lambda ready: self._listen(*ready, done, replay), self._fail)

    def cancel(self) -> None:
        """Stop listening. A take that is being judged is judged to the end."""
        if self.phase in (Phase.WAITING, Phase.PREPARING, Phase.LISTENING):
            self._stop()

    def _go_ahead(self, ready: bool) -> None:
        if ready and self.phase == Phase.WAITING:
            self._enter(Phase.IDLE)
            self._start()

    def _listen(
        self, turn: Turn[Result], listener: Listener, done: Callable[[Result], object], replay: Samples | None
    ) -> None:
        def judged(result: Result) -> None:
            self._enter(Phase.IDLE)
            done(result)

        def finished(take: Take) -> None:
            def work(_: Job) -> Result:
                return turn.judge(take)

            self._job = self._state.jobs.start(work, judged, self._fail)
            self.show_take(take)
            self._enter(Phase.JUDGING)

        if turn.text:
            self.prompt.show_sentence(turn.text)
        if replay is None:
            self._state.listening.record(listener, self._show_heard, finished, self._fail)
        else:
            self._state.listening.replay(replay, listener, self._show_heard, finished, self._fail)
        if self.phase == Phase.PREPARING:
            self._enter(Phase.LISTENING)

    def _show_heard(self, heard: Snapshot) -> None:
        self.prompt.light(heard.words_said)
        self.waveform.show_heard(heard)
        self.heard.emit(heard)

    def _fail(self, error: BaseException) -> None:
        self._stop()
        self._failed(error)

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None
        if self.phase != Phase.IDLE:
            self._state.listening.cancel()
        self._enter(Phase.IDLE)

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self._show_phase()
        self.phase_changed.emit()

    def _show_phase(self) -> None:
        self.button.relabel(*self._offer if self.phase == Phase.IDLE else ("Stop", "stop"))
        self.status.setText("  ·  ".join(filter(None, (self._note, self.phase.value))))
        set_tone(self.status, "accent" if self.phase == Phase.LISTENING else None)
