"""Where a person speaks: the sentence, the waveform and one button. It shows a `TurnMachine`."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sayso.acoustic.take import Take
from sayso.arrays import Samples
from sayso.decision.verdict import Ranking, Reason, Verdict
from sayso_desktop.plots.waveform import Waveform
from sayso_desktop.state import AppState
from sayso_desktop.view_models.capture import Snapshot
from sayso_desktop.view_models.turn import Failed, Phase, Turn, TurnMachine
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.labels import Label, set_tone
from sayso_desktop.widgets.layout import Card, column, holder, row
from sayso_desktop.widgets.prompt import Prompt


class Stage(Card):
    phase_changed = Signal()
    heard = Signal(object)  # each frame's Snapshot

    def __init__(self, state: AppState, start: Callable[[], object], failed: Failed) -> None:
        """The button calls `start` when nothing is under way."""
        super().__init__()
        self.take: Take | None = None  # the last one, until the next begins
        self._state, self._start, self._failed = state, start, failed
        self._machine = TurnMachine(self, state.listening, state.jobs, state.recognizer.listen)
        self._offer: tuple[str, str | None] = "Start", "microphone"
        self._note = self._explanation = ""
        self.prompt = Prompt()
        self.waveform = Waveform()
        self._lanes = column(gap_px=0)
        self._lanes.addWidget(self.waveform, 1)
        self._plots = holder(self._lanes)
        self.status = Label(role="muted", wrap=True)
        self.status.setMaximumHeight(2 * self.status.fontMetrics().lineSpacing())
        self.button = Button("", self.press, "primary")
        self.button.setMinimumWidth(128)
        self.extras = row()  # for a page's own buttons
        self.body.setContentsMargins(16, 6, 16, 8)
        self.body.setSpacing(4)
        self.body.addWidget(self.prompt, 3)
        self.body.addWidget(self._plots, 4)
        foot = row(self.status, self.extras, self.button)
        foot.setStretch(0, 1)
        self.body.addLayout(foot)
        state.ready_changed.connect(self._go_ahead)
        self._show_foot()

    @property
    def phase(self) -> Phase:
        return self._machine.phase

    def hasHeightForWidth(self) -> bool:
        return False  # or a low window would squeeze it below its least height

    def add_lane(self, lane: QWidget) -> None:
        """A plot under the waveform. Its room is kept, so that showing it moves nothing."""
        self._lanes.addWidget(lane, 1)
        self._plots.setMinimumHeight(self.waveform.minimumHeight() + lane.minimumHeight())

    def magnify(self, factor: float) -> None:
        """Let the sentence and the vowels' names grow, for a large screen."""
        self.prompt.magnify(factor)
        self.waveform.magnify(factor)

    def offer(self, action: str, icon: str | None = "microphone", note: str = "") -> None:
        """What the button says between turns, and a note for the line beside it."""
        self._offer, self._note = (action, icon), note
        self._show_foot()

    def explain(self, text: str) -> None:
        """Show this in place of the note, until it is called with no text."""
        self._explanation = text
        self._show_foot()

    def press(self) -> None:
        if self._machine.press(self._state.ready):
            self._start()

    def reset(self, hint: str) -> None:
        """Clear the stage. A take that is being judged still counts, but its result is not shown."""
        self._clear_take()
        self.prompt.show_hint(hint)
        self._machine.stop()

    def run[Result](
        self,
        prepare: Callable[[], Turn[Result]],
        done: Callable[[Result], object],
        replay: Samples | None = None,
    ) -> None:
        """Prepare a turn, listen and judge, all in the background. `replay` stands in for a person."""
        self._clear_take()
        self._machine.run(prepare, done, replay)

    def cancel(self) -> None:
        """Stop listening. A take that is being judged is judged to the end."""
        self._machine.cancel()

    def show_result(self, result: Verdict | Ranking, hint: str) -> None:
        """Mark the words that were heard. `hint` replaces a sentence that the reader might go on reading."""
        if self.prompt.text and result.outcome == "retry" and result.reason != Reason.CLOSE_CALL:
            self.prompt.show_hint(hint)
        else:
            self.prompt.mark(result.heard)

    def show_phase(self) -> None:
        self._show_foot()
        self.phase_changed.emit()

    def show_sentence(self, text: str) -> None:
        self.prompt.show_sentence(text)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        self.prompt.light(snapshot.words_said)
        self.waveform.show_heard(snapshot)
        self.heard.emit(snapshot)

    def show_take(self, take: Take) -> None:
        self.take = take
        self.waveform.show_take(take.samples, take.vowels)
        self.phase_changed.emit()

    def show_failure(self, error: BaseException) -> None:
        self._failed(error)

    def _clear_take(self) -> None:
        self.take = None
        self.waveform.clear()

    def _go_ahead(self, ready: bool) -> None:
        if ready and self._machine.stop_waiting():
            self._start()

    def _show_foot(self) -> None:
        self.button.relabel(*self._offer if self.phase == Phase.IDLE else ("Stop", "stop"))
        self.status.setText(self._explanation or "  ·  ".join(filter(None, (self._note, self.phase.value))))
        set_tone(self.status, "accent" if self.phase == Phase.LISTENING or self._explanation else None)
