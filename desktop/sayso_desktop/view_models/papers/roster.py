"""The speakers whom the published systems register, with their enrolments as both papers' features."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from sayso.arrays import RATE, Samples
from sayso.audio.files import read
from sayso.errors import InputError
from sayso.hmm.phoneme_models import Utterance
from sayso.models.demo_voices import DemoVoice, demo_voices
from sayso.papers.fakotakis import vowel_frames
from sayso.papers.feature_extraction import extract
from sayso.papers.matsui_furui import PromptedSystem
from sayso.papers.segment_model import Segments
from sayso.papers.spotter import Spotter
from sayso.progress import Progress
from sayso.recognizer import Recognizer
from sayso.vault.records import Person

MOST_SPEAKERS = 40  # a class. Setting the threshold takes time in proportion to the square of their number.
MAX_SENTENCE_S = 60.0  # a trellis takes memory in proportion to the square of its length


@dataclass(frozen=True, eq=False)
class Member:
    name: str
    utterances: Sequence[Utterance]  # for Matsui and Furui: the takes whose words are known and fit
    vowels: Sequence[Segments]  # for Fakotakis et al.: the takes in which vowels were found

    @classmethod
    def of(cls, name: str, takes: Iterable[tuple[Samples, str | None]]) -> Member:
        system, utterances, vowels = PromptedSystem(), [], []
        for samples, text in takes:
            frames = extract(samples)
            with suppress(InputError):
                vowels.append(vowel_frames(frames, Spotter.shipped().locate(frames)))
            if text and len(samples) <= MAX_SENTENCE_S * RATE:
                with suppress(InputError):
                    utterances.append(system.utterance((samples, RATE), text))
        fitting = [each for each in utterances if np.isfinite(system.universal.log_likelihood(each))]
        return cls(name, fitting, vowels)


class Roster:
    """Reads the people of a vault, each once. Worker threads may share it."""

    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        self._members: dict[Person, Member] = {}

    def members(self, people: Sequence[Person], progress: Progress) -> list[Member]:
        """Those of the `people` or, with none, the demo voices."""

        def takes(person: Person, done: int) -> Iterator[tuple[Samples, str | None]]:
            for take in self._recognizer.person(person.name).takes:
                progress("Reading the enrolments", done, len(people))
                yield self._recognizer.take_samples(person.name, take.id), take.text

        known = self._members
        for done, person in enumerate(people):
            if person not in known:
                known[person] = Member.of(person.name, takes(person, done))
        return [known[person] for person in people] or _demo_members(progress)

    def keep_only(self, people: Sequence[Person]) -> None:
        self._members = {person: self._members[person] for person in people if person in self._members}


def classmates(people: Sequence[Person], claimed: Person) -> tuple[Person, ...]:
    """Everyone or, of too many, the claimed person and those who were enrolled nearest in time."""
    nearest = sorted(
        people, key=lambda each: (each != claimed, abs(each.consented_at - claimed.consented_at))
    )
    return tuple(sorted(nearest[:MOST_SPEAKERS], key=lambda each: each.name))


def registered(
    members: Sequence[Member], usable: Callable[[Member], Sequence[object]], need: str, progress: Progress
) -> tuple[Mapping[str, Member], list[str]]:
    """The members who have takes that a paper can use, by name, and notes on who left or joined.

    Both papers' thresholds need a held-out take and an impostor, so the demo voices join if fewer than two
    members have two usable takes.
    """
    chosen = {member.name: member for member in members if usable(member)}
    notes = []
    if absent := [member.name for member in members if member.name not in chosen]:
        more = f" and {len(absent) - 3} more" if absent[3:] else ""
        notes.append(f"Left out, with no take {need}: {', '.join(absent[:3])}{more}.")
    if sum(len(usable(member)) > 1 for member in chosen.values()) < 2:
        for member in _demo_members(progress):
            chosen.setdefault(name := f"{member.name} (demo)", replace(member, name=name))
        notes.append("The demo voices are registered too, as the threshold needs other speakers.")
    return chosen, notes


def _demo_members(progress: Progress) -> list[Member]:
    voices, members = demo_voices(), []
    for done, voice in enumerate(voices):
        progress("Reading the demo voices", done, len(voices))
        members.append(_demo_member(voice))
    return members


@cache
def _demo_member(voice: DemoVoice) -> Member:
    return Member.of(voice.name, ((read(path), text) for path, text in voice.enrolment))
