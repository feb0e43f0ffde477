from itertools import combinations, pairwise, product

import numpy as np
import pytest

from sayso.hmm.topology import Topology
from sayso.papers.level_building import build_levels

DEPTH = 2


def best_by_enumeration(stay, follows, scores, levels):
    """Every string of models, and every way to share the frames among its states."""
    best = (-np.inf, (), ())
    for count in range(1, levels + 1):
        for models in product(range(len(stay)), repeat=count):
            states = [model * DEPTH + state for model in models for state in range(DEPTH)]
            prior = np.log([1 / len(stay), *(follows[pair] for pair in pairwise(models))]).sum()
            for cuts in combinations(range(1, len(scores)), len(states) - 1):
                bounds, total = (0, *cuts, len(scores)), prior
                for state, (start, end) in zip(states, pairwise(bounds), strict=True):
                    total += scores[start:end, state].sum() + np.log(1 - stay.flat[state])
                    total += (end - start - 1) * np.log(stay.flat[state])
                best = max(best, (total, models, bounds[::DEPTH]))
    return best


@pytest.mark.parametrize(("seed", "levels"), list(product(range(4), (1, 2, 4))))
def test_it_finds_the_best_string_of_at_most_so_many_models(seed, levels):
    rng = np.random.default_rng(seed)
    stay, follows = rng.uniform(0.2, 0.8, (2, DEPTH)), rng.dirichlet([2, 2], 2)
    scores = rng.normal(0, 4, (9, 2 * DEPTH))
    found = build_levels(Topology(stay), follows, scores, levels)
    total, models, bounds = best_by_enumeration(stay, follows, scores, levels)
    assert found.log_likelihood == pytest.approx(total, abs=1e-4)
    assert (tuple(found.models), tuple(found.bounds)) == (models, bounds)


def test_too_few_frames_give_no_string():
    found = build_levels(Topology(np.full((2, 3), 0.5)), np.full((2, 2), 0.5), np.zeros((2, 6)), 3)
    assert (found.log_likelihood, len(found.models)) == (-np.inf, 0)
