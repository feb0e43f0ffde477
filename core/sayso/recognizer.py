"""The one face of Sayso that the window, the command line and scripts use."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from typing import Any, Self

from sayso.acoustic.evidence import Segment
from sayso.acoustic.take import Take
from sayso.arrays import Samples
from sayso.decision.site import SiteCalibration
from sayso.decision.verdict import Level, Outcome, Ranking, Review, Verdict
from sayso.engine import Audio, Engine
from sayso.errors import InputError, SystemFault
from sayso.live.listener import Listener
from sayso.models import voice_model
from sayso.people import enrolment, site, transfer
from sayso.people.challenge import Challenge, Challenges
from sayso.people.enrolment import Enrolment
from sayso.people.judge import Judge
from sayso.people.sifting import Takes
from sayso.people.voiceprints import Voiceprints
from sayso.pipeline import Analysis
from sayso.progress import Steps
from sayso.system import settings
from sayso.system.paths import user_path
from sayso.text.lexicon import phonemes_in
from sayso.vault import keys, shown
from sayso.vault.database import Database
from sayso.vault.history import History, Occasion
from sayso.vault.levels import Levels, checked_level
from sayso.vault.locks import Locks
from sayso.vault.migration import migrate
from sayso.vault.operator import Operator
from sayso.vault.people import People
from sayso.vault.policy import read_policy
from sayso.vault.records import Attempt, Attendance, Imported, Person, Profile, RosterEntry, Standing
from sayso.vault.schema import ANYONE


class Recognizer:
    """A vault of people and the engine that judges them. Threads may share one; processes may share a vault.

    Methods marked "Guarded" raise PassphraseNeeded if the vault has an operator passphrase and
    `operator.sign_in` has not been called. Those marked "Not for visitors" do so only where
    `operator.faces_visitors` is set.
    """

    def __init__(
        self,
        vault_path: str | os.PathLike[str] | None = None,
        *,
        level: Level | None = None,
        engine: Engine | None = None,
        keyring_wait_s: float = keys.PATIENCE_S,
    ) -> None:
        """Open the vault, or make it. `level` overrides the vault's own for this recognizer alone."""
        level = None if level is None else checked_level(level)
        engine = engine or self._installed()
        self._database = self._open(vault_path, keyring_wait_s)
        self._people = People(self._database)
        self._history = History(self._people)
        self._locks = Locks(self._database)
        self._voiceprints = Voiceprints(self._people, engine)
        self.operator = Operator(self._database)
        self._levels = Levels(self._database, self.operator, level)
        self._judge = Judge(self._people, lambda: self._voiceprints)
        self._challenges = Challenges(self._people, self._judge, self._levels)

    @staticmethod
    def throwaway(*, level: Level | None = None, engine: Engine | None = None) -> Recognizer:
        """A recognizer whose vault and key live in memory alone, and leave nothing behind."""
        return _Throwaway(level=level, engine=engine)

    def _open(self, path: str | os.PathLike[str] | None, keyring_wait_s: float) -> Database:
        database = Database(settings.vault_path() if path is None else user_path(path), keyring_wait_s)
        with ExitStack() as on_failure:
            on_failure.callback(database.close)
            migrate(database)
            on_failure.pop_all()
        return database

    def _installed(self) -> Engine:
        return Engine(voice_model.current())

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

    def save_key(self) -> Path:
        """Copy the key from the keyring to an owner-only file, for SSH and cron. Guarded."""
        self.operator.require("Saving the key")
        return self._database.save_key()

    def sibling(self) -> Recognizer:
        """A throwaway recognizer with the same models and thresholds."""
        return self.throwaway(engine=self.engine)

    # Hearing, for which nobody need be enrolled

    @property
    def voice_model(self) -> Path | None:
        """The file of the neural voice model in use, if any."""
        return self._voiceprints.models.voice_model

    def warm_up(self) -> None:
        """Load the models now, so that the first verdict does not wait for them."""
        self._voiceprints.models.warm_up()

    def listen(self, text: str | None = None) -> Listener:
        return self._voiceprints.models.listen(text)

    def hear(self, audio: Audio) -> Take:
        return self._voiceprints.models.take_of(audio)

    def analyse(self, audio: Audio, text: str | None = None) -> Analysis:
        """Do the slow work on a recording once, for any number of claims."""
        return self._voiceprints.models.analyse(audio, text)

    def review(self, audio: Audio, text: str | None) -> Review:
        """Is this take fit to enrol?"""
        return self.engine.review(audio, text)

    def odd_takes(self, takes: Sequence[Audio]) -> list[int]:
        """The indices of takes that sound like another voice than the rest."""
        return self.engine.odd_takes(takes)

    def align(self, audio: Audio, text: str) -> tuple[list[Segment], list[Segment]]:
        """Where the text's words and phonemes lie."""
        return self._voiceprints.models.align(audio, text)

    def spot_vowels(self, blocks: Iterable[Samples]) -> Iterator[Segment]:
        """The vowels in a stream of any length, in constant memory."""
        return self._voiceprints.models.spot_vowels(blocks)

    # Judging

    def verify(self, name: str, audio: Audio, text: str) -> Verdict:
        """Did `name` say `text`? Goes into the history, but has no say in a lock. Not for visitors."""
        self.operator.require_in_public("Judging a recording")
        person, occasion = self._people.named(name), Occasion("verify", "file", _required(text), self.level)
        verdict = self._judge.verify(person, audio, text, occasion.level)
        self._history.add(person, verdict, occasion)
        return replace(verdict, attempt_id=occasion.id)

    def identify(self, audio: Audio, text: str | None = None, *, free_speech: bool = False) -> Ranking:
        """Who is speaking? With `text`, the words must be right too. Not for visitors.

        It goes into the history as a file, or with `free_speech` as unprompted speech at the microphone.
        """
        self.operator.require_in_public("Identifying without a prompt")
        text = None if text is None else _required(text)
        occasion = Occasion("identify", "free speech" if free_speech else "file", text, self.level)
        ranking, person = self._judge.identify(audio, text, occasion.level)
        self._history.add(person, ranking, occasion)
        return replace(ranking, attempt_id=occasion.id)

    def score(self, name: str, audio: Audio, text: str) -> Verdict:
        """For measuring: `verify` as if `name` alone were enrolled, with no history. Not for visitors."""
        self.operator.require_in_public("Seeing scores")
        voiceprint = self._voiceprints.of(self._people.named(name))
        return self.engine.verify(audio, _required(text), voiceprint, self.level)

    def rank(self, audio: Audio) -> Ranking:
        """For a moving plot: `identify` on a take in progress, with no history. Not for visitors."""
        self.operator.require_in_public("Seeing scores")
        return self._judge.identify(audio, None, self.level)[0]

    def trace(self, name: str, audio: Audio) -> list[tuple[float, float]]:
        """Evidence over time, as (seconds, voice score so far). Slower than a verdict. Not for visitors."""
        self.operator.require_in_public("Seeing scores")
        return self.engine.trace(audio, self._voiceprints.of(self._people.named(name)))

    # Live attempts. `purpose` says in the history what one was for.

    def challenge(self, name: str, *, purpose: str | None = None) -> Challenge[Verdict]:
        """A fresh sentence for `name` to say. Raises LockedOut."""
        return self._challenges.issue(self._people.named(name).id, purpose)

    def challenge_anyone(self, *, purpose: str | None = None) -> Challenge[Ranking]:
        """A fresh sentence whose speaker will be identified. These attempts share one lock."""
        return self._challenges.issue(ANYONE, purpose)

    def challenge_visitor(self, name: str, *, purpose: str | None = None) -> Challenge[Verdict]:
        """`challenge` for a name that a stranger may have typed: one not enrolled acts as a wrong voice.

        An acceptance also ends the lockout of `challenge_anyone`.
        """
        person = self._people.find(name)
        return self._challenges.issue(person.id if person else self._locks.unknown(name), purpose, True)

    def resume_challenge(self, challenge_id: str) -> Challenge[Any]:
        """The open challenge with this id, whichever process made it."""
        return self._challenges.resume(challenge_id)

    def standing(self, name: str | None) -> Standing:
        """How near a lock a person is, or with None `challenge_anyone`."""
        return self._locks.standing(self._subject(name))

    def require_unlocked(self, name: str | None, purpose: str | None = None) -> None:
        """Raise LockedOut, and write that in the history, if no challenge can be had now."""
        self._challenges.require_unlocked(self._subject(name), purpose)

    def _subject(self, name: str | None) -> str:
        return ANYONE if name is None else self._people.named(name).id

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
        if not add and consent is not True:
            raise InputError("A voiceprint is biometric data: enrolling needs the person's consent.")
        offered, store = list(takes), enrolment.add_takes if add else enrolment.enrol
        result = store(self._people, self._voiceprints, name, offered, trust_voice)
        # Takes that were left out, or lost their text, were read aloud all the same.
        shown.remember(self._database, result.person.id, (text for _, text in offered))
        return result

    def people(self) -> list[Person]:
        """Everyone, in order of name."""
        return self._people.all()

    def roster(self) -> list[RosterEntry]:
        """Everyone, with their lock and their last acceptance. Not for visitors."""
        self.operator.require_in_public("Seeing who was accepted")
        everyone, waits_s, refused = self.people(), self._locks.waits_s(), self._voiceprints.refused()
        accepted = self._history.last_accepted(person.id for person in everyone)
        return [
            RosterEntry(each, waits_s.get(each.id, 0.0), accepted.get(each.id), each.id in refused)
            for each in everyone
        ]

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
        self._locks.clear(self._subject(name))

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
        return transfer.export_people(self._people, user_path(path), passphrase, names, overwrite, progress)

    @property
    def last_backup(self) -> datetime | None:
        """When everyone was last exported."""
        made_at = read_policy(self._database).last_backup
        return datetime.fromisoformat(made_at) if made_at else None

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
            self._people, self._voiceprints, user_path(path), passphrase, existing, progress
        )

    # History

    def history(
        self,
        name: str | None = None,
        *,
        outcome: Outcome | None = None,
        since: date | None = None,
        until: date | None = None,
        limit: int | None = None,
    ) -> list[Attempt]:
        """Attempts, newest first. `sayso.vault.history_csv` turns them into a table. Not for visitors."""
        self.operator.require_in_public("Reading the history")
        return self._history.read(
            None if name is None else self._people.named(name), outcome, since, until, limit
        )

    def attendance(self, day: date) -> list[Attendance]:
        """Who passed a challenge on this day, by local time, in order of arrival. Not for visitors."""
        self.operator.require_in_public("Reading the history")
        return self._history.attendance(day)

    def record_action_error(self, attempt_id: str, error: str) -> None:
        """Note beside an attempt that what was to follow its acceptance has failed."""
        self._history.record_action_error(attempt_id, error)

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
        return self._levels.in_force

    def set_level(self, level: Level) -> None:
        """Save the level in the vault, for every program. Guarded when lowering; not for visitors."""
        self.operator.require_in_public("Changing the level")
        self._levels.save(level)

    @property
    def calibration(self) -> SiteCalibration | None:
        """The thresholds that were fitted to this vault's site, if any."""
        return site.opened(read_policy(self._database).calibration)

    @property
    def calibration_notice(self) -> str:
        """What the user should be told about the calibration; usually nothing."""
        try:
            calibration = self.calibration
        except SystemFault as fault:
            return str(fault)
        return site.OUTDATED if calibration and calibration.outdated else ""

    def set_calibration(self, calibration: SiteCalibration | None) -> None:
        """Guarded. None goes back to the shipped thresholds."""
        self.operator.require("Changing the calibration")
        site.store(self._database, calibration)

    @property
    def engine(self) -> Engine:
        return self._voiceprints.engine

    def reload(self) -> None:
        """Take up a neural model that has been installed or removed. Then `refresh`."""
        self._voiceprints = Voiceprints(self._people, self._installed())

    def outdated(self) -> int:
        """How many people lack a voiceprint from the present models."""
        return len(self._voiceprints.missing())

    def refresh(self, progress: Steps | None = None, cancelled: Callable[[], bool] | None = None) -> None:
        """Rebuild those voiceprints. Identifying waits for all of them; verifying builds the few it needs."""
        self._voiceprints.refresh(progress, cancelled)

    def claim_refresh(self) -> bool:
        """Whether to start a `refresh` in the background: true unless a program is at it, or about to be."""
        return self._voiceprints.claim_refresh()


class _Throwaway(Recognizer):
    def _open(self, path: str | os.PathLike[str] | None, keyring_wait_s: float) -> Database:
        return Database(None)

    def _installed(self) -> Engine:
        return installed_engine()


def _required(text: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"The text that was to be said must be a string, not {type(text).__name__}.")
    return text


def installed_engine() -> Engine:
    """An engine with this user's neural model and their default vault's calibration, if any."""
    return site.engine_at(Engine(voice_model.current()), site.stored_in(settings.vault_path()))
