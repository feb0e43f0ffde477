"""A live attempt: a fresh sentence that can be answered once, soon, and counts toward a lockout."""

import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from sayso.decision.verdict import Ranking, Reason, Verdict
from sayso.engine import Audio, Engine
from sayso.errors import InputError
from sayso.text import prompts
from sayso.vault.locks import Locks

LIFETIME_S = 60.0

Result = TypeVar("Result", Verdict, Ranking)


class PromptExpired(InputError):
    """The answer came too late. Nothing was judged or counted; ask for a new challenge."""


class Challenge(Generic[Result]):
    """Show `text`, record, and `answer`. `Recognizer.challenge` and `challenge_anyone` make these."""

    def __init__(
        self,
        engine: Engine,
        judge: Callable[[Audio, str, Result | None], Result],
        locks: Locks,
        subject: str,
        earlier: Result | None = None,
    ) -> None:
        if earlier is None:
            locks.count_prompt(subject)
        self._engine, self._locks, self._subject = engine, locks, subject
        self._judge: Callable[[Audio, str, Result | None], Result] = judge
        self._earlier: Result | None = earlier
        self._close_call: Result | None = None
        self._text = prompts.draw()
        self._used = False
        self._mutex = threading.Lock()
        self._start_clocks()

    @property
    def text(self) -> str:
        return self._text

    @property
    def expires_in_s(self) -> float:
        # The monotonic clock stands still in a sleeping laptop, and the wall clock can be set back.
        age_s = max(time.monotonic() - self._monotonic_s, time.time() - self._wall_s)
        return max(0.0, LIFETIME_S - age_s)

    @property
    def can_follow_up(self) -> bool:
        """Whether the answer was a close call that one more sentence can settle."""
        return self._close_call is not None

    def answer(self, audio: Audio) -> Result:
        """Judge the recording. Raises PromptExpired, LockedOut, or InputError on a second call."""
        with self._mutex:
            if self._used:
                raise InputError("This sentence has been used already. Ask for a new one.")
            self._used = True
        self._require_fresh()
        take = self._engine.analyse(audio, self._text)
        first = self._earlier is None
        if first:
            self._locks.charge(self._subject)  # before judging, so that a crash or a kill counts as a failure
        result = self._judge(take, self._text, self._earlier)
        if result.outcome == "accept":
            self._locks.clear(self._subject)
        elif first and result.reason == Reason.CLOSE_CALL:
            self._close_call = result if isinstance(result, Verdict) else None
            self._start_clocks()
        elif first and _unscored(result):
            self._locks.refund(self._subject)
        return result

    def follow_up(self) -> "Challenge[Result]":
        """After a close call: one more sentence, whose evidence is added within the same counted attempt."""
        with self._mutex:
            earlier, self._close_call = self._close_call, None
        if earlier is None:
            raise InputError("Only a close call can be followed up, and only once.")
        self._require_fresh()
        return Challenge(self._engine, self._judge, self._locks, self._subject, earlier)

    def _start_clocks(self) -> None:
        self._monotonic_s, self._wall_s = time.monotonic(), time.time()

    def _require_fresh(self) -> None:
        if self.expires_in_s == 0:
            raise PromptExpired(f"The sentence expired after {LIFETIME_S:.0f} seconds. Ask for a new one.")


def _unscored(result: Verdict | Ranking) -> bool:
    """Only an answer that had no chance of acceptance is free, or a little noise would buy more tries."""
    scored = result.voice is not None if isinstance(result, Verdict) else bool(result.candidates)
    return result.outcome == "retry" and not scored
