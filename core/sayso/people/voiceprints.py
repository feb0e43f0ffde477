"""Voiceprints: a cache of what the present models make of each person's takes."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sayso.acoustic.take import Take
from sayso.engine import Engine
from sayso.errors import InputError
from sayso.people.site import engine_at
from sayso.progress import Steps
from sayso.scorers.voiceprint import Gallery, Voiceprint
from sayso.text.lexicon import pronounce_if_known
from sayso.vault import sound
from sayso.vault.people import People
from sayso.vault.policy import change_policy, read_policy
from sayso.vault.records import Person
from sayso.vault.refusals import TakesRefused
from sayso.vault.seal import BrokenSeal

MODELS_KEPT = 2  # so that programs with and without the neural model do not undo each other's work
IN_MEMORY = 128
_IDLE_S = 60.0  # a refresh that has shown no sign of life for this long has stopped


class _GallerySnapshot(NamedTuple):
    generation: object
    gallery: Gallery
    people: list[Person]
    complete: bool


class Voiceprints:
    """Where the models refuse a person's takes, the stored sketch is empty and the body says why."""

    def __init__(self, people: People, models: Engine) -> None:
        self.models = models  # without the vault's calibration, which no voiceprint depends on
        self._people, self._database, self._seal = people, people.database, people.database.seal
        self._fingerprint = models.fingerprint
        self._engine: tuple[object, Engine] = None, models  # with the calibration that it has
        self._gallery: _GallerySnapshot | None = None
        self._building: dict[str, threading.Lock] = defaultdict(threading.Lock)  # by person
        # A Person lists their takes, so a change to those is a new key.
        self.of: Callable[[Person], Voiceprint] = lru_cache(IN_MEMORY)(self._load)

    @property
    def engine(self) -> Engine:
        """With the vault's calibration as it is now."""
        calibration, kept = read_policy(self._database).calibration, self._engine
        if calibration != kept[0]:
            kept = self._engine = calibration, engine_at(self.models, calibration)
        return kept[1]

    def with_gallery[Found](self, use: Callable[[Gallery], Found]) -> Found:
        """Call `use` on all who have a voiceprint, and again if another program has just deleted one."""
        while True:
            generation = self._people.generation()
            try:
                return use(self._snapshot().gallery)
            except InputError:
                if self._people.generation() == generation:
                    raise

    def ready(self) -> list[Person]:
        """Those in the gallery."""
        return self._snapshot().people

    def missing(self) -> list[str]:
        """The ids of those whose takes the present models have not seen."""
        query = "SELECT id FROM people EXCEPT SELECT person FROM voiceprints WHERE models = ?"
        with self._database.reading() as sql:
            return [person_id for (person_id,) in sql.execute(query, [self._fingerprint])]

    def complete(self) -> bool:
        """Whether nobody is missing."""
        return self._snapshot().complete

    def refused(self) -> set[str]:
        """The ids of those whose takes the present models cannot use."""
        query = "SELECT person FROM voiceprints WHERE models = ? AND length(sketch) = ?"
        empty_bytes = len(self._seal.close(b"", ""))
        with self._database.reading() as sql:
            return {person_id for (person_id,) in sql.execute(query, [self._fingerprint, empty_bytes])}

    def refresh(self, progress: Steps | None = None, cancelled: Callable[[], bool] | None = None) -> None:
        missing = self.missing()
        for done, person_id in enumerate(missing, 1):
            if cancelled and cancelled():
                return
            self.claim_refresh(going_on=True)
            self._build(person_id)
            if progress:
                progress(done, len(missing))

    def claim_refresh(self, going_on: bool = False) -> bool:
        """Say whether no refresh was under way, and note that one now is."""
        with self._database.writing("log"):
            idle = abs(time.time() - read_policy(self._database).refreshing_s) > _IDLE_S
            if idle or going_on:
                change_policy(self._database, refreshing_s=time.time())
        return idle

    def build_neighbours(self, person: Person, count: int) -> None:
        """Build the voiceprints of those whom earlier models found most like `person`.

        They are the ones who might pass as that person, so a verdict need not wait for everyone.
        """
        missing, likeness = set(self.missing()), self._earlier_likeness(person)
        nearest = sorted(likeness, key=lambda owner: (-likeness[owner], owner))[:count]
        unranked = sorted(missing - likeness.keys())[:count]
        for owner in missing.intersection([*nearest, *unranked]):
            self._build(owner)

    def made_of(self, takes: Iterable[tuple[Take, str | None]]) -> Voiceprint | str:
        """The voiceprint, or why the models refuse the takes."""
        try:
            return self.models.voiceprint(
                [(take, text if pronounce_if_known(text) else None) for take, text in takes]
            )
        except InputError as error:
            return str(error)

    def store(self, person: Person, made: Voiceprint | str) -> None:
        sketch, body = (b"", made.encode()) if isinstance(made, str) else (made.sketch, made.to_bytes())
        sealed = (
            self._seal.close(sketch, _place("sketch", person, self._fingerprint)),
            self._seal.close(body, _place("voiceprint", person, self._fingerprint)),
        )
        with self._people.changing("log") as sql:
            if self._people.again(person).take_ids != person.take_ids:
                return  # another program has changed the takes meanwhile
            sql.execute(
                "REPLACE INTO voiceprints VALUES (?, ?, ?, ?)", (person.id, self._fingerprint, *sealed)
            )
            sql.execute(
                "DELETE FROM voiceprints WHERE rowid IN "
                "(SELECT rowid FROM voiceprints WHERE person = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                (person.id, MODELS_KEPT),
            )

    def _earlier_likeness(self, person: Person) -> dict[str, float]:
        """By id, the cosine between the sketches that other models made of `person` and of each other."""
        with self._database.reading() as sql:
            everyone = self._people.by_id()
            query = "SELECT person, models, sketch FROM voiceprints WHERE models != ?"
            rows = sql.execute(query, [self._fingerprint]).fetchall()
        units = {}
        for owner, models, sealed in rows:
            with suppress(BrokenSeal):  # as if it were absent
                if sketch := self._open(sealed, "sketch", everyone[owner], models):
                    vector = np.frombuffer(sketch, "<f4")
                    units[owner, models] = vector / np.linalg.norm(vector)
        return {
            owner: float(unit @ units[person.id, models])
            for (owner, models), unit in units.items()
            if owner != person.id and (person.id, models) in units
        }

    def _build(self, person_id: str) -> None:
        if person := self._people.with_id(person_id):
            with suppress(InputError):  # refused, or deleted meanwhile
                self._load(person)

    def _snapshot(self) -> _GallerySnapshot:
        kept = self._gallery
        if kept and kept.generation == self._people.generation():
            return kept
        with self._database.reading() as sql:
            generation, everyone = self._people.generation(), self._people.by_id()
            rows = sql.execute("SELECT person, sketch FROM voiceprints WHERE models = ?", [self._fingerprint])
            sealed = dict(rows.fetchall())
        by_name, sketches = {}, {}
        for person in everyone.values():
            if person.id in sealed and (sketch := self._open(sealed[person.id], "sketch", person)):
                by_name[person.name], sketches[person.name] = person, sketch
        gallery = Gallery(sketches, lambda name: self.of(by_name[name]))
        kept = _GallerySnapshot(generation, gallery, list(by_name.values()), sealed.keys() >= everyone.keys())
        self._gallery = kept
        return kept

    def _load(self, person: Person) -> Voiceprint:
        with self._building[person.id]:  # a verdict and a refresh may both want the same person
            made = self._stored(person)
            if made is None:
                made = self._rebuild(person)
        if isinstance(made, str):
            raise TakesRefused(f"The present models cannot use the stored takes of {person.name}. {made}")
        return made

    def _stored(self, person: Person) -> Voiceprint | str | None:
        with self._database.reading() as sql:
            person = self._people.again(person)
            query = "SELECT sketch, body FROM voiceprints WHERE person = ? AND models = ?"
            row = sql.execute(query, (person.id, self._fingerprint)).fetchone()
        if row is None:
            return None
        body = self._open(row[1], "voiceprint", person)
        return Voiceprint.from_bytes(body) if self._open(row[0], "sketch", person) else body.decode()

    def _rebuild(self, person: Person) -> Voiceprint | str:
        with self._database.reading():
            person = self._people.again(person)
            stored = [
                (self._people.packed(person, take.id), take.text) for take in self._people.takes(person)
            ]
        made = self.made_of((self.models.hear(sound.unpack(packed)), text) for packed, text in stored)
        self.store(person, made)
        return made

    def _open(self, sealed: bytes, kind: str, person: Person, models: str | None = None) -> bytes:
        return self._seal.open(sealed, _place(kind, person, models or self._fingerprint))


def _place(kind: str, person: Person, models: str) -> str:
    return f"{kind}/{person.id}/{models}/{','.join(person.take_ids)}"
