import numpy as np
import pytest

from sayso.audio.files import read
from sayso.features.cepstra import mfcc
from sayso.hmm.phoneme_models import Utterance
from sayso.models.demo_voices import demo_voices
from sayso.text.lexicon import pronounce
from sayso.training.universal import baum_welch, pool, train_universal


@pytest.mark.parametrize("kind", ["tied", "continuous"])
def test_training_from_a_flat_start_learns_the_words_and_never_loses_likelihood(kind):
    *taught, last = (
        Utterance(mfcc(read(path)), pronounce(text))
        for voice in demo_voices()
        for path, text in voice.enrolment
    )
    models, totals = train_universal(taught, kind, lambda *_: None), []
    for _ in range(4):
        models, total = baum_welch(
            models, taught, 0.02 * np.concatenate([u.frames for u in taught]).var(axis=0)
        )
        totals.append(total)

    assert totals == sorted(totals)
    assert models.log_likelihood(last) > models.log_likelihood(Utterance(last.frames, taught[1].words))


def test_a_pool_finds_the_clusters():
    rng = np.random.default_rng(0)
    frames = np.concatenate([rng.normal(-4, 1, (1500, 6)), rng.normal(4, 1, (500, 6))])

    found = pool(frames, 2, rng)

    np.testing.assert_allclose(sorted(found.means.mean(axis=1)), [-4, 4], atol=0.2)
    np.testing.assert_allclose(sorted(found.weights[0]), [0.25, 0.75], atol=0.03)
