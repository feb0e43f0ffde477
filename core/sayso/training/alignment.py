"""Forced alignment: which phoneme sounds in each frame of a transcribed clip. The labels are a model's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from sayso.acoustic import alignment as acoustic
from sayso.acoustic.hearing import hear
from sayso.arrays import Flags, Ints
from sayso.features.cepstra import mfcc
from sayso.features.mel import FRAME, HOP
from sayso.hmm.phoneme_models import STATES, PhonemeModels
from sayso.hmm.trellis import viterbi
from sayso.models.network import Network
from sayso.text.lexicon import Word, pronounce_if_known, words
from sayso.text.phonemes import UNITS
from sayso.training.clips import Clip
from sayso.training.universal import transcribed

_HMM_WEIGHT = 0.3  # of the HMMs' log likelihoods beside the network's log posteriors
_WORD_SHORTFALL, _PHONEME_SHORTFALL, _GAP_SHORTFALL = 5.0, 4.0, 12.0  # nats that an accent may cost
_LEAST_RUN = 3  # words


@dataclass(frozen=True, eq=False)
class LabelledClip:
    """Frame t covers the 25 ms from sample 160 t."""

    clip: Clip
    words: tuple[Word, ...]
    states: Ints  # (T,): 3 * the unit's index in UNITS + the state within it
    places: Ints  # (T,): 2i + 1 within word i, and 2i in the gap before it
    clear: Flags  # (T,): where the phoneme network hears that very phoneme


def align(
    clips: Iterable[Clip], models: PhonemeModels, network: Network | None = None
) -> Iterator[LabelledClip]:
    """By HMMs of the "mfcc" front end, helped by a phoneme network. Clips that fit no path are left out."""
    for clip, said in transcribed(clips):
        sentence, scores = models.topology.sentence(said), models.mixtures.emissions(mfcc(clip.samples)).log
        heard = hear(network, clip.samples).scores.units if network else np.zeros((len(scores), len(UNITS)))
        path = viterbi(sentence.graph, _HMM_WEIGHT * scores + heard.repeat(STATES, 1) if network else scores)
        if np.isfinite(path.log_likelihood):
            states = sentence.graph.states[path.nodes]
            clear = heard[np.arange(len(states)), states // STATES] > np.log(0.5)
            yield LabelledClip(clip, said, states, sentence.places[path.nodes], clear)


def trusted_runs(clip: Clip, network: Network) -> Iterator[Clip]:
    """The runs of a teacher's words that the sound bears out, each as a clip of its own."""
    said = tuple(known[0] for known in map(pronounce_if_known, words(clip.text)) if known)
    found = acoustic.align(acoustic.decode(hear(network, clip.samples)), said) if said else None
    if found is None:
        return
    gaps = found.shortfalls[::2] < _GAP_SHORTFALL
    fits = found.shortfalls[1::2] < _WORD_SHORTFALL + _PHONEME_SHORTFALL * found.by_word(
        np.ones(len(found.units))
    )
    edges = np.flatnonzero(np.diff(fits & gaps[:-1] & gaps[1:], prepend=False, append=False))
    bounds = np.concatenate([[0], found.word_frames.ravel(), [len(found.places)]])
    for first, after in edges.reshape(-1, 2):
        if after - first >= _LEAST_RUN:
            samples = clip.samples[bounds[2 * first] * HOP : bounds[2 * after + 1] * HOP + FRAME]
            yield Clip(clip.speaker, " ".join(word.spelling for word in said[first:after]), samples)
