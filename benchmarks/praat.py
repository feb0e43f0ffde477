"""Explore's pitch and formants beside Praat's, on a corpus with TIMIT's phone labels.

uv run --with praat-parselmouth python -m benchmarks.praat TIMIT_FOLDER
"""

import sys
from pathlib import Path

import numpy as np
import parselmouth

from sayso.arrays import RATE, Floats
from sayso.audio.files import read
from sayso.evaluation.layouts import list_recordings
from sayso.evaluation.recording import Recording
from sayso.evaluation.spotting import read_phones
from sayso_desktop.view_models.explore import span_of
from sayso_desktop.view_models.sound import Sound
from sayso_desktop.view_models.viewport import Span

_CEILINGS_HZ = {"f": 5500, "m": 5000}  # Praat must be told; Explore uses one for everyone


def _compare(recording: Recording, phones: Path) -> tuple[Floats, Floats]:
    """Explore's values and then Praat's: pitch, (frames, 2), and each vowel's formants, (vowels, 2, 3)."""
    samples = read(recording.path)
    sound, praat = Sound(len(samples) / RATE), parselmouth.Sound(samples.astype(float), RATE)
    sound.append(samples)
    sound.measure_until(sound.duration_s)
    times_s, contours = sound.contours(Span(0, sound.duration_s))
    pitch, formants = praat.to_pitch(0.01), praat.to_formant_burg(0.01, 5, _CEILINGS_HZ[recording.sex])
    vowels = []
    for span in (span_of(phone) for phone in read_phones(phones) if phone.label == "vowel"):
        ours, middle_s = sound.measurement(span), sound.contours(Span(span.at(0.25), span.at(0.75)))[0]
        theirs = [[formants.get_value_at_time(number, at_s) for number in (1, 2, 3)] for at_s in middle_s]
        vowels.append([(ours.f1_hz, ours.f2_hz, ours.f3_hz), np.nanmedian(theirs, axis=0)])
    return np.column_stack([contours[:, 0], [*map(pitch.get_value_at_time, times_s)]]), np.array(vowels)


def main(corpus: Path) -> None:
    recordings = list_recordings(corpus).recordings
    print("sex\tvalue\tcount\tmedian difference (Hz)\twithin 10%")
    for sex in _CEILINGS_HZ:
        compared = [_compare(each, each.phones) for each in recordings if each.sex == sex and each.phones]
        pitch, formants = map(np.concatenate, zip(*compared, strict=True))
        voiced = np.isfinite(pitch)
        pairs = {"pitch": pitch[voiced.all(axis=1)]} | {f"F{n + 1}": formants[:, :, n] for n in range(3)}
        for name, both in pairs.items():
            apart = abs(both[:, 0] - both[:, 1])
            near = np.mean(apart < both[:, 1] / 10)
            print(f"{sex}\t{name}\t{len(both)}\t{np.nanmedian(apart):.1f}\t{near:.1%}")
        print(f"{sex}\tvoicing\t{len(pitch)}\t\t{np.mean(voiced[:, 0] == voiced[:, 1]):.1%} of frames agree")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
