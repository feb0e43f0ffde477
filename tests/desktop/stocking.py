"""Fill a vault with people and attempts directly, for pages that only show and manage them."""

import time
from contextlib import closing, contextmanager
from unittest import mock

from sayso.acoustic.evidence import Quality
from sayso.decision.verdict import Gaussian, Reason, Score, Verdict
from sayso.vault.database import Database
from sayso.vault.history import History
from sayso.vault.locks import FAILURES_ALLOWED, Locks
from sayso.vault.people import People
from tests.support.vaults import noise_take, occasion

THRESHOLD = 2.0
_REASONS = {"accept": Reason.MATCH, "reject": Reason.WRONG_VOICE, "retry": Reason.TOO_NOISY}


class Stock:
    def __init__(self, database):
        self.locks, self._people = Locks(database), People(database)

    def person(self, name, texts=("some words",)):
        return self._people.add(name, [noise_take(seed, text=text) for seed, text in enumerate(texts)])

    def attempt(self, person, outcome, voice=None, words=None, prompt="Some prompt", days_ago=0):
        scores = (
            None if value is None else Score(value, THRESHOLD, Gaussian(9, 1), Gaussian(-9, 1))
            for value in (voice, words)
        )
        verdict = Verdict(outcome, _REASONS[outcome], "", "", Quality(3, -20, 30, 0, 8000), *scores)
        with mock.patch("time.time", return_value=time.time() - days_ago * 86_400):
            History(self._people).add(person, verdict, occasion(prompt))

    def lock_out(self, subject):
        for _ in range(FAILURES_ALLOWED):
            self.locks.charge(subject)


@contextmanager
def stocking(recognizer):
    """Writes to the recognizer's vault as another program would."""
    with closing(Database(recognizer.vault_path)) as database, database.writing():
        yield Stock(database)
