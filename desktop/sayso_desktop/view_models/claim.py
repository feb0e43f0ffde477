"""One live attempt: a fresh sentence and, after a close call, one more."""

from collections.abc import Callable

from sayso.decision.verdict import Ranking, Verdict
from sayso.people.challenge import Challenge
from sayso_desktop.view_models.turn import Turn, of_challenge


class LiveAttempt[Judgement: (Verdict, Ranking)]:
    def __init__(self, begin: Callable[[], Challenge[Judgement]]) -> None:
        """`begin` makes the first challenge. It is called on a worker thread."""
        self.challenge: Challenge[Judgement] | None = None
        self.had_close_call = False
        self._begin: Callable[[], Challenge[Judgement]] = begin

    @property
    def undecided(self) -> bool:
        """Whether the last answer was a close call that another turn can settle."""
        return self.challenge is not None and self.challenge.can_follow_up

    def next_turn(self) -> Turn[Judgement]:
        earlier = self.challenge
        self.had_close_call = earlier is not None
        self.challenge = earlier.follow_up() if earlier else self._begin()
        return of_challenge(self.challenge)
