"""The transcribed speech that training starts from."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sayso.arrays import Samples
from sayso.audio.files import read
from sayso.evaluation.recording import by_speaker
from sayso.features.frames import widened
from sayso.features.mel import HOP, NEPERS_PER_DB, filter_banks, log_energy
from sayso.progress import Progress
from sayso.text.tables import read_table


@dataclass(frozen=True, eq=False)
class Clip:
    speaker: str
    text: str
    samples: Samples


def read_manifest(manifest: Path, progress: Progress) -> list[Clip]:
    """Every recording in a table with the columns audio (relative to the table), speaker and text."""
    rows = read_table(manifest, ("audio", "speaker", "text"))
    recordings = []
    for done, row in enumerate(rows, 1):
        recordings.append(Clip(row["speaker"], row["text"], read(manifest.parent / row["audio"])))
        progress("Reading recordings", done, len(rows))
    return recordings


def speech_of_each(recordings: Iterable[Clip]) -> list[Samples]:
    """Each speaker's recordings joined into one, without their pauses."""
    speakers = by_speaker(recordings).values()
    return [np.concatenate([without_pauses(each.samples) for each in own]) for own in speakers]


def without_pauses(samples: Samples) -> Samples:
    energy = log_energy(filter_banks(samples))
    low, high = np.percentile(energy, (5, 95))
    loud = energy > max(high - 35 * NEPERS_PER_DB, low + 0.3 * (high - low))
    kept = np.repeat(widened(loud, 8), HOP)
    return samples[: len(kept)][kept[: len(samples)]]
