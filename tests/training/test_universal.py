import random

import numpy as np
import pytest

from sayso.features.cepstra import mfcc
from sayso.hmm.phoneme_models import Utterance
from sayso.text import prompts
from sayso.text.lexicon import pronounce
from sayso.training.universal import baum_welch, pool, train_universal
from tests.support.speech import speak


@pytest.mark.parametrize("kind", ["tied", "continuous"])
def test_training_from_a_flat_start_learns_the_words_and_never_loses_likelihood(kind):
    rng = random.Random(0)
    texts = [prompts.draw(rng) for _ in range(30)]
    *taught, last = (Utterance(mfcc(speak(text)), pronounce(text)) for text in texts)
    models, totals = train_universal(taught, kind, lambda *_: None), []
    for _ in range(4):
        models, total = baum_welch(
            models, taught, 0.02 * np.concatenate([u.frames for u in taught]).var(axis=0)
        )
        totals.append(total)

    assert totals == sorted(totals)
    others = [models.log_likelihood(Utterance(last.frames, each.words)) for each in taught]
    assert models.log_likelihood(last) > max(others)


def test_a_pool_finds_the_clusters():
    rng = np.random.default_rng(0)
    frames = np.concatenate([rng.normal(-4, 1, (1500, 6)), rng.normal(4, 1, (500, 6))])

    found = pool(frames, 2, rng)

    np.testing.assert_allclose(sorted(found.means.mean(axis=1)), [-4, 4], atol=0.2)
    np.testing.assert_allclose(sorted(found.weights[0]), [0.25, 0.75], atol=0.03)
