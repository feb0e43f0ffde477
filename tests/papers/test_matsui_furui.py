import numpy as np
import pytest

from sayso.errors import InputError
from sayso.hmm.adaptation import adapt
from sayso.models.demo_voices import demo_voices
from sayso.papers.matsui_furui import PromptedSystem

CORI, JOHN, LJ = demo_voices()


def enrolled(**choices):
    system = PromptedSystem(**choices)
    system.enroll("Cori", CORI.enrolment)
    return system


@pytest.fixture(scope="module")
def system():
    return enrolled()


def test_one_threshold_stops_other_voices_and_other_words_with_one_person_enrolled(system):
    (path, text), (_, other_text) = CORI.tests[:2]
    genuine = [system.score("Cori", *take) for take in CORI.tests]
    wrong = [system.score("Cori", *take) for take in (JOHN.tests[0], LJ.tests[0], (path, other_text))]
    assert min(genuine) > max(wrong)
    threshold = (min(genuine) + max(wrong)) / 2
    assert system.verify("Cori", path, text, threshold)
    assert not system.verify("Cori", path, other_text, threshold)


def test_registering_the_impostor_lowers_only_her_normalised_score():
    system = enrolled(series="D")
    before = [system.score("Cori", *LJ.tests[0], normalised=how) for how in (False, True)]
    system.enroll("LJ", LJ.enrolment)
    assert system.score("Cori", *LJ.tests[0], normalised=False) == before[0]
    assert system.score("Cori", *LJ.tests[0]) < before[1] - 0.5


@pytest.mark.parametrize(
    ("front_end", "kind"), [("lpc", "continuous"), ("mfcc", "tied"), ("mfcc", "continuous")]
)
def test_every_kind_of_model_prefers_its_speaker(front_end, kind):
    system = enrolled(front_end=front_end, kind=kind, series="D^2")
    assert system.score("Cori", *CORI.tests[0]) > system.score("Cori", *LJ.tests[0])


def test_a_recording_too_short_for_the_prompt_is_rejected(system):
    blip = np.random.default_rng(0).normal(0, 0.1, 2000), 16_000
    assert not system.verify("Cori", blip, CORI.tests[0][1], threshold=-1e9)


def test_bad_calls_are_explained(system):
    with pytest.raises(InputError, match="Nobody named 'Eve'"):
        system.score("Eve", *CORI.tests[0])
    with pytest.raises(InputError, match="no takes"):
        system.enroll("Eve", [])
    with pytest.raises(InputError, match="too short"):
        system.score("Cori", (np.zeros(100), 16_000), "hello")
    with pytest.raises(InputError, match="tied and continuous"):
        PromptedSystem(kind="discrete")


def test_stepping_through_a_series_ends_at_the_models_that_it_gives_at_once(system):
    utterances = [system.utterance(*take) for take in CORI.enrolment]
    stages = list(system.adaptation(utterances))
    whole = adapt(system.universal, utterances, "D(ID)^4")
    assert len(stages) == 10
    assert stages[0] is system.universal
    assert np.array_equal(stages[-1].mixtures.means, whole.mixtures.means)
    assert np.array_equal(system.speakers["Cori"].mixtures.weights, whole.mixtures.weights)
