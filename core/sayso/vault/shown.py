"""The words that each person has been shown, so that a new prompt can hold some that nobody has overheard.

A recording of anybody could answer prompted identification, so ANYONE has been shown all that anybody has.
"""

from collections.abc import Iterable

from sayso.text.lexicon import MAX_CHARACTERS, words
from sayso.text.word_lists import vocabulary
from sayso.vault.database import Database
from sayso.vault.schema import ANYONE, SHOWN, UNKNOWN

MOST_WORDS = 10_000  # several times the word lists, as enrolment texts bring words of their own


def read(database: Database, subject: str) -> dict[str, int]:
    """Each word with its place in the order of last showing."""
    return {word: place for place, word in enumerate(database.state(_record(subject)).split())}


def remember(database: Database, subject: str, texts: Iterable[str | None]) -> None:
    seen = words_of(texts)
    with database.writing("log"):
        for each in {subject} if subject.startswith(UNKNOWN) else {subject, ANYONE}:
            write(database, each, [*database.state(_record(each)).split(), *seen])


def write(database: Database, subject: str, seen: list[str]) -> None:
    """`seen` is in order of time, and may repeat itself."""
    if subject == ANYONE:  # this record outlives people, so it keeps no words of their own
        seen = list(filter(set(vocabulary()).__contains__, seen))
    latest_first = list(dict.fromkeys(reversed(seen)))[:MOST_WORDS]
    database.set_state(_record(subject), " ".join(reversed(latest_first)))


def words_of(texts: Iterable[str | None]) -> list[str]:
    return [word for text in texts if text for word in words(text[:MAX_CHARACTERS])]


def _record(subject: str) -> str:
    return SHOWN + (UNKNOWN if subject.startswith(UNKNOWN) else subject)
