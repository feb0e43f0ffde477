"""The whole calibration, from groups of trials under many conditions."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sayso.acoustic.channels import CHANNELS
from sayso.arrays import Floats
from sayso.decision.calibration import Calibration, Fusion, Scale, setting, weighted_sums
from sayso.decision.fusion import soft_minimum
from sayso.errors import InputError
from sayso.models import shipped
from sayso.scorers import campplus, registry
from sayso.scorers.words import WordMeasures
from sayso.text.lexicon import words
from sayso.training.fitting import Sample, Weights, gaussian_of, levelled_logistic, logistic, scale_of, table
from sayso.training.trials import Group, ScoredClaim

_VOICE_PRIOR, _WORD_PRIOR = 0.01, 0.9
# Signs of a strange site, which may only lower a score.
_CAUTIONS = dict.fromkeys(
    ("phoneme excess", "enrolled divergence", "self score", "remoteness", "tonal noise"), -1
)
_EXCHANGES_PASSED = 0.1  # the share of sentences with one wrong word that may pass
_REPLAYS_PASSED = 0.001  # in the hardest group, by the sentence's score alone


def _words_of(group: Group, kind: str) -> list[WordMeasures]:
    return [each.evidence.words for each in group.trials if each.claim.kind == kind and each.evidence.words]


def _exchanged(trial: ScoredClaim) -> int:
    return int(np.argmax(np.array(words(trial.test.text)) != words(trial.claim.prompt)))


def _sample(targets: Floats, nontargets: Floats) -> Sample:
    return Sample(np.vstack([targets, nontargets]), np.arange(len(targets) + len(nontargets)) < len(targets))


def _shifted(weights: Weights, target: Floats, nontarget: Floats, cut: float) -> Fusion:
    """A fusion whose threshold, `cut`, is moved to zero."""
    scale = Scale(gaussian_of(target - cut), gaussian_of(nontarget - cut), 0, 0, 0)
    return Fusion(weights[0], round(weights[1] - cut, 4), scale)


def _word(groups: Sequence[Group]) -> Fusion:
    """Every word of the genuine trials, against the exchanged word of the others."""
    samples = []
    for group in groups:
        said = np.vstack([np.column_stack(list(each.each.values())) for each in _words_of(group, "genuine")])
        exchanged = [
            [values[_exchanged(trial)] for values in trial.evidence.words.each.values()]
            for trial in group.trials
            if trial.claim.kind == "one-word" and trial.evidence.words
        ]
        samples.append(_sample(said, np.array(exchanged)))
    weights = logistic(samples, list(_words_of(groups[0], "genuine")[0].each), _WORD_PRIOR)
    target, nontarget = (
        np.array([soft_minimum(weighted_sums(*weights, each.each)) for each in _words_of(groups[0], kind)])
        for kind in ("genuine", "one-word")
    )
    return _shifted(weights, target, nontarget, float(np.quantile(nontarget, 1 - _EXCHANGES_PASSED)))


def _sentence(groups: Sequence[Group]) -> Fusion:
    names = list(_words_of(groups[0], "genuine")[0].sentence)
    said, others = (
        [table([each.sentence for each in _words_of(group, kind)], names) for group in groups]
        for kind in ("genuine", "replay")
    )
    weights = logistic(list(map(_sample, said, others, strict=True)), names, 0.5)
    target, nontarget = (
        [each @ list(weights[0].values()) + weights[1] for each in own] for own in (said, others)
    )
    cut = max(np.quantile(each, 1 - _REPLAYS_PASSED) for each in nontarget)
    return _shifted(weights, np.concatenate(target), np.concatenate(nontarget), float(cut))


def fit(groups: Sequence[Group]) -> Calibration:
    """To every measure in the trials, with CAM++'s and without.

    The first group sets the words threshold, and the first through each channel the single scorers' scales.
    """
    fusions, methods = {}, {}
    for channel in CHANNELS:
        chosen = [voices for group in groups if (voices := group.voices(channel)).is_enough]
        if not chosen:
            raise InputError(f"There are too few trials through the {channel} channel.")
        measured = chosen[0].trials[0].evidence.voice
        scorers = [scorer.name for scorer in registry.SCORERS if scorer.name in measured]
        for neural in (False, True):
            names = [name for name in measured if neural or not name.startswith(campplus.SCORER.name)]
            samples = [group.sample(names) for group in chosen]
            weights = levelled_logistic(samples, names, dict.fromkeys(scorers, 1) | _CAUTIONS, _VOICE_PRIOR)
            fusions[setting(channel, neural)] = Fusion(*weights, scale_of(samples, weights))
        first = replace(chosen[0], allowance=0.5)
        methods[str(channel)] = {name: scale_of([first.sample([name])], ({name: 1}, 0)) for name in scorers}
    worded = [group for group in groups if _words_of(group, "replay")]
    return Calibration(fusions, methods, _word(worded), _sentence(worded), shipped.fingerprint())
