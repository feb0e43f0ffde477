"""Lockouts after failed live attempts, and the limit on asking for prompts. Both outlive the process."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace

from sayso.errors import InputError, LockedOut
from sayso.vault.database import Database, Reach
from sayso.vault.names import fold, tidy
from sayso.vault.records import Standing
from sayso.vault.schema import ANYONE, OPERATOR, UNKNOWN

FAILURES_ALLOWED = 5
FIRST_LOCK_S = 30.0
MOST_DOUBLINGS = 12  # 34 hours
PROMPTS_ALLOWED = 20  # with no acceptance, in any PROMPT_WINDOW_S
PROMPT_WINDOW_S = 600.0
PROMPTS_A_DAY = 100  # likewise, or patience would find a sentence that recorded words can make up
UNKNOWN_NAMES_KEPT = 1000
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

    def require_prompt(self) -> None:
        self.require_open()
        if self._prompt_wait_s():
            raise LockedOut("Too many new sentences have been asked for.", self.wait_s)

    def by_this_clock(self) -> Lock:
        """What a clock that has since been set back dated in the future counts from now instead."""
        now_s = time.time()
        prompts_s = tuple(min(at_s, now_s) for at_s in self.prompts_s)
        return Lock(self.failures, min(self.until_s, now_s + _span_s(self.failures)), prompts_s)

    def after_prompt(self) -> Lock:
        self.require_prompt()
        return replace(self, prompts_s=[*self.prompts_s, time.time()][-PROMPTS_A_DAY:])

    def after_failure(self) -> Lock:
        self.require_open()
        span_s = _span_s(self.failures + 1)
        return replace(self, failures=self.failures + 1, until_s=time.time() + span_s if span_s else 0.0)

    def after_refund(self) -> Lock:
        return replace(self, failures=max(0, self.failures - 1), until_s=0.0)

    def _failure_wait_s(self) -> float:
        return max(0.0, self.until_s - time.time())

    def _prompt_wait_s(self) -> float:
        limits = (PROMPTS_ALLOWED, PROMPT_WINDOW_S), (PROMPTS_A_DAY, _DAY_S)
        ends_s = [self.prompts_s[-most] + span_s for most, span_s in limits if len(self.prompts_s) >= most]
        return max(0.0, max(ends_s, default=0.0) - time.time())


def _span_s(failures: int) -> float:
    doublings = min(failures - FAILURES_ALLOWED, MOST_DOUBLINGS)
    return FIRST_LOCK_S * (1 << doublings) if doublings >= 0 else 0.0


class Locks:
    """A subject is a person's id, ANYONE, OPERATOR, or what `unknown` makes of a name."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def unknown(self, name: str) -> str:
        """The subject of a name that is not enrolled. The name itself is not stored."""
        return UNKNOWN + self._database.seal.index(UNKNOWN + fold(tidy(name)))

    def read(self, subject: str) -> Lock:
        """Not within `Database.reading`: a lock dated in the future is rewritten, so that it runs out."""
        lock = self._stored(subject)
        if lock.by_this_clock() != lock:
            return self._change(subject, lambda same: same, "log")
        return lock

    def standing(self, subject: str) -> Standing:
        lock = self.read(subject)
        wait_s = lock.wait_s
        return Standing(lock.failures, 0 if wait_s else max(1, FAILURES_ALLOWED - lock.failures), wait_s)

    def waits_s(self) -> dict[str, float]:
        """How long each person is locked, by id."""
        with self._database.reading() as sql:
            rows = sql.execute("SELECT id, state.sealed FROM people LEFT JOIN state ON name = id").fetchall()
        opened = self._database.seal.open_json
        locked = (subject for subject, sealed in rows if Lock(**opened(sealed, f"state/{subject}")).wait_s)
        return {subject: self.read(subject).wait_s for subject in locked}

    def count_prompt(self, subject: str) -> None:
        self.read(subject).require_prompt()
        self._change(subject, Lock.after_prompt, "synced")

    def charge(self, subject: str) -> None:
        """Count an attempt as failed until it is cleared or refunded. Raises LockedOut."""
        self.read(subject).require_open()
        self._change(subject, Lock.after_failure, "synced")  # so that pulling the plug cannot undo it

    def refund(self, subject: str) -> None:
        self._change(subject, Lock.after_refund, "log")

    def refund_prompt(self, subject: str) -> None:
        self._change(subject, lambda lock: replace(lock, prompts_s=lock.prompts_s[:-1]), "log")

    def clear(self, subject: str) -> None:
        self._change(subject, lambda _: Lock(), "log")

    def _stored(self, subject: str) -> Lock:
        with self._database.reading() as sql:
            unknown = subject.startswith(UNKNOWN)
            query = "SELECT 1 FROM state WHERE name = ?" if unknown else "SELECT 1 FROM people WHERE id = ?"
            if subject not in (ANYONE, OPERATOR) and not sql.execute(query, (subject,)).fetchone():
                if unknown:
                    return Lock()
                raise InputError("This person is no longer enrolled.")
            lock = Lock(**self._database.state(subject))
        return replace(lock, prompts_s=tuple(lock.prompts_s))

    def _change(self, subject: str, change: Callable[[Lock], Lock], reach: Reach) -> Lock:
        with self._database.writing(reach) as sql:
            lock = change(self._stored(subject).by_this_clock())
            self._database.set_state(subject, asdict(lock))
            if subject.startswith(UNKNOWN):
                sql.execute(
                    "DELETE FROM state WHERE rowid IN "
                    "(SELECT rowid FROM state WHERE name GLOB ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                    (f"{UNKNOWN}*", UNKNOWN_NAMES_KEPT),
                )
        return lock
