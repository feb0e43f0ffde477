import numpy as np
import pytest

from sayso.hmm.topology import Topology
from sayso.hmm.trellis import viterbi
from sayso.text.lexicon import pronounce
from sayso.text.phonemes import UNITS

TOPOLOGY = Topology(np.full((len(UNITS), 2), 0.5))


def misses(text, said, hesitant=False):
    """How many frames of the phonemes `said` the best path through `text` gets wrong."""
    states = [2 * UNITS.index(unit) + part for unit in said.split() for part in (0, 0, 1)]
    scores = np.full((len(states), 2 * len(UNITS)), -100.0)
    scores[np.arange(len(states)), states] = 0
    sentence = TOPOLOGY.sentence(pronounce(text), hesitant)
    return np.count_nonzero(sentence.graph.states[viterbi(sentence.graph, scores).nodes] != states)


@pytest.mark.parametrize("said", ["DH AH K AE T", "DH IY K AE T", "SIL DH AH SIL K AE T SIL"])
def test_pauses_are_optional_and_any_pronunciation_will_do(said):
    assert misses("the cat", said) == 0


@pytest.mark.parametrize("said", ["K AE T DH AH", "SIL SIL K AE T", "DH AH K SIL AE T"])
def test_no_path_reorders_skips_or_splits_a_word(said):
    assert misses("the cat", said) > 0


def test_only_a_hesitant_model_has_room_for_um():
    said = "DH AH SIL AH M SIL K AE T"

    assert misses("the cat", said, hesitant=True) == 0
    assert misses("the cat", said) > 0


def test_every_node_of_a_sentence_shares_out_a_probability_of_one():
    graph = TOPOLOGY.sentence(pronounce("read the cat")).graph

    np.testing.assert_allclose(np.bincount(graph.sources, graph.probabilities) + graph.ends, 1)
    assert graph.starts.sum() == pytest.approx(1)
