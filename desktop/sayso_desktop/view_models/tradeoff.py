"""What an evaluation's scores would decide at any threshold."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from sayso.arrays import Floats
from sayso.decision.verdict import Level
from sayso.evaluation.metrics import Curve, curve, histogram_bins
from sayso.evaluation.scores import LEVELS, WORDS, Kind, Scores

type Contest = tuple[str, Kind]  # a measure, and the kind of non-target trial that it must keep out

_TAIL = 0.002  # of each kind's scores: a few wild ones must not squeeze the rest together


@dataclass(frozen=True, eq=False)
class TradeOff:
    curve: Curve
    det: tuple[Floats, Floats]  # false accepts and false rejects, in normal deviates
    trials: tuple[int, int]  # target and non-target
    edges: Floats  # (bins + 1,)
    heights: tuple[Floats, Floats]  # (bins,) each: target and non-target, with the tallest of each at 1
    thresholds: Mapping[Level, float]

    @property
    def balanced(self) -> float:
        """The threshold at which the two errors come nearest, halfway between two scores."""
        at = int(np.argmin(abs(self.curve.false_rejects - self.curve.false_accepts)))
        near = self.curve.thresholds[max(at - 1, 0) : at + 1]
        return float(near.clip(self.edges[0], self.edges[-1]).mean())

    def errors(self, threshold: float) -> tuple[int, int]:
        """How many target trials fall short of it, and how many non-target ones reach it."""
        false_rejects, false_accepts = self.curve.at(threshold)
        return round(false_rejects * self.trials[0]), round(false_accepts * self.trials[1])


def trade_offs(scores: Scores) -> dict[Contest, TradeOff]:
    """For each measure that judged both target and non-target trials. Slow for a large corpus."""
    contests: list[Contest] = [(method, "impostor") for method in scores.methods]
    if WORDS in scores.measures:
        contests += [(WORDS, "replay"), (WORDS, "one-word")]
    found = {}
    for measure, kind in contests:
        target, nontarget = scores.values(measure, "genuine"), scores.values(measure, kind)
        if np.isfinite(target).any() and np.isfinite(nontarget).any():
            thresholds = {level: scores.measures[measure].threshold(level) for level in LEVELS}
            found[measure, kind] = trade_off(target, nontarget, thresholds)
    return found


def trade_off(target: Floats, nontarget: Floats, thresholds: Mapping[Level, float]) -> TradeOff:
    """A trial that was not judged, at -inf, counts as refused but is in no bin."""
    judged = [values[np.isfinite(values)] for values in (target, nontarget)]
    ends = np.concatenate(
        [*(np.quantile(each, (_TAIL, 1 - _TAIL)) for each in judged), [*thresholds.values()]]
    )
    margin = 0.05 * np.ptp(ends) or 1.0
    edges = np.linspace(ends.min() - margin, ends.max() + margin, histogram_bins(len(target)) + 1)
    targets, nontargets = (np.histogram(each.clip(edges[0], edges[-1]), edges)[0] for each in judged)
    errors = curve(target, nontarget)
    heights = targets / targets.max(), nontargets / nontargets.max()
    return TradeOff(errors, errors.det(), (len(target), len(nontarget)), edges, heights, thresholds)
