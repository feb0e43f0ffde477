"""What a kiosk tells other programs."""

from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from sayso.decision.verdict import Outcome, Reason


@dataclass(frozen=True)
class Visit:
    """One verdict at a kiosk."""

    attempt_id: str  # as in the history
    at: datetime
    name: str | None  # None unless accepted, so that no reader mistakes a claim for a person
    claimed: str | None  # the name as it was typed, if one was
    outcome: Outcome
    reason: Reason
    message: str


class KioskObserver(Protocol):
    """Called from any thread. No call may block."""

    def prompt(self, text: str) -> None: ...

    def verdict(self, visit: Visit) -> None: ...

    def fault(self, message: str) -> None: ...
