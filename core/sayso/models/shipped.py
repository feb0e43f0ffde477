"""Where the shipped models lie, and how their arrays are stored: .npz files, never pickles."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from sayso.errors import SystemFault
from sayso_resources import FOLDER

MODELS = FOLDER / "models"
CALIBRATION = MODELS / "calibration.json"

# Raise this with any change to the code that makes voiceprints, so that stored ones are rebuilt.
_RECIPE = 2
_BEHIND_VOICEPRINTS = (
    "phonemes.onnx",
    "voice.onnx",
    "ubm-phonemes-wide.npz",
    "ubm-phonemes-narrow.npz",
    "ubm-vowels-wide.npz",
    "ubm-vowels-narrow.npz",
    "cohort-wide.npz",
    "cohort-narrow.npz",
    "confusions.npz",
)


def digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise SystemFault(f"The model file {path} cannot be read: {error}") from error


@cache
def fingerprint() -> str:
    """Of the shipped models that voiceprints depend on."""
    digests = "".join(digest(MODELS / name) for name in _BEHIND_VOICEPRINTS)
    return hashlib.sha256(f"{_RECIPE}{digests}".encode()).hexdigest()[:16]


def load_arrays(path: Path) -> dict[str, NDArray[Any]]:
    try:
        with path.open("rb") as file, np.load(file) as stored:
            return dict(stored)
    except (OSError, ValueError, EOFError, BadZipFile) as error:
        raise SystemFault(f"The model file {path} cannot be read: {error}") from error
