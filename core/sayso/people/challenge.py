"""A live attempt: a fresh sentence that can be answered once, soon, and counts toward a lockout.

Its row in the history is written with the sentence, as "no answer", and again at each step, so it tells how
far the attempt came whatever becomes of the program.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from typing import Any, cast

from sayso.acoustic.evidence import Quality
from sayso.decision.verdict import FALSE_ACCEPTS, Gaussian, Level, Ranking, Reason, Score, Verdict
from sayso.engine import Audio
from sayso.errors import InputError, LockedOut, SaysoError
from sayso.people.judge import Judge
from sayso.text import prompts
from sayso.vault import shown
from sayso.vault.history import History, Occasion, new_attempt_id
from sayso.vault.levels import Levels
from sayso.vault.locks import Locks
from sayso.vault.people import People
from sayso.vault.records import Lapse, Person, Standing
from sayso.vault.refusals import TakesRefused
from sayso.vault.schema import ANYONE
from sayso.vault.tickets import LIFETIME_S, Ticket, Tickets

__all__ = ["LIFETIME_S", "MAX_PURPOSE", "Challenge", "Challenges", "PromptExpired"]

MAX_PURPOSE = 500  # characters
_OWN_FAULTS = (Reason.LOST_SOUND, Reason.ENROL_AGAIN)


class PromptExpired(InputError):
    """The answer came too late. Nothing was judged or counted; ask for a new challenge."""


class Challenge[Result: (Verdict, Ranking)]:
    """Show `text`, record, and `answer`. `Recognizer.challenge` and its like make these."""

    def __init__(self, challenges: Challenges, ticket: Ticket) -> None:
        self._challenges, self._ticket = challenges, ticket
        self._close_call = ticket if ticket.close_call else None

    @property
    def id(self) -> str:
        """For `Recognizer.resume_challenge`. It is also the attempt's id."""
        return self._ticket.id

    @property
    def text(self) -> str:
        return self._ticket.text

    @property
    def name(self) -> str | None:
        """Who is to answer; None for anyone, or for a name that is not enrolled."""
        person = self._challenges.person_of(self._ticket.subject)
        return person.name if person else None

    @property
    def expires_in_s(self) -> float:
        return (self._close_call or self._ticket).expires_in_s

    @property
    def standing(self) -> Standing:
        return self._challenges.locks.standing(self._ticket.subject)

    @property
    def can_follow_up(self) -> bool:
        """Whether the answer was a close call that one more sentence can settle."""
        return self._close_call is not None

    def answer(self, audio: Audio) -> Result:
        """Judge the recording. Raises PromptExpired, LockedOut, or InputError on a second call."""
        result, self._close_call = self._challenges.answer(self._ticket, audio)
        return cast("Result", result)

    def give_up(self, fault: bool = False) -> None:
        """No answer will come; `fault` blames the microphone. Counts no failure; harmless after an answer."""
        self._challenges.give_up(self._ticket, fault)

    def follow_up(self) -> Challenge[Result]:
        """After a close call: one more sentence, whose evidence is added within the same counted attempt."""
        close_call, self._close_call = self._close_call, None
        return self._challenges.follow_up(close_call)


class Challenges:
    """The rules of live attempts. Each step is one transaction, so any process may take the next."""

    def __init__(self, people: People, judge: Judge, levels: Levels) -> None:
        self._people, self._judge, self._levels, self._database = people, judge, levels, people.database
        self._history, self._tickets = History(people), Tickets(people.database)
        self.locks = Locks(people.database)

    def person_of(self, subject: str) -> Person | None:
        return self._people.with_id(subject)

    def require_unlocked(self, subject: str, purpose: str | None) -> None:
        with self._asking(subject, purpose):
            self.locks.read(subject).require_prompt()

    def issue(self, subject: str, purpose: str | None, from_visitor: bool = False) -> Challenge[Any]:
        with self._asking(subject, purpose) as level:
            self.locks.read(subject).require_prompt()
            self._prepare(subject)
            with self._database.writing("synced"):
                self.locks.count_prompt(subject)
                return self._open(subject, level, purpose, from_visitor, None)

    def resume(self, challenge_id: str) -> Challenge[Any]:
        well_formed = isinstance(challenge_id, str) and challenge_id.isascii()
        ticket = self._tickets.find(challenge_id) if well_formed else None
        if ticket is None:
            raise InputError("There is no such challenge: it may have been answered, or have expired.")
        _require_fresh(ticket)
        return Challenge(self, ticket)

    def follow_up(self, close_call: Ticket | None) -> Challenge[Any]:
        if close_call:
            _require_fresh(close_call)
        with self._database.writing("log"):
            ticket = close_call and self._tickets.find(close_call.id)
            if ticket is None:
                raise InputError("Only a close call can be followed up, and only once.")
            self._tickets.remove(ticket.id)
            return self._open(
                ticket.subject, ticket.level, ticket.purpose, ticket.from_visitor, ticket.close_call
            )

    def give_up(self, ticket: Ticket, fault: bool) -> None:
        with self._database.writing("log"):
            if self._claim(ticket):
                self._record(ticket, Lapse.FAULT if fault else Lapse.NO_ANSWER)
                if fault and ticket.earlier is None:
                    self.locks.refund_prompt(ticket.subject)

    def answer(self, ticket: Ticket, audio: Audio) -> tuple[Verdict | Ranking, Ticket | None]:
        """The result, and for a close call the ticket to follow it up with."""
        _require_fresh(ticket)
        ticket = replace(
            ticket, level=min(ticket.level, self._levels.in_force, key=FALSE_ACCEPTS.__getitem__)
        )
        self._begin(ticket)
        try:
            result, person = self._judged(ticket, audio)
            return self._settle(ticket, replace(result, attempt_id=ticket.id), person)
        except LockedOut:
            raise
        except Exception as error:
            with suppress(SaysoError), self._database.writing("log"):  # the first fault is the one to report
                unreadable = isinstance(error, InputError)
                self._refund(ticket, own_fault=not unreadable)
                self._record(ticket, Lapse.UNREADABLE if unreadable else Lapse.FAULT)
            raise

    @contextmanager
    def _asking(self, subject: str, purpose: str | None) -> Iterator[Level]:
        """Check a request for a sentence, and write it in the history if a lock refuses it."""
        if purpose is not None and not (isinstance(purpose, str) and len(purpose) <= MAX_PURPOSE):
            raise InputError(f"The reason for asking must be text of at most {MAX_PURPOSE} characters.")
        level = self._levels.in_force
        try:
            yield level
        except LockedOut:
            occasion = _occasion(subject, None, level, purpose, new_attempt_id())
            self._history.add(self.person_of(subject), Lapse.LOCKED_OUT, occasion)
            raise

    def _prepare(self, subject: str) -> None:
        """What would stop or delay the verdict does so before the prompt instead."""
        voiceprints = self._judge.voiceprints()
        _ = voiceprints.engine, voiceprints.ready()
        if subject == ANYONE:
            self._judge.require_everyone()
        else:
            with suppress(TakesRefused):  # the verdict will say so
                voiceprints.of(self.person_of(subject) or self._judge.decoy(subject))

    def _open(
        self,
        subject: str,
        level: Level,
        purpose: str | None,
        from_visitor: bool,
        earlier: dict[str, Any] | None,
    ) -> Challenge[Any]:
        text = prompts.draw(shown=shown.read(self._database, subject))
        ticket = Ticket(new_attempt_id(), subject, text, level, purpose, from_visitor, earlier)
        shown.remember(self._database, subject, [text])
        self._tickets.put(ticket)
        self._record(ticket, Lapse.NO_ANSWER)
        return Challenge(self, ticket)

    def _claim(self, ticket: Ticket) -> bool:
        """Use up the sentence, and say whether it was still unanswered."""
        stored = self._tickets.find(ticket.id)
        if stored is None or stored.close_call:
            return False
        self._tickets.remove(ticket.id)
        return True

    def _begin(self, ticket: Ticket) -> None:
        """Count the attempt as failed before it is judged, so that a kill does not undo it."""
        with self._database.writing("synced"):
            self.locks.read(ticket.subject)  # says so if the person has been deleted
            if not self._claim(ticket):
                raise InputError("This sentence has been used already. Ask for a new one.")
            try:
                if ticket.earlier is None:
                    self.locks.charge(ticket.subject)
            except LockedOut as error:
                refusal = error
                self._record(ticket, Lapse.LOCKED_OUT)
            else:
                self._record(ticket, Lapse.INTERRUPTED)
                return
        raise refusal

    def _judged(self, ticket: Ticket, audio: Audio) -> tuple[Verdict | Ranking, Person | None]:
        if person := self.person_of(ticket.subject):
            earlier = _verdict_of(ticket.earlier) if ticket.earlier else None
            return self._judge.verify(person, audio, ticket.text, ticket.level, earlier), person
        if ticket.subject != ANYONE:
            return self._judge.verify_unknown(ticket.subject, audio, ticket.text, ticket.level), None
        ranking, person = self._judge.identify(audio, ticket.text, ticket.level)
        if ranking.candidates and (speaker := self._people.find(ranking.candidates[0].name)):
            shown.remember(self._database, speaker.id, [ticket.text])
        try:
            if person:
                self.locks.read(person.id).require_open()  # or this would be a way around their lock
        except LockedOut:
            self._record(ticket, Lapse.LOCKED_OUT, person)
            raise
        return ranking, person

    def _settle(
        self, ticket: Ticket, result: Verdict | Ranking, person: Person | None
    ) -> tuple[Verdict | Ranking, Ticket | None]:
        close_call = None
        with self._database.writing("log"):
            if result:
                for subject in (ticket.subject, ANYONE) if ticket.from_visitor else (ticket.subject,):
                    self.locks.clear(subject)
            elif _unscored(result):
                self._refund(ticket, own_fault=result.reason in _OWN_FAULTS)
            elif (
                ticket.earlier is None and isinstance(result, Verdict) and result.reason == Reason.CLOSE_CALL
            ):
                close_call = ticket.after_close_call(_evidence_of(result))
                self._tickets.put(close_call)
            self._record(ticket, result, person)
        return result, close_call

    def _refund(self, ticket: Ticket, own_fault: bool) -> None:
        if ticket.earlier is None:
            self.locks.refund(ticket.subject)
            if own_fault:
                self.locks.refund_prompt(ticket.subject)

    def _record(
        self, ticket: Ticket, result: Verdict | Ranking | Lapse, person: Person | None = None
    ) -> None:
        occasion = _occasion(ticket.subject, ticket.text, ticket.level, ticket.purpose, ticket.id)
        self._history.add(person or self.person_of(ticket.subject), result, occasion)


def _occasion(subject: str, text: str | None, level: Level, purpose: str | None, attempt_id: str) -> Occasion:
    return Occasion(
        "identify" if subject == ANYONE else "verify", "challenge", text, level, purpose, attempt_id
    )


def _require_fresh(ticket: Ticket) -> None:
    if not ticket.expires_in_s:
        raise PromptExpired(f"The sentence expired after {LIFETIME_S:.0f} seconds. Ask for a new one.")


def _unscored(result: Verdict | Ranking) -> bool:
    """Only an answer that had no chance of acceptance is free, or a little noise would buy more tries."""
    if isinstance(result, Verdict):
        voices = [result.voice.value] if result.voice else []
    else:
        voices = [candidate.score for candidate in result.candidates]
    broken = not all(map(math.isfinite, [*voices, result.words.value if result.words else 0]))
    return broken or (result.outcome == "retry" and not voices)


def _evidence_of(close_call: Verdict) -> dict[str, Any]:
    return {"voice": close_call.voice and asdict(close_call.voice), "quality": asdict(close_call.quality)}


def _verdict_of(evidence: dict[str, Any]) -> Verdict:
    """As much of a close call as the next verdict reads."""
    voice = evidence["voice"]
    score = Score(**voice | {kind: Gaussian(**voice[kind]) for kind in ("target", "nontarget")})
    return Verdict("retry", Reason.CLOSE_CALL, "", "", Quality(**evidence["quality"]), score)
