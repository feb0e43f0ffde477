"""The one face of Sayso that the window, the command line and scripts use."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Self

from sayso.acoustic.evidence import Segment
from sayso.acoustic.take import Take
from sayso.arrays import Samples
from sayso.decision.verdict import FALSE_ACCEPTS, Level, Outcome, Ranking, Review, Verdict
from sayso.engine import Audio, Engine
from sayso.errors import InputError
from sayso.live.listener import Listener
from sayso.models import voice_model
from sayso.people import enrolment, transfer
from sayso.people.challenge import Challenge, Result
from sayso.people.enrolment import Enrolment, Takes
from sayso.people.voiceprints import Voiceprints
from sayso.pipeline import Analysis
from sayso.progress import Steps
from sayso.scorers.voiceprint import Gallery
from sayso.system import settings
from sayso.text.lexicon import phonemes_in
from sayso.vault.database import Database
from sayso.vault.history import History
from sayso.vault.locks import Locks
from sayso.vault.operator import Operator
from sayso.vault.people import People
from sayso.vault.policy import change_policy, checked_level, read_policy
from sayso.vault.records import Attempt, Imported, Person, Profile
from sayso.vault.schema import ANYONE


class Recognizer:
    """A vault of people and the engine that judges them. Threads may share one; processes may share a vault.

    Methods marked "Guarded" raise PassphraseNeeded if the vault has an operator passphrase and
    `operator.sign_in` has not been called.
    """

    def __init__(
        self,
        vault_path: str | os.PathLike[str] | None = None,
        *,
        level: Level | None = None,
        engine: Engine | None = None,
    ) -> None:
        """Open the vault, or make it. `level` overrides the vault's own for this recognizer alone."""
        self._level = None if level is None else checked_level(level)
        engine = engine or installed_engine()
        self._database = self._open(vault_path)
        self._people = People(self._database)
        self._history = History(self._people)
        self._locks = Locks(self._database)
        self._voiceprints = Voiceprints(self._people, engine)
        self.operator = Operator(self._database)
        self._history.prune()

    @staticmethod
    def throwaway(*, level: Level | None = None, engine: Engine | None = None) -> "Recognizer":
        """A recognizer whose vault and key live in memory alone, and leave nothing behind."""
        return _Throwaway(level=level, engine=engine)

    def _open(self, path: str | os.PathLike[str] | None) -> Database:
        return Database(settings.vault_path() if path is None else Path(path).expanduser())

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def vault_path(self) -> Path | None:
        """None for a throwaway vault."""
        return self._database.path

    @property
    def key_place(self) -> str:
        """Where the vault's key is kept, in words."""
        return self._database.key_place

    def sibling(self) -> "Recognizer":
        """A throwaway recognizer with the same models and thresholds."""
        return self.throwaway(engine=self.engine)

    # Hearing, for which nobody need be enrolled

    @property
    def voice_model(self) -> Path | None:
        """The file of the neural voice model in use, if any."""
        return self.engine.voice_model

    def warm_up(self) -> None:
        """Load the models now, so that the first verdict does not wait for them."""
        self.engine.warm_up()

    def listen(self, text: str | None = None) -> Listener:
        return self.engine.listen(text)

    def hear(self, audio: Audio) -> Take:
        return self.engine.take_of(audio)

    def analyse(self, audio: Audio, text: str | None = None) -> Analysis:
        """Do the slow work on a recording once, for any number of claims."""
        return self.engine.analyse(audio, text)

    def review(self, audio: Audio, text: str | None) -> Review:
        """Is this take fit to enrol?"""
        return self.engine.review(audio, text)

    def odd_takes(self, takes: Sequence[Audio]) -> list[int]:
        """The indices of takes that sound like another voice than the rest."""
        return self.engine.odd_takes(takes)

    def spot_vowels(self, blocks: Iterable[Samples]) -> Iterator[Segment]:
        """The vowels in a stream of any length, in constant memory."""
        return self.engine.spot_vowels(blocks)

    # Judging

    def verify(self, name: str, audio: Audio, text: str) -> Verdict:
        """Did `name` say `text`? Goes into the history, but neither counts toward a lock nor clears one."""
        person, text = self._people.named(name), _required(text)
        return self._verify(person, audio, text, None, live=False)

    def identify(self, audio: Audio, text: str | None = None) -> Ranking:
        """Who is speaking? With `text`, the words must be right too. Goes into the history."""
        text = None if text is None else _required(text)
        return self._identify(audio, text, None, live=False)

    def challenge(self, name: str) -> Challenge[Verdict]:
        """A fresh sentence for `name` to say. Raises LockedOut."""
        person = self._people.named(name)
        return self._challenge(partial(self._verify, person, live=True), person.id)

    def challenge_anyone(self) -> Challenge[Ranking]:
        """A fresh sentence whose speaker will be identified. These attempts share one lock."""
        return self._challenge(partial(self._identify, live=True), ANYONE)

    def score(self, name: str, audio: Audio, text: str) -> Verdict:
        """For measuring: `verify` as if `name` alone were enrolled, with nothing written to the history."""
        voiceprint = self._voiceprints.of(self._people.named(name))
        return self.engine.verify(audio, _required(text), voiceprint, self.level)

    def rank(self, audio: Audio) -> Ranking:
        """For a moving plot: `identify` on a take in progress, with nothing written to the history."""
        return self._rank(audio, None, self.level)[0]

    def trace(self, name: str, audio: Audio) -> list[tuple[float, float]]:
        """Evidence over time, as (seconds, voice score so far). Slower than the verdict itself."""
        return self.engine.trace(audio, self._voiceprints.of(self._people.named(name)))

    # People

    def enroll(
        self,
        name: str,
        takes: Takes,
        *,
        consent: bool = False,
        add: bool = False,
        trust_voice: bool = False,
    ) -> Enrolment:
        """Enrol a new person from (recording, text) pairs, or with `add` give an enrolled one more. Guarded.

        Raises NameTaken, and DifferentVoice. `trust_voice` says that the user has confirmed that every
        take is this person's. Show the result's notes.
        """
        self.operator.require("Enrolling")
        if add:
            return enrolment.add_takes(self._people, self._voiceprints, name, takes, trust_voice)
        if consent is not True:
            raise InputError("A voiceprint is biometric data: enrolling needs the person's consent.")
        return enrolment.enrol(self._people, self._voiceprints, name, takes, trust_voice)

    def people(self) -> list[Person]:
        """Everyone, in order of name."""
        return self._people.all()

    def find(self, name: str) -> Person | None:
        """Whoever has this name, in any case or Unicode form. Raises InputError if it cannot be a name."""
        return self._people.find(name)

    def person(self, name: str) -> Profile:
        person = self._people.named(name)
        takes, lock = self._people.takes(person), self._locks.read(person.id)
        phonemes = phonemes_in([take.text for take in takes if take.text])
        return Profile(person, takes, phonemes, lock.failures, lock.wait_s)

    def take_samples(self, name: str, take_id: str) -> Samples:
        """The sound of an enrolment take. Guarded."""
        self.operator.require("Hearing a person's recordings")
        return self._people.samples(self._people.named(name), take_id)

    def drop_take(self, name: str, take_id: str) -> Person:
        """Erase one take, if enough speech remains, and rebuild the voiceprint. Guarded."""
        self.operator.require("Dropping a take")
        return enrolment.drop_take(self._people, self._voiceprints, name, take_id)

    def rename(self, name: str, new_name: str) -> Person:
        """Guarded. Raises NameTaken."""
        self.operator.require("Renaming")
        return self._people.rename(name, new_name)

    def delete(self, name: str) -> None:
        """Erase a person with their takes, voiceprints and history. Guarded."""
        self.operator.require("Deleting")
        self._people.delete(name)

    def unlock(self, name: str | None) -> None:
        """End the lockout of a person, or with None that of `challenge_anyone`. Guarded."""
        self.operator.require("Unlocking")
        self._locks.clear(ANYONE if name is None else self._people.named(name).id)

    def export_people(
        self,
        path: str | os.PathLike[str],
        passphrase: str,
        names: Sequence[str] | None = None,
        *,
        overwrite: bool = False,
        progress: Steps | None = None,
    ) -> list[str]:
        """Write the named people, or everyone, to a file under a passphrase; return their names. Guarded."""
        self.operator.require("Exporting")
        return transfer.export_people(self._people, Path(path), passphrase, names, overwrite, progress)

    def import_people(
        self,
        path: str | os.PathLike[str],
        passphrase: str,
        *,
        existing: transfer.Existing = "refuse",
        progress: Steps | None = None,
    ) -> Imported:
        """Read an export file. Names in use are refused (NameTaken), or "skip"ped, or "replace"d. Guarded."""
        self.operator.require("Importing")
        return transfer.import_people(
            self._people, self._voiceprints, Path(path), passphrase, existing, progress
        )

    # History

    def history(
        self,
        name: str | None = None,
        *,
        outcome: Outcome | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
        limit: int | None = None,
    ) -> list[Attempt]:
        """Attempts, newest first. `sayso.vault.history.to_csv` turns them into a table."""
        return self._history.read(
            None if name is None else self._people.named(name), outcome, since, until, limit
        )

    @property
    def history_days(self) -> int:
        return read_policy(self._database).history_days

    def set_history_days(self, days: int) -> None:
        """Keep attempts this long (0 to 36,500; 0 keeps none), and erase older ones now. Guarded."""
        self.operator.require("Changing how long the history is kept")
        self._history.keep_for(days)

    # Level and models

    @property
    def level(self) -> Level:
        """The level in force. An override below the vault's own is guarded."""
        saved = read_policy(self._database).level
        if self._level is not None:
            self._guard_lowering(saved, self._level)
        return self._level or saved

    def set_level(self, level: Level) -> None:
        """Save the level in the vault, for every program that uses it. Guarded when lowering."""
        self._guard_lowering(read_policy(self._database).level, checked_level(level))
        change_policy(self._database, level=level)
        self._level = None

    @property
    def engine(self) -> Engine:
        return self._voiceprints.engine

    def reload(self) -> None:
        """Take up a neural model or a calibration that has been installed or removed. Then `refresh`."""
        self._voiceprints = Voiceprints(self._people, installed_engine())

    def outdated(self) -> int:
        """How many people lack a voiceprint from the present models."""
        return len(self._voiceprints.missing())

    def refresh(self, progress: Steps | None = None, cancelled: Callable[[], bool] | None = None) -> None:
        """Rebuild those voiceprints, about a second each. Otherwise the next verdict waits for them."""
        self._voiceprints.refresh(progress, cancelled)

    def _guard_lowering(self, saved: Level, wanted: Level) -> None:
        if FALSE_ACCEPTS[wanted] > FALSE_ACCEPTS[saved]:
            self.operator.require("Lowering the level")

    def _challenge(
        self, judge: Callable[[Audio, str, Result | None], Result], subject: str
    ) -> Challenge[Result]:
        # What would stop the verdict stops the prompt instead, so that it costs nobody a failed attempt.
        _ = self.level, self._voiceprints.with_gallery(_not_empty)
        return Challenge(self.engine, judge, self._locks, subject)

    def _verify(self, person: Person, take: Audio, text: str, earlier: Verdict | None, live: bool) -> Verdict:
        voiceprints, level = self._voiceprints, self.level

        def judge(gallery: Gallery) -> Verdict:
            now = self._people.again(person)  # a challenge may have outlived a renaming or a deletion
            others = gallery.without(now.name)
            return voiceprints.engine.verify(take, text, voiceprints.of(now), level, others, earlier)

        verdict = voiceprints.with_gallery(judge)
        self._history.add(person, verdict, text, level, live)
        return verdict

    def _rank(self, take: Audio, text: str | None, level: Level) -> tuple[Ranking, Person | None]:
        voiceprints = self._voiceprints

        def judge(gallery: Gallery) -> tuple[Ranking, Person | None]:
            ranking = voiceprints.engine.identify(take, _not_empty(gallery), level, text)
            return ranking, None if ranking.name is None else self._people.named(ranking.name)

        return voiceprints.with_gallery(judge)

    def _identify(self, take: Audio, text: str | None, _earlier: Ranking | None, live: bool) -> Ranking:
        level = self.level
        ranking, person = self._rank(take, text, level)
        if live and person:
            self._locks.read(person.id).require_open()  # or this would be a way around their lock
        self._history.add(person, ranking, text, level, live)
        return ranking


class _Throwaway(Recognizer):
    def _open(self, path: str | os.PathLike[str] | None) -> Database:
        return Database(None)


def _not_empty(gallery: Gallery) -> Gallery:
    if not len(gallery):
        raise InputError("Nobody is enrolled yet.")
    return gallery


def _required(text: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"The text that was to be said must be a string, not {type(text).__name__}.")
    return text


def installed_engine() -> Engine:
    """An engine with the neural model and the calibration that this user has installed, if any."""
    return Engine(voice_model.current())
