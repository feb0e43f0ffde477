"""Matsui and Furui's normalisation by a posteriori probability, and the cohort that ships for it.

    p(s, t | x) ≈ p(x | s, t) / Σᵢ Σⱼ p(x | sᵢ, tⱼ)

The sum over all speakers and texts is taken as the mean of the n highest likelihoods that the speakers'
free phoneme networks give, the claimed speaker's included.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from sayso.hmm.phoneme_models import PhonemeModels
from sayso.models.shipped import MODELS, load_arrays

BEST = 5  # the paper gives no n. The highest likelihood dominates the mean, so n matters little.
COHORT_MODELS = ("lpc", "tied")  # the front end and the kind that the cohort was adapted from
_COHORT_FILE = "paper-cohort.npz"


def log_evidence(free_log_likelihoods: Sequence[float]) -> float:
    """The log of the denominator: of the mean of the BEST highest likelihoods."""
    best = sorted(free_log_likelihoods)[-BEST:]
    return float(np.logaddexp.reduce(best) - np.log(len(best)))


def save_cohort(cohort: Sequence[PhonemeModels], folder: Path) -> None:
    np.savez_compressed(
        folder / _COHORT_FILE,
        means=np.array([models.mixtures.means for models in cohort], np.float16),
        log_weights=np.log([models.mixtures.weights for models in cohort]).astype(np.float16),
    )


def load_cohort(universal: PhonemeModels, folder: Path) -> tuple[PhonemeModels, ...]:
    stored = {name: values.astype(np.float32) for name, values in load_arrays(folder / _COHORT_FILE).items()}
    return tuple(
        replace(universal, mixtures=replace(universal.mixtures, means=means, weights=np.exp(log_weights)))
        for means, log_weights in zip(stored["means"], stored["log_weights"], strict=True)
    )


@cache
def shipped_cohort() -> tuple[PhonemeModels, ...]:
    """Models of training speakers, which join the registered ones so that one enrolled person is enough."""
    return load_cohort(PhonemeModels.universal(*COHORT_MODELS), MODELS)
