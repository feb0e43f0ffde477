"""The whole calibration, from trials on a few corpora under a few conditions."""

from collections.abc import Sequence

import numpy as np

from sayso.acoustic.channels import CHANNELS, Channel
from sayso.arrays import Floats
from sayso.decision.calibration import Calibration, Fusion, Scale, setting, weighted_sums
from sayso.decision.fusion import soft_minimum
from sayso.errors import InputError
from sayso.models import shipped
from sayso.scorers import campplus, registry
from sayso.scorers.words import WordMeasures
from sayso.text.lexicon import words
from sayso.training.fitting import Groups, fused, gaussian_of, logistic, scale_of, table, targets, voice_table
from sayso.training.trials import ScoredClaim

LEAST_TRIALS = 300  # in a group
_VOICE_PRIOR, _WORD_PRIOR = 0.01, 0.9
_EXCHANGES_PASSED = 0.1  # the share of sentences with one wrong word that may pass
_REPLAYS_PASSED = 0.001  # in the hardest group, by the sentence's score alone


def voice_trials(groups: Groups, channel: Channel) -> list[list[ScoredClaim]]:
    """The genuine and impostor trials of one channel, in those groups that have enough of them."""
    kinds = ("genuine", "impostor")
    parts = [
        [t for t in group if t.evidence.channel == channel and t.claim.kind in kinds] for group in groups
    ]
    return [part for part in parts if len(part) >= LEAST_TRIALS and 0 < targets(part).sum() < len(part)]


def _words_of(group: Sequence[ScoredClaim], kind: str) -> list[WordMeasures]:
    return [trial.evidence.words for trial in group if trial.claim.kind == kind and trial.evidence.words]


def _exchanged(trial: ScoredClaim) -> int:
    return int(np.argmax(np.array(words(trial.test.text)) != words(trial.claim.prompt)))


def _shifted(fusion: tuple[dict[str, float], float], target: Floats, nontarget: Floats, cut: float) -> Fusion:
    """A fusion whose threshold, `cut`, is moved to zero."""
    weights, bias = fusion
    return Fusion(
        weights, round(bias - cut, 4), Scale(gaussian_of(target - cut), gaussian_of(nontarget - cut), 0, 0, 0)
    )


def _word(groups: Groups) -> Fusion:
    """Every word of the genuine trials, against the exchanged word of the others."""
    names, tables, flags = list(_words_of(groups[0], "genuine")[0].each), [], []
    for group in groups:
        said = np.vstack([np.column_stack(list(each.each.values())) for each in _words_of(group, "genuine")])
        exchanged = [
            [values[_exchanged(trial)] for values in trial.evidence.words.each.values()]
            for trial in group
            if trial.claim.kind == "one-word" and trial.evidence.words
        ]
        tables.append(np.vstack([said, exchanged]))
        flags.append(np.arange(len(tables[-1])) < len(said))
    fusion = logistic(tables, flags, names, _WORD_PRIOR)
    target, nontarget = (
        np.array([soft_minimum(weighted_sums(*fusion, each.each)) for each in _words_of(groups[0], kind)])
        for kind in ("genuine", "one-word")
    )
    return _shifted(fusion, target, nontarget, float(np.quantile(nontarget, 1 - _EXCHANGES_PASSED)))


def _sentence(groups: Groups) -> Fusion:
    names = list(_words_of(groups[0], "genuine")[0].sentence)
    pairs = [(_words_of(group, "genuine"), _words_of(group, "replay")) for group in groups]
    tables = [table([each.sentence for each in said + other], names) for said, other in pairs]
    flags = [np.arange(len(said + other)) < len(said) for said, other in pairs]
    weights, bias = logistic(tables, flags, names, 0.5)
    scores = [values @ list(weights.values()) + bias for values in tables]
    cut = max(
        np.quantile(own[~target], 1 - _REPLAYS_PASSED) for own, target in zip(scores, flags, strict=True)
    )
    every, target = np.concatenate(scores), np.concatenate(flags)
    return _shifted((weights, bias), every[target], every[~target], float(cut))


def fit(groups: Groups) -> Calibration:
    """To every measure in the trials, with CAM++'s and without. The first group sets the words threshold."""
    fusions, methods = {}, {}
    for channel in CHANNELS:
        if not (chosen := voice_trials(groups, channel)):
            raise InputError(f"There are too few trials through the {channel} channel.")
        flags, measured = list(map(targets, chosen)), chosen[0][0].evidence.voice
        for neural in (False, True):
            names = [name for name in measured if neural or not name.startswith(campplus.SCORER.name)]
            tables = [voice_table(group, names) for group in chosen]
            fusions[setting(channel, neural)] = fused(chosen, *logistic(tables, flags, names, _VOICE_PRIOR))
        methods[str(channel)] = {
            scorer.name: scale_of([voice_table(group, [scorer.name])[:, 0] for group in chosen], flags)
            for scorer in registry.SCORERS
            if scorer.name in measured
        }
    worded = [group for group in groups if _words_of(group, "replay")]
    return Calibration(fusions, methods, _word(worded), _sentence(worded), shipped.fingerprint())
