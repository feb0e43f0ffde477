"""The list of people: who is locked, who needs new takes, and when each was last accepted."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from sayso.vault.records import RosterEntry


@dataclass(frozen=True)
class ListedPerson:
    name: str
    last_accepted: datetime | None
    needs_takes: bool
    locked_until_s: float  # on the monotonic clock, so that a lock's mark ends with it

    @property
    def locked(self) -> bool:
        return time.monotonic() < self.locked_until_s


def listed(roster: Iterable[RosterEntry]) -> list[ListedPerson]:
    now_s = time.monotonic()
    return [
        ListedPerson(each.person.name, each.last_accepted, each.needs_takes, now_s + each.locked_for_s)
        for each in roster
    ]
