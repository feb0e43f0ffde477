"""Explore's pitch, intensity and formants beside Praat's, on any corpus that `sayso evaluate` reads.

uv run --with praat-parselmouth python -m benchmarks.praat FOLDER [RECORDINGS_OF_EACH_SEX]
"""

import sys
from pathlib import Path

import numpy as np
import parselmouth

from sayso.arrays import RATE, Floats
from sayso.audio.files import read
from sayso.engine import Engine
from sayso.evaluation.layouts import list_recordings
from sayso.evaluation.recording import Recording
from sayso.evaluation.spotting import read_phones
from sayso.features.contours import INTENSITY, PITCH, STEP_S, Contours, Ranges

_HIGH_VOICE_HZ = 170  # Praat must be told the formant ceiling: 5.5 kHz above this pitch, else 5 kHz
_AUDIBLE_DB = 40  # under the loudest frame
_JUMP_OCTAVES = 0.6


def _compare(recording: Recording, engine: Engine) -> dict[str, Floats]:
    """For each thing measured, Explore's values beside Praat's: (n, 2)."""
    samples, contours = read(recording.path), Contours(Ranges())
    vowels = list(engine.spot_vowels(contours.passing([samples])))
    if recording.phones:
        vowels = [phone for phone in read_phones(recording.phones) if phone.label == "vowel"]
    times_s, rows = contours.between(0, len(samples) / RATE)
    praat = parselmouth.Sound(samples.astype(float), RATE)
    pitch = np.array([*map(praat.to_pitch(STEP_S).get_value_at_time, times_s)])
    intensity = np.array([*map(praat.to_intensity(time_step=STEP_S).get_value, times_s)])
    formants = praat.to_formant_burg(STEP_S, 5, 5500 if np.nanmedian(pitch) > _HIGH_VOICE_HZ else 5000)
    pairs = []
    for vowel in vowels:
        ours, quarter_s = contours.measurement(vowel.start_s, vowel.end_s), (vowel.end_s - vowel.start_s) / 4
        middle_s, _ = contours.between(vowel.start_s + quarter_s, vowel.end_s - quarter_s)
        theirs = [[formants.get_value_at_time(number, at_s) for number in (1, 2, 3)] for at_s in middle_s]
        pairs.append([(ours.f1_hz, ours.f2_hz, ours.f3_hz), np.median(theirs, axis=0)])
    audible = intensity > np.nanmax(intensity) - _AUDIBLE_DB
    return {
        "pitch": np.column_stack([rows[:, PITCH], pitch]),
        "intensity": np.column_stack([rows[:, INTENSITY], intensity])[audible],
        **{f"F{n + 1}": np.reshape(pairs, (-1, 2, 3))[:, :, n] for n in range(3)},
    }


def main(corpus: Path, most: int = 200) -> None:
    recordings, engine = list_recordings(corpus).recordings, Engine()
    print("sex\tvalue\tcount\tmedian difference (Hz or dB)\twithin 10%")
    for sex in sorted({recording.sex for recording in recordings}):
        own = [recording for recording in recordings if recording.sex == sex]
        compared = [_compare(recording, engine) for recording in own[:: -(-len(own) // most)]]
        pairs = {name: np.concatenate([each[name] for each in compared]) for name in compared[0]}
        for name, every in pairs.items():
            both = every[np.isfinite(every).all(axis=1)]
            apart = abs(both[:, 0] - both[:, 1])
            print(
                f"{sex}\t{name}\t{len(both)}\t{np.median(apart):.2f}\t{np.mean(apart < both[:, 1] / 10):.1%}"
            )
        voiced = np.isfinite(pairs["pitch"])
        ours, theirs = (abs(np.diff(np.log2(pairs["pitch"]), axis=0)) > _JUMP_OCTAVES).sum(axis=0)
        print(f"{sex}\tvoicing\t{len(voiced)}\t\t{np.mean(voiced[:, 0] == voiced[:, 1]):.1%} of frames agree")
        print(f"{sex}\toctave jumps\t{len(compared)} recordings\t\t{ours}, and {theirs} in Praat")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
