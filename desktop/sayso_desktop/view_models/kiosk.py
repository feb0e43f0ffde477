"""The rules of the kiosk: what a visitor sees after each event, and for how long."""

from dataclasses import replace
from datetime import UTC, datetime
from enum import Enum, auto
from functools import partial
from typing import Any

from sayso.decision import wording
from sayso.decision.verdict import Ranking, Reason, Verdict
from sayso.errors import InputError, LockedOut, SaysoError
from sayso.people.reply import AnyChallenge, Reply
from sayso.people.visit import KioskObserver, Visit
from sayso.pipeline import Analysis
from sayso.recognizer import Recognizer
from sayso.vault.names import tidy
from sayso_desktop.view_models.claim import LiveAttempt
from sayso_desktop.view_models.turn import Turn
from sayso_desktop.view_models.wording import Statement

WELCOME_S, REFUSAL_S, TYPING_S, RECHECK_S = 4.0, 10.0, 30.0, 3.0
_FEW_VOICEPRINTS = 3  # a visitor can wait for so many to be rebuilt

_INVITATION = Statement(
    "accent", "Tap to check in", "Or press Space. Then read the sentence aloud.", icon="microphone"
)
_READ = Statement("accent", "Read this aloud", "Use your usual voice.", icon="microphone")
_ONE_MORE = replace(_READ, headline="One more sentence, please", message="That was too close to call.")
_YOUR_NAME = Statement("accent", "Type your name", "", icon="people")
_PASSPHRASE = Statement("accent", "Operator passphrase", "It is needed to leave the kiosk.", icon="lock")


class _NameNeeded(SaysoError):
    pass


class Screen(Enum):
    IDLE = auto()
    SPEAKING = auto()
    RESULT = auto()
    NAME = auto()
    EXIT = auto()
    FAULT = auto()


class Kiosk:
    """`next_turn`, its turn's calls and `sign_in` may take long, and belong on a worker thread."""

    def __init__(self, recognizer: Recognizer, observer: KioskObserver | None = None) -> None:
        self._recognizer, self._observer = recognizer, observer
        self._claim: LiveAttempt[Any] | None = None
        self._typed_name: str | None = None
        self._last_name: str | None = None
        self._accepted: str | None = None
        self._notice = ""  # of the tries left after the last answer
        self._last_fault = ""
        recognizer.operator.faces_visitors = True
        recognizer.operator.sign_out()
        self.clear()

    @property
    def can_begin(self) -> bool:
        return self.screen in (Screen.IDLE, Screen.RESULT, Screen.FAULT)

    @property
    def offers_name(self) -> bool:
        return self.screen == Screen.RESULT and self.statement.tone != "good"

    def clear(self) -> None:
        """Forget the visitor."""
        self._claim = self._typed_name = self._last_name = None
        self._show(Screen.IDLE, _INVITATION)

    def begin(self) -> None:
        """A tap or Space. A typed name holds on only after a take that could not be judged."""
        self._last_name = self._typed_name
        if self._typed_name is None:
            self._claim, statement = LiveAttempt(self._recognizer.challenge_anyone), _READ
        else:
            self._claim = LiveAttempt(partial(self._recognizer.challenge_visitor, self._typed_name))
            statement = replace(_READ, message=f"As {self._typed_name}, in your usual voice.")
        self._show(Screen.SPEAKING, statement)

    def try_again(self) -> None:
        """The same visitor once more, under the name that they typed, if any."""
        self._typed_name = self._last_name
        self.begin()

    def ask_name(self, why: str = "") -> None:
        self._typed_name = None
        self._show(Screen.NAME, replace(_YOUR_NAME, message=why or "Then read a new sentence."), TYPING_S)

    def begin_as(self, name: str) -> None:
        try:
            self._typed_name = tidy(name)
        except InputError as error:
            self.ask_name(str(error))
        else:
            self.begin()

    def next_turn(self) -> Turn[Verdict | Ranking]:
        claim, claimed = self._claim, self._typed_name
        assert claim is not None
        if claimed is None and self._recognizer.outdated() > _FEW_VOICEPRINTS:
            raise _NameNeeded("After an upgrade, identifying would wait for everyone's voiceprint.")
        turn = claim.next_turn()
        assert claim.challenge is not None
        return replace(turn, judge=partial(self._judge, claim.challenge, claimed))

    def listening(self, sentence: str) -> None:
        self._last_fault = ""
        if self._observer:
            self._observer.prompt(sentence)

    def judged(self, result: Verdict | Ranking) -> None:
        """If the screen is still SPEAKING afterwards, another turn is due."""
        assert self._claim is not None
        if self._claim.undecided:
            self._show(Screen.SPEAKING, _ONE_MORE)
        elif result:
            self._end(Statement("good", f"Welcome, {self._accepted}", "You are checked in."), WELCOME_S)
        elif result.outcome == "retry":
            statement = Statement("warning", "Please try again", result.message, _retry_advice(result))
            self._end(replace(statement, advice=self._notice or statement.advice), REFUSAL_S, result.reason)
        else:
            self._end(self._rejection(result), REFUSAL_S)

    def failed(self, error: BaseException) -> None:
        """A turn ended without a verdict."""
        if isinstance(error, LockedOut | _NameNeeded) and self._typed_name is None:
            self.ask_name("Sayso cannot go by voice alone just now.")
        elif isinstance(error, LockedOut):
            self._end(Statement("bad", "Locked", str(error), icon="lock"), REFUSAL_S)
        elif isinstance(error, InputError):
            self._end(Statement("warning", "Please try again", str(error)), REFUSAL_S)
        else:
            if self._observer and str(error) != self._last_fault:
                self._observer.fault(str(error))
            self._last_fault, self._typed_name = str(error), None
            statement = Statement("warning", "Out of order", "This clears by itself once mended.", str(error))
            self._show(Screen.FAULT, statement, RECHECK_S)

    def ask_passphrase(self, refusal: str = "") -> None:
        self._typed_name = None
        statement = replace(_PASSPHRASE, tone="bad", message=refusal) if refusal else _PASSPHRASE
        self._show(Screen.EXIT, statement, TYPING_S)

    def sign_in(self, passphrase: str) -> None:
        """Returns only if the kiosk may be left."""
        if self._recognizer.operator.has_passphrase:  # the operator may have removed it meanwhile
            self._recognizer.operator.sign_in(passphrase)

    def _judge(self, challenge: AnyChallenge, claimed: str | None, analysis: Analysis) -> Verdict | Ranking:
        """The verdict is passed on from here, so that it is not lost if the screen has moved on."""
        result = challenge.answer(analysis)
        name = self._accepted = Reply(challenge, result).name if result else None
        if self._observer:
            now = datetime.now(UTC)
            self._observer.verdict(
                Visit(challenge.id, now, name, claimed, result.outcome, result.reason, result.message)
            )
        self._notice = challenge.standing.notice if claimed else ""
        return result

    def _rejection(self, result: Verdict | Ranking) -> Statement:
        """Every fault of the voice reads the same, as the finer reasons show that a name is enrolled."""
        if result.reason == Reason.WRONG_WORDS:
            return Statement("bad", "Wrong words", result.message, self._notice)
        if self._typed_name is None:
            return Statement("bad", "Not recognised", "Try again, or type your name.")
        return Statement("bad", "Not recognised", wording.message(Reason.WRONG_VOICE), self._notice)

    def _end(self, statement: Statement, shown_s: float, retry: Reason | None = None) -> None:
        if retry in (None, Reason.NO_SPEECH):  # after silence, the visitor has most likely gone
            self._typed_name = None
        self._show(Screen.RESULT, statement, shown_s)

    def _show(self, screen: Screen, statement: Statement, shown_s: float | None = None) -> None:
        """After `shown_s` without a touch, a fault is checked again and any other screen is cleared."""
        self.screen, self.statement, self.shown_s = screen, statement, shown_s


def _retry_advice(result: Verdict | Ranking) -> str:
    """A visitor can choose no microphone."""
    return "" if result.reason == Reason.NO_SPEECH else wording.advice(result.reason)
