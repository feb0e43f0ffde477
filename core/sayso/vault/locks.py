"""Lockouts after failed live attempts, and the limit on asking for prompts. Both outlive the process."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace

from sayso.errors import InputError, LockedOut
from sayso.vault.database import Database
from sayso.vault.schema import ANYONE, OPERATOR

FAILURES_ALLOWED = 5
FIRST_LOCK_S = 30.0
MOST_DOUBLINGS = 12  # 34 hours
PROMPTS_ALLOWED = 20  # with no acceptance, in any PROMPT_WINDOW_S
PROMPT_WINDOW_S = 600.0
PROMPTS_A_DAY = 100  # likewise, or patience would find a sentence that recorded words can make up
_DAY_S = 86_400.0


@dataclass(frozen=True)
class Lock:
    failures: int = 0  # in a row
    until_s: float = 0.0  # Unix time, like the prompts'
    prompts_s: Sequence[float] = ()

    @property
    def wait_s(self) -> float:
        """Until a new challenge can be had."""
        return max(self._failure_wait_s(), self._prompt_wait_s())

    def require_open(self) -> None:
        if self._failure_wait_s():
            raise LockedOut("Too many failed attempts.", self.wait_s)

    def after_prompt(self) -> "Lock":
        self.require_open()
        if self._prompt_wait_s():
            raise LockedOut("Too many new sentences have been asked for.", self.wait_s)
        return replace(self, prompts_s=[*self.prompts_s, time.time()][-PROMPTS_A_DAY:])

    def after_failure(self) -> "Lock":
        self.require_open()
        doublings = min(self.failures + 1 - FAILURES_ALLOWED, MOST_DOUBLINGS)
        until_s = time.time() + FIRST_LOCK_S * 2**doublings if doublings >= 0 else 0.0
        return replace(self, failures=self.failures + 1, until_s=until_s)

    def after_refund(self) -> "Lock":
        return replace(self, failures=max(0, self.failures - 1), until_s=0.0)

    def _failure_wait_s(self) -> float:
        return max(0.0, self.until_s - time.time())

    def _prompt_wait_s(self) -> float:
        limits = (PROMPTS_ALLOWED, PROMPT_WINDOW_S), (PROMPTS_A_DAY, _DAY_S)
        ends_s = [self.prompts_s[-most] + span_s for most, span_s in limits if len(self.prompts_s) >= most]
        return max(0.0, max(ends_s, default=0.0) - time.time())


class Locks:
    """A subject is a person's id, ANYONE or OPERATOR."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, subject: str) -> Lock:
        with self._database.reading() as sql:
            enrolled = sql.execute("SELECT 1 FROM people WHERE id = ?", (subject,)).fetchone()
            if not enrolled and subject not in (ANYONE, OPERATOR):
                raise InputError("This person is no longer enrolled.")
            return Lock(**self._database.state(subject))

    def count_prompt(self, subject: str) -> None:
        self._change(subject, Lock.after_prompt, flush=True)

    def charge(self, subject: str) -> None:
        """Count an attempt as failed until it is cleared or refunded. Raises LockedOut."""
        self._change(subject, Lock.after_failure, flush=True)

    def refund(self, subject: str) -> None:
        self._change(subject, Lock.after_refund, flush=False)

    def clear(self, subject: str) -> None:
        self._change(subject, lambda _: Lock(), flush=False)

    def _change(self, subject: str, change: Callable[[Lock], Lock], flush: bool) -> None:
        """What counts against a subject is flushed, so that pulling the plug cannot undo it."""
        with self._database.writing(flush=flush):
            self._database.set_state(subject, asdict(change(self.read(subject))))
