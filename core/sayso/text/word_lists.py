"""The words that prompts are made of, and which of them sound alike.

Each file in `sayso_resources/words` lists its easiest words, then a blank line, then the rest. Words in one
list sound well apart, so a recording of one prompt does not pass for another of the same shape.
"""

from functools import cache

from sayso_resources import FOLDER

SOUND_ALIKES = FOLDER / "lexicon" / "sound-alikes.txt"  # written by packaging/make_sound_alikes.py


@cache
def word_list(name: str) -> tuple[str, ...]:
    return tuple(_text(name).split())


@cache
def easy_words(name: str) -> tuple[str, ...]:
    return tuple(_text(name).partition("\n\n")[0].split())


@cache
def vocabulary() -> tuple[str, ...]:
    return tuple(sorted(word for path in (FOLDER / "words").glob("*.txt") for word in word_list(path.stem)))


@cache
def sound_alikes(word: str) -> list[tuple[str, float]]:
    """The listed words that sound most like this one, nearest first, with their phonetic distances."""
    fields = _sound_alike_lines()[word].split()
    return list(zip(fields[::2], map(float, fields[1::2]), strict=True))


@cache
def _sound_alike_lines() -> dict[str, str]:
    return dict(line.split(" ", 1) for line in SOUND_ALIKES.read_text(encoding="utf-8").splitlines())


def _text(name: str) -> str:
    return (FOLDER / "words" / f"{name}.txt").read_text(encoding="utf-8")
