"""Sentences spoken by espeak-ng, so that the models also know what a machine's voice is like."""

import io
import random
import subprocess
from collections.abc import Sequence

import numpy as np
import soundfile

from sayso.audio.files import read
from sayso.errors import SystemFault
from sayso.progress import Progress
from sayso.text import prompts
from sayso.training.clips import Clip

VARIANTS = (
    *("", "m1", "m2", "m3", "m4", "m5", "m6", "m7", "f1", "f2", "f3", "f4", "f5"),
    *("klatt", "klatt2", "klatt4", "Andy", "Annie", "Denis", "Lee", "linda", "steph", "max", "belinda"),
)
_ACCENTS = ("en-us", "en-us", "en-gb", "en-gb-x-rp")


def spoken(texts: Sequence[str], rng: np.random.Generator, progress: Progress) -> list[Clip]:
    """Each text in one of the voices, taken in turn, at a random pace and in a random accent."""
    recordings = []
    for index, text in enumerate(texts):
        variant = VARIANTS[index % len(VARIANTS)]
        voice = f"{rng.choice(_ACCENTS)}+{variant}".rstrip("+")
        command = ["espeak-ng", "-v", voice, "-s", str(rng.integers(130, 190)), "--stdout"]
        try:
            wave = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
        except (OSError, subprocess.CalledProcessError) as error:
            raise SystemFault(f"Training needs espeak-ng, which failed: {error}") from error
        recordings.append(Clip(f"espeak-{variant}", text, read(soundfile.read(io.BytesIO(wave)))))
        progress("Synthesising speech", index + 1, len(texts))
    return recordings


def sentences(recordings: Sequence[Clip], count: int) -> list[str]:
    """Prompts and, so that no voice is tied to them, as many jumbles of the words in `recordings`."""
    rng = random.Random(0)
    vocabulary = sorted({word for r in recordings for word in r.text.split() if len(word) > 1})
    return [
        prompts.draw(rng) if rng.random() < 0.5 else " ".join(rng.choices(vocabulary, k=6))
        for _ in range(count)
    ]
