"""Saving what Explore has found, for Praat, Audacity and spreadsheets."""

import csv
import io
from pathlib import Path

from sayso.acoustic import labels
from sayso.arrays import RATE
from sayso.features.contours import INTENSITY
from sayso.system.own_files import saved_draft
from sayso_desktop.view_models.explore import Exploration
from sayso_desktop.view_models.viewport import Span

_MOST_POINTS = 30_000  # of intensity: five minutes' worth. A longer sound has them further apart.


def write_textgrid(exploration: Exploration, path: Path) -> None:
    sound = exploration.sound
    times_s, rows = sound.contours(Span(0, sound.duration_s))
    step = 1 + (len(rows) - 1) // _MOST_POINTS if len(rows) else 1
    marks = (f"{level_db:.1f}" for level_db in rows[::step, INTENSITY])
    points = {"intensity": zip(times_s[::step].tolist(), marks, strict=True)}
    labels.write(path, exploration.tiers, sound.duration_s, points=points)


def write_labels(exploration: Exploration, path: Path) -> None:
    labels.write(path, {"vowels": exploration.vowels}, exploration.sound.duration_s)


def write_measurements(exploration: Exploration, path: Path) -> None:
    """A row for each vowel. What could not be measured is left empty."""
    # Excel needs the byte order mark to show IPA.
    with saved_draft(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file)
        table.writerow(["start_s", "end_s", "vowel", "pitch_hz", "f1_hz", "f2_hz", "f3_hz"])
        for vowel in exploration.vowels:
            hertz = vowel.measured.whole_hertz().values()
            table.writerow([f"{vowel.start_s:.3f}", f"{vowel.end_s:.3f}", vowel.label, *hertz])


def write_sound(exploration: Exploration, path: Path) -> None:
    import soundfile

    wave = io.BytesIO()  # soundfile would swallow the error of a full disk
    soundfile.write(wave, exploration.sound.samples, RATE, "PCM_16", format="WAV")
    with saved_draft(path) as draft:
        draft.write_bytes(wave.getbuffer())
