"""Open challenges. They are kept in the vault, so that any process can take the answer, and only one."""

import time
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from sayso.decision.verdict import Level
from sayso.vault.database import Database

LIFETIME_S = 60.0


def _clocks_s() -> tuple[float, float]:
    return time.time(), time.monotonic()


@dataclass(frozen=True)
class Ticket:
    id: str  # also that of the attempt in the history
    subject: str  # as for `Locks`
    text: str
    level: Level
    purpose: str | None
    from_visitor: bool  # the name was typed in place of prompted identification
    earlier: dict[str, Any] | None = None  # the close call that this sentence follows up
    close_call: dict[str, Any] | None = None  # the answer, while it may be followed up
    clocks_s: tuple[float, float] = field(default_factory=_clocks_s)

    def after_close_call(self, evidence: dict[str, Any]) -> Ticket:
        return replace(self, close_call=evidence, clocks_s=_clocks_s())

    @property
    def expires_in_s(self) -> float:
        # The wall clock can be set back. The monotonic one stands still in sleep, and restarts at a reboot.
        wall_s, monotonic_s = time.time() - self.clocks_s[0], time.monotonic() - self.clocks_s[1]
        return max(0.0, LIFETIME_S - max(wall_s, monotonic_s)) if monotonic_s >= 0 else 0.0


class Tickets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, ticket: Ticket) -> None:
        sealed = self._database.seal.close_json(asdict(ticket), f"challenge/{ticket.id}")
        with self._database.writing("log") as sql:
            for expired in [each for each in self._where("1") if not each.expires_in_s]:
                self.remove(expired.id)
            sql.execute(
                "INSERT INTO challenges VALUES (?, (SELECT id FROM people WHERE id = ?), ?)",
                (ticket.id, ticket.subject, sealed),
            )

    def find(self, ticket_id: str) -> Ticket | None:
        return next(iter(self._where("id = ?", ticket_id)), None)

    def remove(self, ticket_id: str) -> None:
        with self._database.writing("log") as sql:
            sql.execute("DELETE FROM challenges WHERE id = ?", (ticket_id,))

    def awaiting_answer(self) -> set[str]:
        return {each.id for each in self._where("1") if each.expires_in_s and each.close_call is None}

    def _where(self, condition: str, *values: str) -> list[Ticket]:
        with self._database.reading() as sql:
            rows = sql.execute(f"SELECT id, sealed FROM challenges WHERE {condition}", values).fetchall()
        return [Ticket(**self._database.seal.open_json(sealed, f"challenge/{at}")) for at, sealed in rows]
