"""One claim to be somebody: a fresh sentence and, after a close call, one more."""

from sayso.decision.verdict import Verdict
from sayso.people.challenge import Challenge
from sayso.recognizer import Recognizer
from sayso_desktop.view_models.turn import Turn


class IdentityClaim:
    def __init__(self, recognizer: Recognizer, name: str) -> None:
        self.name = name
        self._recognizer = recognizer
        self._challenge: Challenge[Verdict] | None = None

    @property
    def undecided(self) -> bool:
        """Whether the last answer was a close call that another turn can settle."""
        return self._challenge is not None and self._challenge.can_follow_up

    def next_turn(self) -> Turn[Verdict]:
        earlier = self._challenge
        self._challenge = earlier.follow_up() if earlier else self._recognizer.challenge(self.name)
        return Turn(self._challenge.text, self._challenge.answer)
