"""People for the Papers page, put straight into a vault: the page reads their takes and no voiceprint."""

from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import cache

from sayso.audio.files import read
from sayso.models.demo_voices import demo_voices
from sayso.vault.database import Database
from sayso.vault.people import NewTake, People
from tests.support.vaults import QUALITY

CORI, JOHN, LJ = demo_voices()
_FIRST_DAY = datetime(2020, 1, 1, tzinfo=UTC)
samples_of = cache(read)


def seat(recognizer, takes_by_name):
    """Enrol each name from its (path, text) pairs, a day after the one before."""
    with closing(Database(recognizer.vault_path)) as database, database.writing():
        people = People(database)
        for day, (name, takes) in enumerate(takes_by_name.items(), len(people.all())):
            stored = [NewTake.of(samples_of(path), text, QUALITY) for path, text in takes]
            people.add(name, stored, _FIRST_DAY + timedelta(day))


def wordless(takes):
    return [(path, None) for path, _ in takes]
