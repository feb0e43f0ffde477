"""The named measurements of a claim, normalised by the cohort, that fusion weighs."""

from collections.abc import Mapping, Sequence

import numpy as np

from sayso.acoustic.alignment import Reading
from sayso.acoustic.evidence import Quality
from sayso.arrays import Floats
from sayso.decision.calibration import Measures
from sayso.features.mel import HOP_S
from sayso.scorers.probe import Probe
from sayso.scorers.voiceprint import View
from sayso.text.lexicon import Word

METHODS = ("phoneme", "vowel", "embedding", "neural")
_NEAREST = 30  # cohort speakers
_CLEAN_DB = 30


def likeness(first: Floats, second: Floats, cohort: Floats) -> Measures:
    """Of two pairs of embeddings. A high cosine means less where voices crowd together or scatter widely."""
    built_in, neural = np.vecdot(first, second).tolist()
    ranked = np.sort(np.array([first[0], second[0]]) @ cohort.T)
    crowding, scatter = (
        float(ranked[:, -_NEAREST:].mean()),
        float(ranked[:, -2 * _NEAREST :].std(axis=1).mean()),
    )
    measures = {"embedding": built_in - crowding, "crowding": crowding, "scatter": scatter}
    return measures | {"neural": neural} if first[1].any() else measures


def of_voice(
    probe: Probe, quality: Quality, view: View, words: Sequence[Word] | None, cohort: Floats
) -> Measures:
    """Adapted Gaussians learn a room's noise with the voice, and so favour anyone heard in that noise."""
    phoneme, vowel = probe.phoneme_score(view, words), probe.vowel_score(view)
    shared = float(np.minimum(probe.masking, view.masking).mean())
    return {
        "phoneme": phoneme,
        "vowel": vowel,
        "shared noise": shared,
        "Gaussians in shared noise": shared * (phoneme + vowel),
        **likeness(probe.embeddings, view.embeddings, cohort),
        "commonness": probe.commonness,
        "shortness": 1 / max(float(probe.speech.sum()) * HOP_S, 1),
        "noise": max(0, 1 - quality.snr_db / _CLEAN_DB),
    }


def of_words(reading: Reading, accent: Floats) -> Mapping[str, Floats]:
    """Each measure has a value for every word. A word shares the blame for what is said beside it."""
    count = reading.by_word(np.ones(len(reading.units)))
    gaps = reading.shortfalls[:-1:2] + reading.shortfalls[2::2]
    expected = accent[reading.units]
    likely = reading.by_word(np.log(np.vecdot(reading.heard, expected)))
    return {
        "shortfall": np.sqrt(1 + np.maximum(reading.shortfalls[1::2] + gaps / 2, 0)),
        "gaps": np.sqrt(1 + np.maximum(gaps, 0)),
        "peaks": reading.by_word(reading.peaks) / np.sqrt(count),
        "likely": likely,
        "likely each": likely / count,
        "typical": reading.by_word(np.vecdot(reading.heard, np.log(expected))),
        "brevity": 1 / count,
        "rest": (likely.sum() - likely) / np.maximum(count.sum() - count, 1),
    }


def of_sentence(reading: Reading, accent: Floats) -> Measures:
    likely = np.log(np.vecdot(reading.heard, accent[reading.units]))
    shortfall = np.sqrt(max(reading.shortfalls.sum(), 0) / len(likely))
    return {
        "shortfall": float(shortfall),
        "likely": float(likely.mean()),
        "peaks": float(reading.peaks.mean()),
    }
