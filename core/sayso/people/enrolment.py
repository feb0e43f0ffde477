"""Enrolling a person, and adding or dropping their takes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from sayso.engine import Engine
from sayso.features.mel import filter_banks
from sayso.people.sifting import Note, NoteKind, Offer, Takes, in_one_voice, speech_s, usable
from sayso.people.voiceprints import Voiceprints
from sayso.scorers.voiceprint import Voiceprint
from sayso.vault.names import tidy
from sayso.vault.people import NewTake, People
from sayso.vault.records import Person
from sayso.vault.refusals import DifferentVoice, TakesRefused

MIN_ENROLMENT_S, AMPLE_ENROLMENT_S = 4.0, 10.0  # of speech


@dataclass(frozen=True)
class Enrolment:
    person: Person  # as now stored, earlier takes included
    takes_used: int  # of those offered
    notes: tuple[Note, ...]  # show these to the user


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
    person, engine = people.named(name), voiceprints.engine
    stored = [filter_banks(people.samples(person, take_id)) for take_id in person.take_ids]
    offers, notes = usable(engine, takes, 0.0, [banks for banks in stored if len(banks)])
    if not trust_voice:
        known = voiceprints.of(person)
        own = [offer for offer in offers if engine.same_voice([offer.analysis], known)]
        if not own:
            raise DifferentVoice(f"These recordings do not sound like {person.name}, so none was added.")
        message = f"It does not sound like {person.name}, and was left out."
        notes += [
            offer.note(NoteKind.OTHER_VOICE, message, left_out=True) for offer in offers if offer not in own
        ]
        offers, mixed = in_one_voice(engine, own, 0.0)
        notes += mixed
    return Enrolment(
        _rebuilt(voiceprints, people.add_takes(person, _to_store(offers))), len(offers), tuple(notes)
    )


def drop_take(people: People, voiceprints: Voiceprints, name: str, take_id: str) -> Person:
    return _rebuilt(voiceprints, people.drop_take(people.named(name), take_id, MIN_ENROLMENT_S))


def _rebuilt(voiceprints: Voiceprints, person: Person) -> Person:
    with suppress(TakesRefused):
        voiceprints.of(person)
    return person


def _learn(engine: Engine, takes: Takes, trust_voice: bool) -> tuple[list[Offer], Voiceprint, list[Note]]:
    offers, notes = usable(engine, takes, MIN_ENROLMENT_S)
    if not trust_voice:
        offers, others = in_one_voice(engine, offers, MIN_ENROLMENT_S)
        notes += others
    if speech_s(offers) < AMPLE_ENROLMENT_S:
        message = (
            f"These takes hold only {speech_s(offers):.0f} s of speech, so this person will be turned away "
            "more often. More takes will help: about 30 s is best."
        )
        notes.append(Note(NoteKind.LITTLE_SPEECH, message))
    return offers, engine.voiceprint([(offer.analysis, offer.text) for offer in offers]), notes


def _namesakes(voiceprints: Voiceprints, offers: Sequence[Offer]) -> list[Note]:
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


def _to_store(offers: Iterable[Offer]) -> list[NewTake]:
    return [
        NewTake.of(offer.analysis.take.samples, offer.text, offer.analysis.take.quality) for offer in offers
    ]
