import numpy as np
import pytest

from sayso.errors import InputError
from sayso.evaluation.experiments.equal_error import HeldOutTrials
from sayso.models.demo_voices import demo_voices
from sayso.papers.matsui_furui import PromptedSystem


def unwatched(*_):
    pass


@pytest.mark.parametrize(
    ("targets", "nontargets", "threshold"),
    [
        ([5, 6], [1, 3], 4),  # no errors: the middle of the gap
        ([2, 5, 6, 7], [0, 1, 3, 4.5], 3.75),  # one error in four of each kind
        ([5, 6], [-np.inf, 3], 4),
        ([5, 6], [-np.inf], 5),
    ],
)
def test_the_threshold_makes_both_errors_equal(targets, nontargets, threshold):
    assert HeldOutTrials(np.array(targets, float), np.array(nontargets, float)).threshold == threshold


def test_trials_are_scored_by_a_system_that_never_heard_them():
    cori, john = (voice.enrolment[:3] for voice in demo_voices()[:2])
    system, without = PromptedSystem(series="D"), PromptedSystem(series="D")
    spoken = {}
    for name, takes in (("Cori", cori), ("John", john)):
        spoken[name] = [system.utterance(*take) for take in takes]
        system.register(name, spoken[name])
        without.enroll(name, takes[:2])
    registered = dict(system.speakers)
    trials = HeldOutTrials.run(system, spoken, unwatched)
    assert system.speakers == registered
    assert trials.targets == pytest.approx([without.score("Cori", *cori[2]), without.score("John", *john[2])])
    impostor, replay = without.score("John", *cori[2]), without.score("Cori", cori[2][0], cori[1][1])
    assert trials.nontargets[:2] == pytest.approx([impostor, replay])
    assert len(trials.nontargets) == 4
    with pytest.raises(InputError, match="two sentences"):
        HeldOutTrials.run(system, {name: own[:1] for name, own in spoken.items()}, unwatched)
