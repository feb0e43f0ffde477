"""Refusals that a front end can answer by asking the user and calling again."""

from sayso.errors import InputError


class PassphraseNeeded(InputError):
    """The action is the operator's: call `recognizer.operator.sign_in` first."""


class WrongPassphrase(InputError):
    """The operator's passphrase, or that of an export file, is not the right one."""


class NameTaken(InputError):
    """Somebody is already enrolled under each of `names`."""

    def __init__(self, message: str, names: tuple[str, ...]) -> None:
        super().__init__(message)
        self.names = names


class DifferentVoice(InputError):
    """Takes do not sound like the person, or like each other; `trust_voice=True` uses them all the same."""


class TakesRefused(DifferentVoice):
    """The present models make no voiceprint of a person's stored takes, so new ones cannot be compared."""
