"""The security level: the vault's own, or one recognizer's override of it."""

from sayso.decision.verdict import FALSE_ACCEPTS, Level
from sayso.errors import InputError
from sayso.vault.database import Database
from sayso.vault.operator import Operator
from sayso.vault.policy import change_policy, read_policy


class Levels:
    def __init__(self, database: Database, operator: Operator, override: Level | None) -> None:
        self._database, self._operator, self._override = database, operator, override

    @property
    def in_force(self) -> Level:
        if self._override is None:
            return read_policy(self._database).level
        self._guard_lowering(self._override)
        return self._override

    def save(self, level: Level) -> None:
        with self._database.writing():
            self._guard_lowering(checked_level(level))
            change_policy(self._database, level=level)
        self._override = None

    def _guard_lowering(self, wanted: Level) -> None:
        if FALSE_ACCEPTS[wanted] > FALSE_ACCEPTS[read_policy(self._database).level]:
            self._operator.require("Lowering the level")


def checked_level(level: Level) -> Level:
    if level not in FALSE_ACCEPTS:
        raise InputError(f"There is no level {level!r}. Choose from {', '.join(FALSE_ACCEPTS)}.")
    return level
