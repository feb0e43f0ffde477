"""From text as people type it to words and their pronunciations.

The lexicon is all of CMUdict in one sorted file, searched where it lies, so loading parses nothing.
A line is a word and its pronunciations, with one character of `CODES` for each phoneme.
"""

import re
import string
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from sayso.errors import InputError
from sayso.text.phonemes import PHONEMES
from sayso_resources import FOLDER

PATH = FOLDER / "lexicon" / "cmudict.txt"
CODES = string.ascii_letters[: len(PHONEMES)]
MAX_CHARACTERS = 5_000
MAX_WORDS = 500

_APOSTROPHES = str.maketrans(dict.fromkeys("‘’‛ʼ′`´", "'"))
_NUMBER = re.compile(r"(\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:(\.\d+)|(st|nd|rd|th)\b)?")
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_LONGEST_NUMBER = 12  # digits; longer runs are read one digit at a time


@dataclass(frozen=True)
class Word:
    spelling: str
    pronunciations: tuple[tuple[int, ...], ...]  # indices into phonemes.UNITS


def words(text: str) -> tuple[str, ...]:
    """The words that a reader would say: lower case, without accents or punctuation, numbers spelled out."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}.")
    decomposed = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES)).casefold()
    plain = "".join(mark for mark in decomposed if unicodedata.category(mark) not in ("Mn", "Cf"))
    spoken = _NUMBER.sub(_spell_number, plain).replace("&", " and ").replace("%", " percent ")
    return tuple(_WORD.findall(spoken))


def pronounce(text: str) -> tuple[Word, ...]:
    """Every word of a text with all its pronunciations."""
    spellings = words(text)
    if not spellings:
        raise InputError("The text holds no words.")
    if len(spellings) > MAX_WORDS:
        raise InputError(f"The text has {len(spellings):,} words; the limit is {MAX_WORDS}.")
    found = tuple(map(_look_up, spellings))
    if missing := dict.fromkeys(word.spelling for word in found if not word.pronunciations):
        named = ", ".join(f'"{spelling}"' for spelling in missing)
        raise InputError(f"The lexicon, which is English, lacks {named}.")
    return found


def pronounce_if_known(text: str | None) -> tuple[Word, ...] | None:
    """For transcripts: None if there is no text, or if `pronounce` would refuse it."""
    try:
        return pronounce(text or "")
    except InputError:
        return None


def phonemes_in(texts: Iterable[str]) -> frozenset[str]:
    """The phonemes in the first pronunciation of each word. Words that the lexicon lacks add none."""
    return frozenset(
        PHONEMES[unit]
        for text in texts
        for spelling in words(text)
        for pronunciation in _look_up(spelling).pronunciations[:1]
        for unit in pronunciation
    )


def _spell_number(match: re.Match[str]) -> str:
    from num2words import num2words

    digits, decimals, ordinal = match[1].replace(",", ""), match[2], match[3]
    if digits.startswith("0") or len(digits) > _LONGEST_NUMBER:
        said = [num2words(int(digit)) for digit in digits]
    else:
        said = [num2words(int(digits), ordinal=bool(ordinal))]
    if decimals:
        said += ["point", *(num2words(int(digit)) for digit in decimals[1:])]
    return f" {' '.join(said)} "


@cache
def _lexicon() -> bytes:
    return PATH.read_bytes()


@lru_cache(4096)
def _look_up(spelling: str) -> Word:
    """A word that the lexicon lacks comes back with no pronunciations."""
    lexicon = _lexicon()

    def fields_at(offset: int) -> list[str]:
        start = lexicon.rfind(b"\n", 0, offset) + 1
        return lexicon[start : lexicon.index(b"\n", offset)].decode().split()

    offset = bisect_left(range(len(lexicon) - 1), spelling, key=lambda offset: fields_at(offset)[0])
    nearest, *coded = fields_at(offset)
    if nearest != spelling:
        return Word(spelling, ())
    return Word(spelling, tuple(tuple(map(CODES.index, codes)) for codes in coded))
