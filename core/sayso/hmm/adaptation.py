"""Phoneme-dependent/independent (PDI) adaptation of universal phoneme models to one speaker."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sayso.errors import InputError
from sayso.hmm.phoneme_models import PhonemeModels, Utterance
from sayso.hmm.reestimation import gather_one_state, with_means, with_weights

_MOST_STEPS = 100
_ONE_STATE_ITERATIONS = 2  # the first learns the weights that the second uses


@dataclass(frozen=True)
class Priors:
    """How many frames' worth of trust the universal models keep. The paper's is none."""

    means: float = 0
    weights: float = 0


PUBLISHED = Priors()


def steps(series: str) -> str:
    """A series as the paper writes it, spelled out: "D(ID)^2" is "DIDID"."""
    spelled, changes = "".join(series.upper().split()), 1
    while changes and len(spelled) <= _MOST_STEPS:
        spelled, changes = re.subn(
            r"(?:([DI])(?=\^)|\(([DI]+)\))(?:\^(\d{1,2})(?!\d)|(?!\^))",
            lambda found: (found[1] or found[2]) * int(found[3] or 1),
            spelled,
        )
    if not re.fullmatch(f"[DI]{{1,{_MOST_STEPS}}}", spelled):
        raise InputError(f"{series!r} is not a series of 1 to {_MOST_STEPS} D and I steps, such as D(ID)^4.")
    return spelled


def dependent_step(
    models: PhonemeModels,
    utterances: Sequence[Utterance],
    universal: PhonemeModels,
    priors: Priors = PUBLISHED,
) -> PhonemeModels:
    """D: means and weights re-estimated through the concatenated model of each utterance's text."""
    statistics = models.expect(utterances).statistics
    mixtures = with_means(models.mixtures, statistics, priors.means, universal.mixtures.means)
    return replace(
        models, mixtures=with_weights(mixtures, statistics, priors.weights, universal.mixtures.weights)
    )


def independent_step(
    models: PhonemeModels,
    utterances: Sequence[Utterance],
    universal: PhonemeModels,
    priors: Priors = PUBLISHED,
) -> PhonemeModels:
    """I: the means replaced by those of a one-state HMM that starts with equal weights."""
    frames = np.concatenate([utterance.frames for utterance in utterances])
    count = len(models.mixtures.means)
    single = replace(models.mixtures, weights=np.full((1, count), 1 / count, frames.dtype))
    for _ in range(_ONE_STATE_ITERATIONS):
        statistics = gather_one_state(single, frames)
        single = with_weights(
            with_means(single, statistics, priors.means, universal.mixtures.means), statistics
        )
    return replace(models, mixtures=replace(models.mixtures, means=single.means))


def adapt(
    universal: PhonemeModels,
    utterances: Sequence[Utterance],
    series: str = "D(ID)^4",
    priors: Priors = PUBLISHED,
) -> PhonemeModels:
    models = universal
    for step in steps(series):
        models = (dependent_step if step == "D" else independent_step)(models, utterances, universal, priors)
    return models
