"""How asking for a sentence ended, in the terminal or in the dialog."""

from dataclasses import dataclass

from sayso.decision.verdict import Ranking, Verdict
from sayso.people.challenge import Challenge

type AnyChallenge = Challenge[Verdict] | Challenge[Ranking]

NO_ANSWER = "No answer came in time, or the dialog was closed."
MODEL_HINT = "Close calls are rarer with the neural voice model: run `sayso model download`."


@dataclass(frozen=True)
class Reply:
    challenge: AnyChallenge  # the last one
    result: Verdict | Ranking | None = None  # None if it went unanswered
    had_close_call: bool = False

    @property
    def name(self) -> str | None:
        """Who was claimed, or who was identified."""
        return self.result.name if isinstance(self.result, Ranking) else self.challenge.name
