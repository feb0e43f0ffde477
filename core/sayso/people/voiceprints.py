"""Voiceprints: a cache of what the present models make of each person's takes."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from sayso.engine import Engine
from sayso.errors import InputError, SystemFault
from sayso.progress import Steps
from sayso.scorers.voiceprint import Gallery, Voiceprint
from sayso.vault import sound
from sayso.vault.people import People
from sayso.vault.records import Person

Found = TypeVar("Found")

MODELS_KEPT = 2  # so that programs with and without the neural model do not undo each other's work
IN_MEMORY = 128


class Voiceprints:
    def __init__(self, people: People, engine: Engine) -> None:
        self.engine = engine
        self._people, self._database, self._seal = people, people.database, people.database.seal
        self._models = engine.fingerprint
        self._gallery: tuple[object, Gallery] | None = None  # with the generation that it shows
        self._building = threading.Lock()
        # A Person lists their takes, so a change to those is a new key.
        self.of: Callable[[Person], Voiceprint] = lru_cache(IN_MEMORY)(self._load)

    def with_gallery(self, use: Callable[[Gallery], Found]) -> Found:
        """Call `use` on everyone, and again if it missed someone whom another program has just deleted."""
        while True:
            generation = self._people.generation()
            try:
                return use(self._everyone())
            except InputError:
                if self._people.generation() == generation:
                    raise

    def missing(self) -> list[Person]:
        with self._database.reading() as sql:
            present = set(sql.execute("SELECT person FROM voiceprints WHERE models = ?", [self._models]))
            return [person for person in self._people.all() if (person.id,) not in present]

    def refresh(self, progress: Steps | None, cancelled: Callable[[], bool] | None) -> None:
        missing = self.missing()
        for done, person in enumerate(missing, 1):
            if cancelled and cancelled():
                return
            with suppress(InputError):  # deleted meanwhile
                self._load(person)
            if progress:
                progress(done, len(missing))

    def store(self, person: Person, voiceprint: Voiceprint) -> None:
        sketch = self._seal.close(voiceprint.sketch, self._place("sketch", person))
        body = self._seal.close(voiceprint.to_bytes(), self._place("voiceprint", person))
        with self._database.writing() as sql:
            if self._people.again(person).take_ids != person.take_ids:
                return  # another program has changed the takes meanwhile
            sql.execute(
                "REPLACE INTO voiceprints VALUES (?, ?, ?, ?)", (person.id, self._models, sketch, body)
            )
            sql.execute(
                "DELETE FROM voiceprints WHERE rowid IN "
                "(SELECT rowid FROM voiceprints WHERE person = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                (person.id, MODELS_KEPT),
            )

    def _everyone(self) -> Gallery:
        """Missing voiceprints are rebuilt first: leaving a person out would help their impostor."""
        kept = self._gallery
        if kept and kept[0] == self._people.generation():
            return kept[1]
        with self._database.reading() as sql:
            generation, everyone = self._people.generation(), self._people.all()
            sealed = dict(
                sql.execute("SELECT person, sketch FROM voiceprints WHERE models = ?", [self._models])
            )
        sketches = {
            person.name: self._seal.open(sealed[person.id], self._place("sketch", person))
            if person.id in sealed
            else self.of(person).sketch
            for person in everyone
        }
        by_name = {person.name: person for person in everyone}
        gallery = Gallery(sketches, lambda name: self.of(by_name[name]))
        self._gallery = generation, gallery
        return gallery

    def _load(self, person: Person) -> Voiceprint:
        stored = self._stored(person)
        if stored is not None:
            return stored
        with self._building:  # a verdict and a refresh may both want the same person
            stored = self._stored(person)
            return self._rebuild(person) if stored is None else stored

    def _stored(self, person: Person) -> Voiceprint | None:
        with self._database.reading() as sql:
            person = self._people.again(person)
            query = "SELECT body FROM voiceprints WHERE person = ? AND models = ?"
            row = sql.execute(query, (person.id, self._models)).fetchone()
        if row is None:
            return None
        return Voiceprint.from_bytes(self._seal.open(row[0], self._place("voiceprint", person)))

    def _rebuild(self, person: Person) -> Voiceprint:
        with self._database.reading():
            person = self._people.again(person)
            stored = [
                (self._people.packed(person, take.id), take.text) for take in self._people.takes(person)
            ]
        try:
            takes = [(self.engine.hear(sound.unpack(packed)), text) for packed, text in stored]
            voiceprint = self.engine.voiceprint(takes)
        except InputError as error:
            raise SystemFault(
                f"The present models cannot use the takes of {person.name}. {error} "
                "Delete that person and enrol them again."
            ) from error
        self.store(person, voiceprint)
        return voiceprint

    def _place(self, kind: str, person: Person) -> str:
        return f"{kind}/{person.id}/{self._models}/{','.join(person.take_ids)}"
