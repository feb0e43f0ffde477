"""Matsui and Furui's Table 3: does PDI fit the phonemes that were rare in training better than D alone?"""

import numpy as np

from sayso.arrays import Floats, Ints
from sayso.evaluation.corpus import Corpus
from sayso.evaluation.figures import SESSIONS
from sayso.evaluation.intervals import Bootstrap
from sayso.evaluation.recording import Recording
from sayso.evaluation.results import Estimate
from sayso.hmm.phoneme_models import STATES, PhonemeModels, Utterance
from sayso.papers.best_path import SentencePath
from sayso.text.lexicon import pronounce_if_known
from sayso.text.phonemes import PHONEMES, UNITS

PARTS = ("1st to 10th", "11th to 20th", "21st to 30th", "31st to 39th")
_PART = 10


def likelihood_moments(models: PhonemeModels, utterance: Utterance) -> Floats:
    """Each phoneme's frames on the best path, and their log likelihoods' sum and squares: (3, phonemes)."""
    path = SentencePath.find(models, utterance)
    states = path.states[path.rows]
    along = path.log_likelihoods[np.arange(len(states)), states].astype(float)
    moments = [np.bincount(states // STATES, along**power, len(UNITS)) for power in range(3)]
    return np.array(moments, float)[:, : len(PHONEMES)]


class FrequencyGains:
    """Accumulates two methods' log likelihood moments over the tests, by speaker and phoneme."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._places = {name: place for place, name in enumerate(corpus.enrolment)}
        self._moments: dict[str, Floats] = {}  # by group: (speakers, 2 methods, 3, phonemes)

    def add(self, test: Recording, moments: Floats) -> None:
        for group in filter(None, ("all", SESSIONS.get(self._corpus.session_of(test)))):
            if group not in self._moments:
                self._moments[group] = np.zeros((len(self._places), *moments.shape))
            self._moments[group][self._places[test.speaker]] += moments

    def by_group(self) -> dict[str, list[Estimate]]:
        """The first method's normalised log likelihood less the second's, in each of the PARTS."""
        parts = np.array([self._ranks(name) for name in self._places]) // _PART
        speakers = np.arange(len(parts))
        bootstrap, gains = Bootstrap(speakers, speakers), {}
        for group, moments in self._moments.items():
            frames, sums, squares = moments.sum(axis=(0, 3)).T[:, :, None]
            mean = sums / frames
            fits = (moments[:, :, 1] / np.maximum(moments[:, :, 0], 1) - mean) / np.sqrt(
                squares / frames - mean**2
            )
            counted = [(moments[:, :, 0] > 0).all(axis=1) & (parts == part) for part in range(len(PARTS))]
            is_everything = group != "all" and np.array_equal(moments, self._moments["all"])
            if all(each.any() for each in counted) and not is_everything:
                totals = [
                    (((fits[:, 0] - fits[:, 1]) * each).sum(axis=1), each.sum(axis=1)) for each in counted
                ]
                gains[group] = [bootstrap.ratio(*total).estimate() for total in totals]
        return gains

    def _ranks(self, speaker: str) -> Ints:
        """Each phoneme's place by its frequency in the speaker's training texts, the rarest at 0."""
        words = [
            word for take in self._corpus.enrolment[speaker] for word in pronounce_if_known(take.text) or ()
        ]
        counts = np.bincount(
            [unit for word in words for unit in word.pronunciations[0]], minlength=len(PHONEMES)
        )
        return np.argsort(np.argsort(counts, kind="stable"))
