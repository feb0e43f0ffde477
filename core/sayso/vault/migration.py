"""Bring a vault of format 1, and the calibration file that went with it, to the present format."""

import hashlib
import json
import sqlite3
from collections import defaultdict
from contextlib import suppress
from typing import Any

from sayso.errors import SystemFault
from sayso.system import settings
from sayso.vault import schema, shown
from sayso.vault.database import Database
from sayso.vault.history import AttemptDetails, AttemptRow, History, new_attempt_id
from sayso.vault.people import People
from sayso.vault.policy import change_policy, read_policy
from sayso.vault.seal import BrokenSeal

FORMAT_1 = "format 1"  # the key of such a calibration in the policy


def migrate(database: Database) -> None:
    """In one transaction. Writes nothing to a vault that is up to date."""
    thresholds = format_1_calibration()
    digest = None if thresholds is None else hashlib.sha256(json.dumps(thresholds).encode()).hexdigest()
    if database.format == schema.FORMAT and digest in (None, read_policy(database).inherited):
        return
    with database.writing() as sql:
        if database.format < schema.FORMAT:
            _from_format_1(database, sql)
        policy = read_policy(database)
        if digest not in (None, policy.inherited):
            fitted_since = policy.calibration and FORMAT_1 not in policy.calibration
            calibration = policy.calibration if fitted_since else {FORMAT_1: thresholds}
            change_policy(database, calibration=calibration, inherited=digest)


def format_1_calibration() -> dict[str, Any] | None:
    """What calibration.json holds: None if there is no such file, and nothing if it is damaged.

    Its voice embeddings are erased at the first sight. Its thresholds stay, for the user's other vaults.
    """
    path = settings.calibration_path().resolve()
    try:
        stored = path.read_bytes()
    except FileNotFoundError, NotADirectoryError:
        return None
    except OSError as error:
        raise SystemFault(f"Cannot read the calibration {path}: {error.strerror}.") from error
    try:
        thresholds: dict[str, Any] = json.loads(stored) | {"cohort": {}}
        kept = json.dumps(thresholds, indent=1).encode()
    except ValueError, TypeError:
        thresholds, kept = {}, stored.partition(b'"cohort"')[0]
    if kept != stored:
        with settings.private_file(path) as file:
            file.write(kept)
    return thresholds


def _from_format_1(database: Database, sql: sqlite3.Connection) -> None:
    """A damaged record is carried over as it is, to be reported when it is read, as it was before."""
    old = sql.execute("SELECT at_us, person, sealed FROM attempts ORDER BY rowid").fetchall()
    sql.execute("DROP TABLE attempts")
    sql.execute("ALTER TABLE vault ADD COLUMN calibrated INTEGER NOT NULL DEFAULT 0")
    for statement in schema.ATTEMPT_TABLES:
        sql.execute(statement)
    people = People(database)
    history = History(people)
    texts: list[tuple[float, str, str | None]] = []  # (Unix time, subject, text)
    for at_us, owner, sealed in old:
        try:
            task, live, *rest = database.seal.open_json(sealed, f"attempt/{owner}/{at_us}")
        except BrokenSeal:
            sql.execute("INSERT INTO attempts VALUES (?, ?, ?, ?)", (new_attempt_id(), at_us, owner, sealed))
            continue
        details = AttemptDetails(task, "challenge" if live else "file", *rest)
        history.put(AttemptRow(new_attempt_id(), at_us, owner, details))
        texts.append((at_us / 1e6, owner or schema.ANYONE, details.prompt))
    subjects = [person_id for (person_id,) in sql.execute("SELECT id FROM people")]
    for person_id in subjects:
        with suppress(BrokenSeal):
            person = people.with_id(person_id)
            takes = people.takes(person) if person else ()
            texts += [(take.added_at.timestamp(), person_id, take.text) for take in takes]
    own: dict[str, list[str]] = defaultdict(list)
    for _, subject, text in sorted(texts, key=lambda each: each[0]):
        for each in {subject, schema.ANYONE}:
            own[each] += shown.words_of([text])
    for subject in (*subjects, schema.ANYONE, schema.UNKNOWN):
        shown.write(database, subject, own[subject])
    sql.execute(f"PRAGMA user_version = {schema.FORMAT}")
