"""Were these words said? Measures of an alignment, given how this person's phonemes come across."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from sayso.acoustic.alignment import Alignment
from sayso.arrays import Floats
from sayso.models.shipped import MODELS, load_arrays
from sayso.scorers.scorer import Measures
from sayso.text.phonemes import UNITS

_RELEVANCE = 10.0  # how many of a person's own phonemes outweigh what is usual


@dataclass(frozen=True, eq=False)
class WordMeasures:
    each: Mapping[str, Floats]  # a value for every word
    sentence: Measures


def confusions(alignments: Iterable[Alignment]) -> Floats:
    """(units, units): how often each was meant, and which was heard."""
    counts = np.zeros((len(UNITS), len(UNITS)))
    for alignment in alignments:
        np.add.at(counts, alignment.units, alignment.heard)
    return counts


@cache
def _usual() -> Floats:
    counts: Floats = load_arrays(MODELS / "confusions.npz")["counts"] + 0.03  # no confusion is impossible
    return counts


def accent_of(alignments: Iterable[Alignment]) -> Floats:
    """(units, units): P(heard | meant, this person) / P(heard). With no alignments, it is everyone's."""
    usual = _usual()
    counts = confusions(alignments) + _RELEVANCE * usual / usual.sum(axis=1, keepdims=True)
    ratios: Floats = counts / counts.sum(axis=1, keepdims=True) / (usual.sum(axis=0) / usual.sum())
    return ratios.astype(np.float32)


def measure_words(alignment: Alignment, accent: Floats) -> WordMeasures:
    """The shortfall in a gap is charged to the words on either side."""
    count, expected = alignment.by_word(np.ones(len(alignment.units))), accent[alignment.units]
    gaps = alignment.shortfalls[:-1:2] + alignment.shortfalls[2::2]
    likely = alignment.by_word(np.log(np.vecdot(alignment.heard, expected)))
    each = {
        "shortfall": np.sqrt(1 + np.maximum(alignment.shortfalls[1::2] + gaps / 2, 0)),
        "gaps": np.sqrt(1 + np.maximum(gaps, 0)),
        "peaks": alignment.by_word(alignment.peaks) / np.sqrt(count),
        "likely": likely,
        "likely each": likely / count,
        "typical": alignment.by_word(np.vecdot(alignment.heard, np.log(expected))),
        "brevity": 1 / count,
        "rest": (likely.sum() - likely) / np.maximum(count.sum() - count, 1),
    }
    sentence = {
        "shortfall": float(np.sqrt(alignment.shortfall)),
        "likely": float(likely.sum() / count.sum()),
        "peaks": float(alignment.peaks.mean()),
    }
    return WordMeasures(each, sentence)
