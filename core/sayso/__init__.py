"""Live, offline speaker verification: the right person, saying the right words."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from sayso.errors import InputError, LockedOut, SaysoError, SystemFault

if TYPE_CHECKING:
    from sayso.decision.verdict import Ranking, Reason, Verdict
    from sayso.evaluation.run import evaluate
    from sayso.people.challenge import Challenge
    from sayso.recognizer import Recognizer

# onnxruntime reads this as it loads. Without it, it keeps a device id and reports its use to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = [
    "Challenge",
    "InputError",
    "LockedOut",
    "Ranking",
    "Reason",
    "Recognizer",
    "SaysoError",
    "SystemFault",
    "Verdict",
    "evaluate",
]

# Loaded on first use, so that `import sayso` does not pay for numpy and the models.
_HOMES = {
    "Challenge": "sayso.people.challenge",
    "Ranking": "sayso.decision.verdict",
    "Reason": "sayso.decision.verdict",
    "Recognizer": "sayso.recognizer",
    "Verdict": "sayso.decision.verdict",
    "evaluate": "sayso.evaluation.run",
}


def __dir__() -> list[str]:
    return [*__all__, *(name for name in globals() if name.startswith("__"))]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'sayso' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
