import numpy as np
import pytest

from sayso.errors import InputError
from sayso.hmm.gaussians import Mixtures
from sayso.hmm.phoneme_models import PhonemeModels, Utterance
from sayso.hmm.topology import Topology
from sayso.papers.best_path import SentencePath
from sayso.text.lexicon import pronounce
from sayso.text.phonemes import UNITS

COUNT = 3 * len(UNITS)
# State s emits the number s, so frames can spell out any path.
MODELS = PhonemeModels(
    Mixtures(np.arange(COUNT, dtype=float)[:, None], np.full((COUNT, 1), 0.05), np.eye(COUNT)),
    Topology(np.full((len(UNITS), 3), 0.5)),
)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("spoken", "words"),
    [("SIL DH AH K AE T SIL", [-1, 0, 0, 1, 1, 1, -1]), ("DH IY SIL K AE T", [0, 0, -1, 1, 1, 1])],
)
def test_the_path_recovers_the_pronunciation_the_pauses_and_every_boundary(spoken, words, seed):
    units = [UNITS.index(name) for name in spoken.split()]
    states = (3 * np.array(units)[:, None] + np.arange(3)).ravel()
    lengths = np.random.default_rng(seed).integers(1, 6, len(states))
    frames = states.repeat(lengths)[:, None].astype(float)
    path = SentencePath.find(MODELS, Utterance(frames, pronounce("the cat")))
    assert path.units.tolist() == units
    assert path.words[::3].tolist() == words
    assert path.entries.tolist() == [0, *np.cumsum(lengths)]


def test_fewer_frames_than_states_are_refused():
    with pytest.raises(InputError, match="too short"):
        SentencePath.find(MODELS, Utterance(np.zeros((14, 1)), pronounce("the cat")))
