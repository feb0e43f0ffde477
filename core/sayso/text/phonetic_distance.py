"""How far a recording of one word is from passing for another: a weighted edit distance over phonemes."""

from collections.abc import Sequence

import numpy as np

from sayso.arrays import Floats
from sayso.text.lexicon import pronounce
from sayso.text.phonemes import NASALS, PHONEMES, SEMIVOWELS, VOWELS

_CLASSES = (VOWELS, SEMIVOWELS, NASALS, ("B", "D", "G", "K", "P", "T"))  # the rest are fricatives
_CLASS_OF = np.array([next((i for i, group in enumerate(_CLASSES) if p in group), -1) for p in PHONEMES])
_SUBSTITUTION = np.where(_CLASS_OF[:, None] == _CLASS_OF, 0.75, 1.0) * (1 - np.eye(len(PHONEMES)))
_SPARE = 0.5  # the cost of a phoneme too many at either end of the recording


def distances(wanted: Sequence[str], recorded: Sequence[str]) -> Floats:
    """(wanted, recorded): the cost of the edits for each phoneme of the wanted word.

    It is relative because the words check forgives a long word more wrong phonemes than a short one.
    """
    offered = [_phonemes(word) for word in recorded]
    lengths = np.array([len(phonemes) for phonemes in offered])
    padded = np.array([np.pad(phonemes, (0, lengths.max() - len(phonemes))) for phonemes in offered]).T
    steps = np.arange(len(padded) + 1.0)[:, None]
    ending = np.where(steps <= lengths, _SPARE * (lengths - steps), np.inf)
    rows = []
    for word in wanted:
        costs = np.zeros(ending.shape) + _SPARE * steps  # (phonemes used up, recorded)
        phonemes = _phonemes(word)
        for phoneme in phonemes:
            substituted = costs[:-1] + _SUBSTITUTION[phoneme][padded]
            costs += 1
            costs[1:] = np.minimum(costs[1:], substituted)
            costs = np.minimum.accumulate(costs - steps) + steps
        rows.append((costs + ending).min(axis=0) / len(phonemes))
    return np.array(rows)


def nearest(wanted: Sequence[str], recorded: Sequence[str], count: int) -> list[list[tuple[str, float]]]:
    """For each wanted word, the other recorded words that come closest, with their distances."""
    ranked = []
    for word, row in zip(wanted, distances(wanted, recorded), strict=True):
        closest = np.argsort(row, kind="stable")[: count + 1]
        ranked.append(
            [(recorded[i], round(float(row[i]), 2)) for i in closest if recorded[i] != word][:count]
        )
    return ranked


def _phonemes(word: str) -> tuple[int, ...]:
    return pronounce(word)[0].pronunciations[0]
