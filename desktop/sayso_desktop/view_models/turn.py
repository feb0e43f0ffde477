"""One turn at the microphone: what is asked for, and the phases that it goes through."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import partial
from typing import Protocol

from sayso.acoustic.take import Take
from sayso.arrays import Samples
from sayso.decision.verdict import Ranking, Verdict
from sayso.live.listener import Listener
from sayso.people.challenge import Challenge
from sayso.pipeline import Analysis
from sayso_desktop.view_models.capture import Capture, Snapshot

type Failed = Callable[[BaseException], object]


class Phase(Enum):
    """Each value is what the window says meanwhile."""

    IDLE = ""
    WAITING = "Getting ready…"  # for the models; then the turn begins by itself
    PREPARING = "One moment…"
    LISTENING = "Listening…"
    JUDGING = "Checking…"


@dataclass(frozen=True)
class Turn[Result]:
    text: str | None  # None asks for free speech
    judge: Callable[[Analysis], Result]
    give_up: Callable[[bool], object] | None = None  # if it is never answered; told whether by a fault


def of_challenge[Judgement: (Verdict, Ranking)](challenge: Challenge[Judgement]) -> Turn[Judgement]:
    return Turn(challenge.text, challenge.answer, challenge.give_up)


class Cancellable(Protocol):
    def cancel(self) -> None: ...


class Workers(Protocol):
    """Runs work on other threads, and calls back on the caller's."""

    def start[Result](
        self, work: Callable[[object], Result], done: Callable[[Result], object], failed: Failed
    ) -> Cancellable: ...

    def complete(self, work: Callable[[], object], failed: Failed) -> None: ...


class SoundSource(Protocol):
    def monitor(self, failed: Failed, *, opened: Callable[[], object]) -> None: ...

    def record(
        self,
        listen: Callable[[], Listener],
        heard: Callable[[Snapshot], object],
        finished: Callable[[Take], object],
        failed: Failed,
        *,
        replay: Samples | None,
    ) -> Capture: ...

    def finish(self) -> None: ...

    def cancel(self) -> None: ...


class TurnView(Protocol):
    def show_phase(self) -> None: ...

    def show_sentence(self, text: str) -> None: ...

    def show_snapshot(self, snapshot: Snapshot) -> None: ...

    def show_take(self, take: Take) -> None: ...

    def show_failure(self, error: BaseException) -> None: ...


class TurnMachine:
    """Idle, preparing, listening, judging and idle again. Any failure goes straight back to idle."""

    def __init__(
        self, view: TurnView, source: SoundSource, workers: Workers, listen: Callable[[str | None], Listener]
    ) -> None:
        self.phase = Phase.IDLE
        self._view, self._source, self._workers, self._listen = view, source, workers, listen
        self._job: Cancellable | None = None
        self._give_up: Callable[[bool], object] | None = None

    def press(self, ready: bool) -> bool:
        """The one button. True if a turn should begin now."""
        if self.phase == Phase.LISTENING:
            self._source.finish()
        elif self.phase == Phase.WAITING:
            self.stop()
        elif self.phase == Phase.IDLE and not ready:
            self._enter(Phase.WAITING)
        else:
            return self.phase == Phase.IDLE
        return False

    def stop_waiting(self) -> bool:
        """The models are ready. True if a turn was waiting for them."""
        if waiting := self.phase == Phase.WAITING:
            self._enter(Phase.IDLE)
        return waiting

    def run[Result](
        self,
        prepare: Callable[[], Turn[Result]],
        done: Callable[[Result], object],
        replay: Samples | None = None,
    ) -> None:
        def begin() -> None:
            record = partial(self._record, done=done, replay=replay)
            self._job = self._workers.start(lambda _: prepare(), record, self._fail)

        self._drop_turn()
        self._enter(Phase.PREPARING)
        if replay is None:
            self._source.monitor(self._fail, opened=begin)  # so that a faulty microphone uses up no sentence
        else:
            self._source.cancel()
            begin()

    def cancel(self) -> None:
        """Stop listening. A take that is being judged is judged to the end."""
        if self.phase not in (Phase.IDLE, Phase.JUDGING):
            self.stop()

    def stop(self) -> None:
        """A take that is being judged still counts, but its result is not reported."""
        self._drop_turn()
        if self.phase != Phase.IDLE:
            self._source.cancel()
        self._enter(Phase.IDLE)

    def _record[Result](
        self, turn: Turn[Result], done: Callable[[Result], object], replay: Samples | None
    ) -> None:
        def judged(result: Result) -> None:
            self._enter(Phase.IDLE)
            done(result)

        def finished(take: Take) -> None:
            self._give_up = None
            self._job = self._workers.start(lambda _: turn.judge(capture.analysis()), judged, self._fail)
            self._view.show_take(take)
            self._enter(Phase.JUDGING)

        self._give_up = turn.give_up
        if turn.text:
            self._view.show_sentence(turn.text)
        listen = partial(self._listen, turn.text)
        capture = self._source.record(listen, self._view.show_snapshot, finished, self._fail, replay=replay)
        self._enter(Phase.LISTENING)

    def _fail(self, error: BaseException) -> None:
        self._drop_turn(fault=True)
        self.stop()
        self._view.show_failure(error)

    def _drop_turn(self, fault: bool = False) -> None:
        if self._job:
            self._job.cancel()
        if self._give_up:
            self._workers.complete(partial(self._give_up, fault), self._view.show_failure)
        self._job = self._give_up = None

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self._view.show_phase()
