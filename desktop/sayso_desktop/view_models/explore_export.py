"""Saving what Explore has found, for Praat, Audacity and spreadsheets."""

import csv
import math
from dataclasses import astuple
from pathlib import Path

from sayso.acoustic import labels
from sayso.arrays import RATE
from sayso_desktop.view_models.explore import Exploration


def write_textgrid(exploration: Exploration, path: Path) -> None:
    tiers: labels.Tiers = {"vowels": exploration.vowels, "classes": exploration.classes}
    labels.write(path, tiers, exploration.sound.duration_s)


def write_labels(exploration: Exploration, path: Path) -> None:
    labels.write(path, {"vowels": exploration.vowels}, exploration.sound.duration_s)


def write_measurements(exploration: Exploration, path: Path) -> None:
    """A row for each vowel. What could not be measured is left empty."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to show IPA
        table = csv.writer(file)
        table.writerow(["start_s", "end_s", "vowel", "pitch_hz", "f1_hz", "f2_hz", "f3_hz"])
        for vowel in exploration.vowels:
            hertz = ("" if math.isnan(value) else round(value) for value in astuple(vowel.measured))
            table.writerow([f"{vowel.start_s:.3f}", f"{vowel.end_s:.3f}", vowel.label, *hertz])


def write_sound(exploration: Exploration, path: Path) -> None:
    import soundfile

    with path.open("wb") as file:
        soundfile.write(file, exploration.sound.samples, RATE, "PCM_16", format="WAV")
