"""Finding names and sentences by a few typed letters."""

import unicodedata
from collections.abc import Callable

from sayso.vault.names import fold


def matcher(typed: str) -> Callable[[str], bool]:
    """A test for texts that hold every typed word, whatever their case and accents."""
    words = _plain(typed).split()

    def matches(text: str) -> bool:
        plain = _plain(text)
        return all(word in plain for word in words)

    return matches


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    return "".join(char for char in fold(text) if unicodedata.category(char) not in ("Mn", "Cf"))
