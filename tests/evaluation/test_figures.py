"""Verdicts whose every figure can be worked out on paper."""

from pathlib import Path

import numpy as np
import pytest

from sayso.decision.verdict import Gaussian, Reason, Score, Verdict
from sayso.evaluation.claims import Claim
from sayso.evaluation.columns import Judged, stack
from sayso.evaluation.corpus import Corpus
from sayso.evaluation.figures import Figures
from sayso.evaluation.recording import Recording
from sayso.evaluation.results import SpeakerErrors
from sayso.evaluation.scores import most_confused

THRESHOLDS = {"convenient": 1, "standard": 3, "strict": 5}
SEXES = {"Ada": "f", "Bea": "f", "Cal": "m", "Dan": "m"}
# The speaker, the session, the genuine score, the impostor's claim and its score.
TESTS = [
    ("Ada", "1", 6, "Bea", -2),
    ("Bea", "1", 4, "Ada", 0),
    ("Cal", "2", 2, "Dan", 3.5),
    ("Dan", "2", None, "Cal", None),
]


def verdict(value, threshold, words):
    if value is None:
        return Verdict("retry", Reason.NO_SPEECH, "Nothing was heard.", "", None)
    voice = Score(value, threshold, Gaussian(4, 2), Gaussian(0, 2))
    said = Score(words, 0, Gaussian(1, 1), Gaussian(-1, 1))
    outcome = "accept" if voice.passed and said.passed else "reject"
    return Verdict(outcome, Reason.MATCH, "", "", None, voice, said, methods={"vowel": voice})


@pytest.fixture(scope="module")
def scores():
    judged = []
    for speaker, session, own, rival, theirs in TESTS:
        claims = [
            Claim(speaker, "genuine", "a"),
            Claim(rival, "impostor", "a"),
            Claim(speaker, "replay", "b"),
        ]
        pairs = [(own, 1), (theirs, 1), (own, 0.5 if speaker == "Ada" else -1)]
        verdicts = [{level: verdict(v, t, words) for level, t in THRESHOLDS.items()} for v, words in pairs]
        judged.append(Judged.of(Recording(Path(speaker), speaker, session=session), claims, verdicts))
    return stack(judged, list(SEXES))


@pytest.fixture(scope="module")
def figures(scores):
    enrolment = {name: (Recording(Path(), name, sex, "1"),) for name, sex in SEXES.items()}
    return Figures(Corpus(Path(), "", enrolment, scores.tests, "", ()), scores)


def values(estimates):
    return {key: estimate.value for key, estimate in estimates.items()}


def test_the_voice_overall(figures):
    found = figures.voice("fused")[0]
    assert (found.group, found.genuine, found.impostor) == ("all", 4, 4)
    assert (found.equal_error.value, found.min_dcf.value, found.identified.value) == (0.25, 0.5, 0.5)
    assert values(found.false_rejects) == {"convenient": 0.25, "standard": 0.5, "strict": 0.75}
    assert values(found.false_accepts) == {"convenient": 0.25, "standard": 0.25, "strict": 0}


@pytest.mark.parametrize(("method", "offset"), [("fused", 0), ("vowel", 2)])
def test_cllr_takes_the_fused_score_as_it_is_and_a_method_by_its_bell_curves(figures, method, offset):
    favour = [6 - offset, 4 - offset, 2 - offset, 0, 2 + offset, offset, offset - 3.5, 0]
    assert figures.voice(method)[0].cllr.value == pytest.approx(np.log2(1 + np.exp(-np.array(favour))).mean())


def test_a_sex_has_its_own_impostors_and_a_session_meets_all(figures):
    found = {
        each.group: (each.genuine, each.impostor, each.identified.value) for each in figures.voice("fused")
    }
    assert found == {
        "all": (4, 4, 0.5),
        "female": (2, 2, 1),
        "male": (2, 2, 0),
        "same session": (2, 4, 1),
        "other session": (2, 4, 0),
    }


def test_whole_attempts(figures):
    found = next(each for each in figures.decisions() if (each.level, each.group) == ("standard", "all"))
    assert (found.not_accepted.value, found.retried.value) == (0.5, 0.25)
    assert values(found.accepted) == {"impostor": 0.25, "replay": 0.25}
    assert values(figures.words()) == {"replay": 0.25}


def test_a_steps_gain_is_the_fall_in_equal_error(figures, scores):
    systems = {"useless": np.zeros(len(scores)), "perfect": scores.of_kind("genuine") * 1.0}
    first, second = figures.steps("vowel", systems)
    assert (first.equal_error["all"].value, first.gain, second.gain.value) == (0.5, None, 0.5)


def test_confusions_and_worst_trials(scores):
    assert np.argwhere(scores.confusion()).tolist() == [[0, 0], [1, 1], [2, 3]]
    assert [trial.claimed for trial in scores.worst("genuine", 2)] == ["Dan", "Cal"]
    assert [(trial.claimed, trial.outcome) for trial in scores.worst("impostor", 1)] == [("Dan", "accept")]
    assert scores.worst("replay", 1)[0].claimed == "Ada"
    assert scores.measures["fused"].threshold("standard") == 3


def test_errors_by_speaker(figures):
    assert figures.speakers() == [
        SpeakerErrors("Cal", (1, 1), (0, 1), (1, 1), (1, 1), "Dan"),
        SpeakerErrors("Dan", (1, 1), (1, 1), (0, 1), (1, 1), ""),
        SpeakerErrors("Ada", (0, 1), (0, 1), (0, 1), (0, 1), ""),
        SpeakerErrors("Bea", (0, 1), (0, 1), (0, 1), (0, 1), ""),
    ]


def test_a_matrix_too_large_to_name_keeps_both_sides_of_its_commonest_errors():
    counts = 5 * np.eye(100, dtype=int)
    counts[90, 10], counts[50, 60] = 3, 1
    assert [most_confused(counts, most).tolist() for most in (2, 5)] == [[10, 90], [0, 10, 50, 60, 90]]
