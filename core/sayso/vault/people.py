"""People and their enrolment takes."""

import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime

from sayso.acoustic.evidence import Quality
from sayso.arrays import RATE, Samples
from sayso.errors import InputError
from sayso.vault import shown, sound
from sayso.vault.database import Database, Reach
from sayso.vault.names import fold, tidy
from sayso.vault.records import Person, StoredTake
from sayso.vault.refusals import NameTaken
from sayso.vault.schema import SHOWN

MAX_PEOPLE = 10_000
MAX_TAKES = 200  # a person
MAX_RECORDED_S = 1800.0  # a person


@dataclass(frozen=True)
class NewTake:
    """A take ready to be stored. Packing is slow, so it is done before the vault is held."""

    facts: StoredTake
    packed: bytes

    @classmethod
    def of(cls, samples: Samples, text: str | None, quality: Quality, at: datetime | None = None) -> NewTake:
        facts = StoredTake(_new_id(), text, at or datetime.now(UTC), len(samples) / RATE, quality)
        return cls(facts, sound.pack(samples))


def require_modest(takes: int, recorded_s: float) -> None:
    if takes > MAX_TAKES or recorded_s > MAX_RECORDED_S:
        raise InputError(
            f"A person can have at most {MAX_TAKES} takes, and {MAX_RECORDED_S / 60:.0f} minutes in all."
        )


class People:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._seal = database.seal

    def all(self) -> list[Person]:
        return sorted(self.by_id().values(), key=lambda person: fold(person.name))

    def by_id(self) -> dict[str, Person]:
        with self.database.reading() as sql:
            rows = sql.execute("SELECT id, name_index, sealed FROM people").fetchall()
        return {row[0]: self._opened(*row) for row in rows}

    def with_id(self, person_id: str) -> Person | None:
        with self.database.reading() as sql:
            row = sql.execute("SELECT name_index, sealed FROM people WHERE id = ?", (person_id,)).fetchone()
        return None if row is None else self._opened(person_id, *row)

    def find(self, name: str) -> Person | None:
        index = self._index(tidy(name))
        with self.database.reading() as sql:
            row = sql.execute("SELECT id, sealed FROM people WHERE name_index = ?", (index,)).fetchone()
        # Opened under the index asked for, so that a doctored table cannot answer with somebody else.
        return None if row is None else self._opened(row[0], index, row[1])

    def named(self, name: str) -> Person:
        person = self.find(name)
        if person is None:
            raise InputError(f"Nobody called “{tidy(name)}” is enrolled.")
        return person

    def again(self, person: Person) -> Person:
        """The same person as they are now, for another program may have changed them."""
        now = self.with_id(person.id)
        if now is None:
            raise InputError(f"“{person.name}” is no longer enrolled.")
        return now

    def takes(self, person: Person) -> tuple[StoredTake, ...]:
        with self.database.reading():
            return tuple(self._facts(person, take_id) for take_id in self.again(person).take_ids)

    def samples(self, person: Person, take_id: str) -> Samples:
        return sound.unpack(self.packed(person, take_id))

    def packed(self, person: Person, take_id: str) -> bytes:
        with self.database.reading() as sql:
            self._require_take(person, take_id)
            row = sql.execute("SELECT sound FROM takes WHERE id = ?", (take_id,)).fetchone()
        return self._seal.open(row and row[0], f"sound/{person.id}/{take_id}")

    def generation(self) -> object:
        """A value that changes whenever anybody is enrolled, changed or deleted."""
        with self.database.reading() as sql:
            return sql.execute("SELECT generation FROM vault").fetchone()

    def require_room_for(self, names: Sequence[str]) -> None:
        taken = tuple(person.name for name in names if (person := self.find(name)))
        if taken:
            shown = ", ".join(f"“{name}”" for name in taken[:5]) + (" and others" if taken[5:] else "")
            raise NameTaken(f"{shown} {'are' if taken[1:] else 'is'} already enrolled.", taken)
        with self.database.reading() as sql:
            if sql.execute("SELECT count(*) FROM people").fetchone()[0] + len(names) > MAX_PEOPLE:
                raise InputError(f"A vault holds at most {MAX_PEOPLE:,} people.")

    @contextmanager
    def changing(self, reach: Reach = "file") -> Iterator[sqlite3.Connection]:
        """Join changes into one that happens wholly or not at all."""
        with self.database.writing(reach) as sql:
            sql.execute("UPDATE vault SET generation = generation + 1")
            yield sql

    def add(self, name: str, takes: Sequence[NewTake], consented_at: datetime | None = None) -> Person:
        person = Person(_new_id(), tidy(name), consented_at or datetime.now(UTC), (), 0.0)
        with self.changing():
            self.require_room_for([name])
            self._write(person)
            self.database.set_state(person.id, {})  # their lock
            self.database.set_state(SHOWN + person.id, "")
            return self.add_takes(person, takes)

    def add_takes(self, person: Person, takes: Sequence[NewTake]) -> Person:
        with self.changing() as sql:
            facts = [*self.takes(person), *(take.facts for take in takes)]
            require_modest(len(facts), sum(take.duration_s for take in facts))
            for take in takes:
                place = f"{person.id}/{take.facts.id}"
                record = asdict(take.facts) | {"added_at": take.facts.added_at.isoformat()}
                sealed = (
                    self._seal.close_json(record, f"take/{place}"),
                    self._seal.close(take.packed, f"sound/{place}"),
                )
                sql.execute("INSERT INTO takes VALUES (?, ?, ?, ?)", (take.facts.id, person.id, *sealed))
            shown.remember(self.database, person.id, (take.facts.text for take in takes))
            return self._set_takes(person, facts)

    def replace_takes(self, person: Person, takes: Sequence[NewTake]) -> Person:
        with self.changing() as sql:
            sql.execute("DELETE FROM takes WHERE person = ?", (person.id,))
            return self.add_takes(self._set_takes(person, []), takes)

    def drop_take(self, person: Person, take_id: str, needed_s: float) -> Person:
        with self.changing() as sql:
            self._require_take(person, take_id)
            person = self._set_takes(person, [take for take in self.takes(person) if take.id != take_id])
            if person.speech_s < needed_s:
                raise InputError(
                    f"That would leave {person.name} with under {needed_s:.0f} s of speech. Add a take first."
                )
            sql.execute("DELETE FROM takes WHERE id = ?", (take_id,))
            return person

    def rename(self, name: str, new_name: str) -> Person:
        with self.changing():
            person, namesake = self.named(name), self.find(new_name)
            if namesake and namesake.id != person.id:
                self.require_room_for([new_name])
            return self._write(replace(person, name=tidy(new_name)))

    def delete(self, name: str) -> None:
        with self.changing() as sql:
            person = self.named(name)
            sql.execute("DELETE FROM people WHERE id = ?", (person.id,))
            sql.execute("DELETE FROM state WHERE name IN (?, ?)", (person.id, SHOWN + person.id))

    def _set_takes(self, person: Person, takes: Sequence[StoredTake]) -> Person:
        with self.database.writing() as sql:
            sql.execute("DELETE FROM voiceprints WHERE person = ?", (person.id,))
            ids, speech_s = tuple(take.id for take in takes), sum(take.quality.speech_s for take in takes)
            return self._write(replace(self.again(person), take_ids=ids, speech_s=speech_s))

    def _require_take(self, person: Person, take_id: str) -> None:
        if take_id not in self.again(person).take_ids:
            raise InputError(f"{person.name} has no take {take_id!r}.")

    def _facts(self, person: Person, take_id: str) -> StoredTake:
        with self.database.reading() as sql:
            row = sql.execute("SELECT facts FROM takes WHERE id = ?", (take_id,)).fetchone()
        record = self._seal.open_json(row and row[0], f"take/{person.id}/{take_id}")
        added_at, quality = datetime.fromisoformat(record["added_at"]), Quality(**record["quality"])
        return StoredTake(take_id, record["text"], added_at, record["duration_s"], quality)

    def _write(self, person: Person) -> Person:
        index = self._index(person.name)
        record = [person.name, person.consented_at.isoformat(), person.take_ids, person.speech_s]
        with self.database.writing() as sql:
            sql.execute(
                "INSERT INTO people VALUES (?, ?, ?) "
                "ON CONFLICT (id) DO UPDATE SET name_index = excluded.name_index, sealed = excluded.sealed",
                (person.id, index, self._seal.close_json(record, f"person/{person.id}/{index}")),
            )
        return person

    def _opened(self, person_id: str, index: str, sealed: bytes) -> Person:
        name, consented_at, take_ids, speech_s = self._seal.open_json(sealed, f"person/{person_id}/{index}")
        return Person(person_id, name, datetime.fromisoformat(consented_at), tuple(take_ids), speech_s)

    def _index(self, name: str) -> str:
        return self._seal.index(fold(name))


def _new_id() -> str:
    return secrets.token_hex(8)
