"""The whole calibration, from trials on a few corpora under a few conditions."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from sayso.acoustic.channels import CHANNELS, Channel
from sayso.arrays import Floats
from sayso.decision.calibration import Calibration, Fusion, Scale, setting, weighted_sums
from sayso.decision.measures import METHODS
from sayso.decision.weighing import softest
from sayso.models import shipped
from sayso.training.fitting import Groups, fused, genuine, logistic, scale_of, spread_of, table
from sayso.training.trials import Trial, WordTrial

WordGroups: TypeAlias = Sequence[Sequence[WordTrial]]

_BUILT_IN = (
    "phoneme",
    "vowel",
    "embedding",
    "crowding",
    "scatter",
    "commonness",
    "shortness",
    "noise",
    "shared noise",
    "Gaussians in shared noise",
)
_LEAST_GROUP = 300  # trials
_VOICE_PRIOR, _WORD_PRIOR = 0.01, 0.9
_EXCHANGES_PASSED = 0.15  # the share of sentences with one wrong word that may pass
_REPLAYS_PASSED = 0.001  # in the hardest group, by the sentence's score alone


def through(groups: Groups, channel: Channel) -> list[list[Trial]]:
    """The trials of one channel, in those groups that have enough of them."""
    parts = [[trial for trial in group if trial.channel == channel] for group in groups]
    return [part for part in parts if len(part) >= _LEAST_GROUP and 0 < genuine(part).sum() < len(part)]


def _shifted(fusion: tuple[dict[str, float], float], right: Floats, wrong: Floats, cut: float) -> Fusion:
    """A fusion whose threshold, `cut`, is moved to zero."""
    weights, bias = fusion
    return Fusion(
        weights, round(bias - cut, 4), Scale(spread_of(right - cut), spread_of(wrong - cut), 0, 0, 0)
    )


def _word(groups: WordGroups) -> Fusion:
    """Every word of the genuine trials, against the exchanged word of the others."""
    names = list(groups[0][0].each)
    tables, flags = [], []
    for group in groups:
        rows = [np.column_stack([trial.each[name] for name in names]) for trial in group]
        right = np.concatenate(
            [own for own, trial in zip(rows, group, strict=True) if trial.kind == "genuine"]
        )
        wrong = [own[t.changed] for own, t in zip(rows, group, strict=True) if t.kind == "exchanged"]
        tables.append(np.vstack([right, *wrong]))
        flags.append(np.arange(len(tables[-1])) < len(right))
    weights, bias = logistic(tables, flags, names, _WORD_PRIOR)
    right, exchanged = (
        np.array(
            [softest(weighted_sums(weights, bias, trial.each)) for trial in groups[0] if trial.kind == kind]
        )
        for kind in ("genuine", "exchanged")
    )
    return _shifted((weights, bias), right, exchanged, float(np.quantile(exchanged, 1 - _EXCHANGES_PASSED)))


def _sentence(groups: WordGroups) -> Fusion:
    names = list(groups[0][0].measures)
    chosen = [[trial for trial in group if trial.kind in ("genuine", "replay")] for group in groups]
    tables, flags = [table(group, names) for group in chosen], [genuine(group) for group in chosen]
    weights, bias = logistic(tables, flags, names, 0.5)
    scores = [values @ list(weights.values()) + bias for values in tables]
    cut = max(np.quantile(own[~right], 1 - _REPLAYS_PASSED) for own, right in zip(scores, flags, strict=True))
    every, right = np.concatenate(scores), np.concatenate(flags)
    return _shifted((weights, bias), every[right], every[~right], float(cut))


def fit(voices: Groups, words: WordGroups) -> Calibration:
    """The voice trials must hold CAM++'s measure. The first group of word trials sets their threshold."""
    fusions, methods = {}, {}
    for channel in CHANNELS:
        groups = through(voices, channel)
        flags = [genuine(group) for group in groups]
        for neural in (False, True):
            names = (*_BUILT_IN, "neural") if neural else _BUILT_IN
            tables = [table(group, names) for group in groups]
            fusions[setting(channel, neural)] = fused(groups, *logistic(tables, flags, names, _VOICE_PRIOR))
        methods[str(channel)] = {
            name: scale_of([table(group, [name])[:, 0] for group in groups], flags) for name in METHODS
        }
    return Calibration(fusions, methods, _word(words), _sentence(words), {}, shipped.fingerprint())
