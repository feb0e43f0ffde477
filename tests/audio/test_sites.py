import numpy as np
import pytest

from sayso.arrays import RATE
from sayso.audio import effects
from sayso.audio.files import read
from sayso.audio.sites import KINDS, SITES, draw_site
from sayso.models.demo_voices import demo_voices


@pytest.fixture(scope="module")
def speech():
    return read(demo_voices()[1].tests[0][0])[: 2 * RATE]


@pytest.mark.parametrize("kind", KINDS)
def test_a_random_site_changes_speech_the_same_way_every_time(speech, kind):
    for seed in range(6):
        first, second = (
            draw_site(kind, np.random.default_rng(seed))(speech, np.random.default_rng(0)) for _ in "12"
        )

        assert first.dtype == np.float32
        assert 0.01 < first.std() / speech.std() < 100
        assert not np.array_equal(first, speech)
        np.testing.assert_array_equal(first, second)


def test_the_hum_is_at_50_hz_and_as_loud_as_the_speech(speech):
    heard = SITES["hum"].change(speech, np.random.default_rng(0))
    added = heard - np.pad(speech, (len(heard) - len(speech)) // 2)

    assert np.fft.rfftfreq(len(added), 1 / RATE)[abs(np.fft.rfft(added)).argmax()] == pytest.approx(
        50, abs=0.5
    )
    assert added.std() == pytest.approx(speech.std(), rel=0.15)


def test_resynthesis_alone_changes_nothing(speech):
    np.testing.assert_allclose(effects.breathy(speech, 0, np.random.default_rng(0)), speech, atol=1e-5)
