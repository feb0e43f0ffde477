from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from sayso.decision.fusion import Evidence, words_score
from sayso.evaluation.claims import Claim
from sayso.evaluation.recording import Recording
from sayso.scorers.words import WordMeasures
from sayso.training.fusion import fit
from sayso.training.trials import Group, ScoredClaim

SAID = Recording(Path("take.wav"), "a", text="one two three")
PROMPTS = {
    "genuine": SAID.text,
    "impostor": SAID.text,
    "replay": "four five six",
    "one-word": "one nine three",
}
WRONG = {"genuine": [0, 0, 0], "impostor": [0, 0, 0], "replay": [1, 1, 1], "one-word": [0, 1, 0]}


def trials(seed):
    """Unit normals. A target adds 3 to the embedding and 4 to CAM++; a wrong word adds 3 to a shortfall."""
    rng, found = np.random.default_rng(seed), []
    for kind, count in (("genuine", 1500), ("impostor", 8000), ("replay", 500), ("one-word", 1500)):
        for noise in rng.normal(size=(count, 6)):
            target, shortfalls = kind != "impostor", noise[3:] + 3 * np.array(WRONG[kind])
            voice = {"embedding": noise[0] + 3 * target, "neural": noise[1] + 4 * target, "useless": noise[2]}
            words = WordMeasures({"shortfall": shortfalls}, {"shortfall": shortfalls.mean()})
            found.append(
                ScoredClaim(SAID, Claim("a", kind, PROMPTS[kind]), Evidence("wide", voice, words, 0))
            )
    return found


@pytest.fixture(scope="module")
def calibration():
    wide = trials(0)
    return fit(
        [
            Group(wide),
            Group([replace(each, evidence=replace(each.evidence, channel="narrow")) for each in wide]),
        ]
    )


def test_the_weights_are_those_of_the_true_log_likelihood_ratio(calibration):
    built_in, both = (calibration.voice[name].weights for name in ("wide", "wide with CAM++"))

    assert built_in == pytest.approx({"embedding": 3, "useless": 0}, abs=0.4)
    assert both == pytest.approx({"embedding": 3, "neural": 4, "useless": 0}, abs=1)


def test_the_thresholds_hold_on_new_trials(calibration):
    fusion, passed = calibration.voice["wide"], {kind: [] for kind in PROMPTS}
    for each in trials(1):
        voice = fusion.scale.score(fusion(each.evidence.voice), 1e-2).passed
        passed[each.claim.kind].append(voice and words_score(each.evidence.words, calibration)[0] >= 0)

    shares = {kind: np.mean(flags) for kind, flags in passed.items()}
    assert shares["genuine"] > 0.5
    assert shares["impostor"] <= 0.01
    assert shares["replay"] <= 0.004
    assert shares["one-word"] <= 0.15
