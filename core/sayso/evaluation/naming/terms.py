"""The words that people put in the names of files and folders, other than a speaker's name."""

import re
import unicodedata
from dataclasses import dataclass, field

_ROLES = {
    "enroll": r"enroll?(?:ments?|ed|ing)?|references?|ref|gallery|registration",
    "train": r"train(?:ing)?",
    "test": r"test(?:s|ing)?|probes?|query|queries|eval(?:uation)?|validation|verif(?:y|ication)|impostors?",
}
_SEXES = {"f": r"f|females?|wom[ae]n|girls", "m": r"m|males?|m[ae]n|boys"}
_NUMBER = r"(?: ?\d+)?"
_DATE = r"(?:19|20)\d\d[-.]?[01]\d[-.]?[0-3]\d"
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
SESSION = rf"(?:session|sess|day|week|visit|mic|room)(?: ?\d+| [a-z])|{_DATE}|{_WEEKDAY}"
PERSON = r"speaker|spk|subject|participant|person|student|user|voice|kid|child|id"  # before a number
_TAKE = r"audio|wav|flac|mp|clip|file|sound|recording|rec|sample|take|utterance|utt|sentence|trial|copy"
_FILLER = rf"(?:{_TAKE})s?{_NUMBER}|(?:{PERSON}|speech|data|dataset|set|corpus|people|adult|children|new)s?"
_WORD = re.compile(
    rf"(?:{_DATE}|(?:{PERSON}|session|day)[ _-]\d+)(?![^\W_])|[^\s_.,()\[\]-]+",
    re.IGNORECASE,
)


@dataclass
class Meaning:
    """What the words of a name say. `rest` holds those that may name a person."""

    role: str = ""
    sex: str = ""
    session: list[str] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)


def meaning_of(name: str) -> Meaning:
    meaning = Meaning()
    for word in words_of(name):
        if role := role_of(word):
            meaning.role = role
        elif sex := sex_of(word):
            meaning.sex = sex
        elif matches(SESSION, word):
            meaning.session.append(word)
        elif not matches(_FILLER, word):
            meaning.rest.append(word)
    return meaning


def role_of(word: str) -> str:
    """One of "enroll", "train" and "test", or empty."""
    return next((role for role, pattern in _ROLES.items() if matches(f"(?:{pattern}){_NUMBER}", word)), "")


def sex_of(word: str) -> str:
    return next((sex for sex, pattern in _SEXES.items() if matches(pattern, word)), "")


def words_of(name: str) -> list[str]:
    """A date is one word, and so is `speaker_7`."""
    return _WORD.findall(tidy(name))


def matches(pattern: str, text: str) -> bool:
    """In any case, and whether a space, a hyphen or an underscore follows a word."""
    return bool(re.fullmatch(pattern, re.sub(r"(?<=[^\W\d])[_-]", " ", text), re.IGNORECASE))


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))
