"""One turn at the microphone: what is asked for, and the stages that it goes through."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Generic, TypeVar

from sayso.acoustic.take import Take

Result = TypeVar("Result")


class Phase(Enum):
    """Each value is what the window says meanwhile."""

    IDLE = ""
    WAITING = "Getting ready…"  # for the engine; then the turn begins by itself
    PREPARING = "One moment…"
    LISTENING = "Listening…"
    JUDGING = "Checking…"


@dataclass(frozen=True)
class Turn(Generic[Result]):
    text: str | None  # None asks for free speech
    judge: Callable[[Take], Result]
