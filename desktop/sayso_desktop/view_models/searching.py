"""Finding names and sentences by a few typed letters."""

import unicodedata
from collections.abc import Callable, Iterable

from sayso.vault.names import fold


def matcher(typed: str) -> Callable[[str], bool]:
    """A test for texts that hold every typed word, whatever their case and accents."""
    words = _plain(typed).split()

    def matches(text: str) -> bool:
        plain = _plain(text)
        return all(word in plain for word in words)

    return matches


def named(typed: str, names: Iterable[str]) -> str | None:
    """The name that was typed in full. Accents may be left off, unless that could mean two people."""
    wanted = " ".join(typed.split())
    plain = _plain(wanted)
    alike = [name for name in names if _plain(name) == plain]
    return alike[0] if len(alike) == 1 else next((name for name in alike if fold(name) == fold(wanted)), None)


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    return "".join(char for char in fold(text) if unicodedata.category(char) not in ("Mn", "Cf"))
