"""Forced alignment: which phoneme sounds in each frame of a transcribed recording, as the HMMs judge it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from sayso.arrays import Ints
from sayso.features.cepstra import mfcc
from sayso.hmm.phoneme_models import PhonemeModels
from sayso.hmm.trellis import viterbi
from sayso.text.lexicon import Word
from sayso.training.clips import Clip
from sayso.training.universal import transcribed


@dataclass(frozen=True, eq=False)
class LabelledClip:
    """Frame t covers the 25 ms from sample 160 t."""

    clip: Clip
    words: tuple[Word, ...]
    states: Ints  # (T,): 3 * the unit's index in UNITS + the state within it
    places: Ints  # (T,): 2i + 1 within word i, and 2i in the gap before it


def align(recordings: Iterable[Clip], models: PhonemeModels) -> Iterator[LabelledClip]:
    """Align by models of the "mfcc" front end, leaving out recordings that cannot be."""
    for recording, words in transcribed(recordings):
        sentence = models.topology.sentence(words)
        path = viterbi(sentence.graph, models.mixtures.emissions(mfcc(recording.samples)).log)
        if np.isfinite(path.log_likelihood):
            yield LabelledClip(
                recording, words, sentence.graph.states[path.nodes], sentence.places[path.nodes]
            )
