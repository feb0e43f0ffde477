import numpy as np
import pytest

from sayso.audio.files import read
from sayso.errors import InputError
from sayso.features.lpc import lpc_cepstra
from sayso.hmm.adaptation import Priors, adapt, steps
from sayso.hmm.phoneme_models import PhonemeModels, Utterance
from sayso.models.demo_voices import demo_voices
from sayso.text.lexicon import pronounce


def utterances(takes):
    return [Utterance(lpc_cepstra(read(path)), pronounce(text)) for path, text in takes]


@pytest.fixture(scope="module")
def universal():
    return PhonemeModels.universal("lpc", "tied")


@pytest.fixture(scope="module")
def enrolment():
    return utterances(demo_voices()[0].enrolment[:4])


@pytest.mark.parametrize(
    ("series", "spelled"),
    [("D", "D"), ("D(ID)^4", "DIDIDIDID"), ("d^3 i", "DDDI"), ("((DI)^2D)^2", "DIDIDDIDID"), ("(ID)", "ID")],
)
def test_series_read_as_the_paper_writes_them(series, spelled):
    assert steps(series) == spelled


@pytest.mark.parametrize("series", ["", "DX", "D(ID", "D^", "((D^99)^99)^99"])
def test_other_series_are_refused(series):
    with pytest.raises(InputError, match="series"):
        steps(series)


def test_dependent_steps_never_lower_the_likelihood(universal, enrolment):
    totals = [
        adapt(universal, enrolment, "D" * count).expect(enrolment).log_likelihood for count in (1, 2, 3)
    ]

    assert universal.expect(enrolment).log_likelihood < totals[0] <= totals[1] <= totals[2]


def test_an_independent_step_moves_the_means_alone(universal, enrolment):
    moved = adapt(universal, enrolment, "I").mixtures

    np.testing.assert_array_equal(moved.weights, universal.mixtures.weights)
    assert not np.allclose(moved.means, universal.mixtures.means)


def test_adapted_models_prefer_their_own_speaker_on_new_text(universal, enrolment):
    own = adapt(universal, enrolment, "DID", Priors(8, 30))
    same, other = (utterances(voice.tests[:1])[0] for voice in demo_voices()[:2])

    gains = [(own.log_likelihood(u) - universal.log_likelihood(u)) / len(u.frames) for u in (same, other)]
    assert gains[0] > max(gains[1], 0) + 0.5
