"""Sort the recordings offered for a person into those to keep and those to leave out, and say why."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import TypeAlias

from sayso.decision.verdict import Reason
from sayso.engine import Audio, Engine
from sayso.errors import InputError
from sayso.people.voiceprints import Voiceprints
from sayso.pipeline import Analysis
from sayso.scorers.voiceprint import Voiceprint
from sayso.text.lexicon import pronounce
from sayso.vault.names import tidy
from sayso.vault.people import NewTake, People, require_modest
from sayso.vault.records import Person
from sayso.vault.refusals import DifferentVoice

MIN_ENROLMENT_S = 10.0  # of speech

Takes: TypeAlias = Iterable[tuple[Audio, str | None]]  # each with its words, if they are known


class NoteKind(StrEnum):
    UNUSABLE = "unusable"  # left out: no speech, too noisy, clipped…
    UNKNOWN_WORDS = "unknown words"  # used without its text
    MISREAD = "misread"  # used without its text
    OTHER_VOICE = "other voice"  # left out
    ALREADY_ENROLLED = "already enrolled"  # under another name


@dataclass(frozen=True)
class Note:
    kind: NoteKind
    message: str  # whole sentences that name the file or the take's number
    take: int | None = None  # index into the takes offered
    left_out: bool = False


@dataclass(frozen=True)
class Enrolment:
    person: Person  # as now stored, earlier takes included
    takes_used: int  # of those offered
    notes: tuple[Note, ...]  # show these to the user


@dataclass(frozen=True)
class _Offer:
    index: int
    label: str
    analysis: Analysis
    text: str | None

    def note(self, kind: NoteKind, message: str, left_out: bool = False) -> Note:
        return Note(kind, f"{self.label}: {message}", self.index, left_out)


def enrol(people: People, voiceprints: Voiceprints, name: str, takes: Takes, trust_voice: bool) -> Enrolment:
    """Store a new person."""
    engine, name = voiceprints.engine, tidy(name)
    people.require_room_for([name])
    offers, voiceprint, notes = _learn(engine, takes, trust_voice)
    notes += _namesakes(voiceprints, offers)
    with people.changing():
        person = people.add(name, _to_store(offers))
        voiceprints.store(person, voiceprint)
    return Enrolment(person, len(offers), tuple(notes))


def trial_enrolment(engine: Engine, takes: Takes) -> tuple[Voiceprint, list[Note]]:
    """For measuring: the voiceprint that `enrol` would store, without a vault."""
    _, voiceprint, notes = _learn(engine, takes, trust_voice=False)
    return voiceprint, notes


def add_takes(
    people: People, voiceprints: Voiceprints, name: str, takes: Takes, trust_voice: bool
) -> Enrolment:
    """Add takes to a person. Each must be in their voice, so that a stranger's cannot hide among them."""
    person = people.named(name)
    offers, notes = _sift(voiceprints.engine, takes, 0.0, trust_voice=True)
    if not trust_voice:
        known = voiceprints.of(person)
        strange = [offer for offer in offers if not voiceprints.engine.same_voice([offer.analysis], known)]
        if len(strange) == len(offers):
            raise DifferentVoice(f"These recordings do not sound like {person.name}, so none was added.")
        message = f"It does not sound like {person.name}, and was left out."
        notes += [offer.note(NoteKind.OTHER_VOICE, message, left_out=True) for offer in strange]
        offers = _without(offers, strange)
    person = people.add_takes(person, _to_store(offers))
    voiceprints.of(person)
    return Enrolment(person, len(offers), tuple(notes))


def drop_take(people: People, voiceprints: Voiceprints, name: str, take_id: str) -> Person:
    person = people.drop_take(people.named(name), take_id, MIN_ENROLMENT_S)
    voiceprints.of(person)
    return person


def _learn(engine: Engine, takes: Takes, trust_voice: bool) -> tuple[list[_Offer], Voiceprint, list[Note]]:
    offers, notes = _sift(engine, takes, MIN_ENROLMENT_S, trust_voice)
    return offers, engine.voiceprint([(offer.analysis, offer.text) for offer in offers]), notes


def _sift(
    engine: Engine, takes: Takes, needed_s: float, trust_voice: bool
) -> tuple[list[_Offer], list[Note]]:
    """The takes fit to use, and a note on each that was left out or lost its text."""
    pairs = list(takes)
    if not pairs:
        raise InputError("Enrolment needs at least one recording.")
    if not all(map(_is_pair, pairs)):
        raise InputError("Give each take as a pair, (recording, text); the text may be None.")
    offers: list[_Offer] = []
    notes: list[Note] = []
    for index, (audio, text) in enumerate(pairs):
        require_modest(len(pairs), sum(offer.analysis.take.duration_s for offer in offers))
        label = Path(audio).name if isinstance(audio, str | os.PathLike) else f"Take {index + 1}"
        offer, note = _review(engine, index, label, audio, (text or "").strip() or None)
        offers += [offer] if offer else []
        notes += [note] if note else []
    if not offers or _speech_s(offers) < needed_s:
        problem = (
            f"Enrolment needs {needed_s:.0f} s of speech, and these takes hold {_speech_s(offers):.1f} s."
            if offers
            else "None of these recordings can be used."
        )
        raise InputError("\n".join([problem, *(note.message for note in notes if note.left_out)]))
    odd = [] if trust_voice else [offers[at] for at in engine.odd_takes([offer.analysis for offer in offers])]
    rest = _without(offers, odd)
    if _speech_s(rest) < needed_s:
        labels = ", ".join(offer.label for offer in odd)
        raise DifferentVoice(
            f"These recordings do not sound as if they are all of one person, and without {labels} "
            "there is too little speech."
        )
    message = "It sounds like another voice than the rest. It was left out."
    return rest, notes + [offer.note(NoteKind.OTHER_VOICE, message, left_out=True) for offer in odd]


def _is_pair(pair: object) -> bool:
    return isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[1], str | None)


def _review(
    engine: Engine, index: int, label: str, audio: Audio, text: str | None
) -> tuple[_Offer | None, Note | None]:
    note = None
    if text is not None:
        try:
            pronounce(text)
        except InputError as error:
            text, note = (
                None,
                Note(NoteKind.UNKNOWN_WORDS, f"{label}: {error} The take was used without its text.", index),
            )
    offer = _Offer(index, label, engine.analyse(audio, text), text)
    review = engine.review(offer.analysis, text)
    if review.problem is None:
        return offer, note
    if review.problem in (Reason.WRONG_WORDS, Reason.UNFINISHED):
        message = "The words heard do not match the text. The take was used without its text."
        return replace(offer, analysis=engine.analyse(offer.analysis), text=None), offer.note(
            NoteKind.MISREAD, message
        )
    return None, offer.note(NoteKind.UNUSABLE, f"{review.message} It was left out.", left_out=True)


def _namesakes(voiceprints: Voiceprints, offers: Sequence[_Offer]) -> list[Note]:
    longest = max(offers, key=lambda offer: offer.analysis.take.quality.speech_s)
    name = voiceprints.with_gallery(
        lambda gallery: voiceprints.engine.identify(longest.analysis, gallery).name if len(gallery) else None
    )
    if name is None:
        return []
    message = (
        f"This voice sounds like {name}, who is already enrolled. "
        "If they are one person, delete one of the two, or each will get in the other's way."
    )
    return [Note(NoteKind.ALREADY_ENROLLED, message)]


def _speech_s(offers: Iterable[_Offer]) -> float:
    return sum(offer.analysis.take.quality.speech_s for offer in offers)


def _without(offers: Iterable[_Offer], unwanted: Iterable[_Offer]) -> list[_Offer]:
    indices = {offer.index for offer in unwanted}
    return [offer for offer in offers if offer.index not in indices]


def _to_store(offers: Iterable[_Offer]) -> list[NewTake]:
    return [
        NewTake.of(offer.analysis.take.samples, offer.text, offer.analysis.take.quality) for offer in offers
    ]
