"""The Viterbi path of an utterance through the concatenated model of its text."""

from dataclasses import dataclass

import numpy as np

from sayso.arrays import Floats, Ints
from sayso.errors import InputError
from sayso.hmm.phoneme_models import STATES, PhonemeModels, Utterance
from sayso.hmm.trellis import viterbi


@dataclass(frozen=True, eq=False)
class SentencePath:
    """The trellis has a row for each state that the path visits, in order: three to a phoneme or pause."""

    states: Ints  # (rows,)
    words: Ints  # (rows,): the index of the word that a row belongs to, or -1 in a pause
    rows: Ints  # (T,): where the path is at each frame
    log_likelihoods: Floats  # (T, all states of the models)

    @classmethod
    def find(cls, models: PhonemeModels, utterance: Utterance) -> SentencePath:
        sentence = models.topology.sentence(utterance.words or ())
        log_likelihoods = models.mixtures.emissions(utterance.frames).log
        path = viterbi(sentence.graph, log_likelihoods)
        if not np.isfinite(path.log_likelihood):
            raise InputError("The recording is too short to hold this sentence.")
        nodes, rows = np.unique(path.nodes, return_inverse=True)  # no arc leads to an earlier node
        word, inside = np.divmod(sentence.places[nodes], 2)
        return cls(sentence.graph.states[nodes], np.where(inside, word, -1), rows, log_likelihoods)

    @property
    def units(self) -> Ints:
        """The phonemes and pauses along the path, as indices into UNITS."""
        return self.states[::STATES] // STATES

    @property
    def entries(self) -> Ints:
        """The path is in row i from frame entries[i] up to entries[i + 1]."""
        return np.searchsorted(self.rows, np.arange(len(self.states) + 1))
