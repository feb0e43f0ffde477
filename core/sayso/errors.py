"""The errors that Sayso raises on purpose. Each message is fit to show to a user."""

import math


class SaysoError(Exception):
    """The base of every error that Sayso raises on purpose."""


class InputError(SaysoError, ValueError):
    """A wrong call or bad input: an unknown name, an unreadable file, a word the lexicon lacks."""


class SystemFault(SaysoError):
    """The microphone, the disk, the keyring or a model file has failed."""


class LockedOut(SaysoError):
    """Too many failed attempts or fresh prompts; nothing is judged for `wait_s` more seconds."""

    def __init__(self, cause: str, wait_s: float) -> None:
        super().__init__(f"{cause} Try again in {wait_in_words(wait_s)}.")
        self.cause, self.wait_s = cause, wait_s


def wait_in_words(wait_s: float) -> str:
    if wait_s <= 120:
        return f"{math.ceil(wait_s)} s"
    return f"{math.ceil(wait_s / 60)} minutes" if wait_s <= 7200 else f"{math.ceil(wait_s / 3600)} hours"
