"""The few numbers that turn measurements into log likelihood ratios, and error rates into thresholds."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from statistics import NormalDist
from typing import Any

import numpy as np

from sayso.acoustic.channels import Channel
from sayso.arrays import Floats
from sayso.decision.verdict import FALSE_ACCEPTS, Gaussian, Score
from sayso.errors import SystemFault
from sayso.models import shipped
from sayso.scorers.scorer import Measures


def probit(rate: float) -> float:
    """How many standard deviations out a normal tail holds the share `rate`."""
    return -NormalDist().inv_cdf(rate)


@dataclass(frozen=True)
class Scale:
    """Where a score falls in target and non-target trials. Thresholds lie on two lines in `probit`."""

    target: Gaussian
    nontarget: Gaussian
    standard: float  # the threshold for the standard level's error rate
    looser: float  # its slope toward commoner errors
    stricter: float  # and toward rarer ones

    def score(self, value: float, false_accepts: float) -> Score:
        beyond = probit(false_accepts) - probit(FALSE_ACCEPTS["standard"])
        threshold = self.standard + beyond * (self.stricter if beyond > 0 else self.looser)
        return Score(value, threshold, self.target, self.nontarget)


@dataclass(frozen=True)
class Fusion:
    """A weighted sum of measures, fitted to be a natural log likelihood ratio."""

    weights: Mapping[str, float]
    bias: float
    scale: Scale

    def __call__(self, measures: Measures) -> float:
        return float(self.each(measures))

    def each(self, measures: Mapping[str, Floats] | Measures) -> Floats:
        """For measures that hold many values."""
        return weighted_sums(self.weights, self.bias, measures)


def weighted_sums(
    weights: Mapping[str, float], bias: float, measures: Mapping[str, Floats] | Measures
) -> Floats:
    sums: Floats = np.array(list(weights.values())) @ np.array([measures[name] for name in weights]) + bias
    return sums


def setting(channel: Channel, neural: bool) -> str:
    """The key of a voice fusion."""
    return f"{channel} with CAM++" if neural else channel


@dataclass(frozen=True)
class Calibration:
    voice: Mapping[str, Fusion]  # by `setting`
    methods: Mapping[str, Mapping[str, Scale]]  # by channel, then by method
    word: Fusion
    sentence: Fusion
    models: str  # the fingerprint of the shipped models that these numbers were fitted to

    def text(self) -> str:
        return json.dumps(asdict(self), indent=1, allow_nan=False) + "\n"

    @classmethod
    def load(cls, path: Path) -> Calibration:
        try:
            stored = json.loads(path.read_bytes())
            return cls(
                {name: _fusion(fusion) for name, fusion in stored["voice"].items()},
                {
                    channel: {name: scale_from(scale) for name, scale in scales.items()}
                    for channel, scales in stored["methods"].items()
                },
                _fusion(stored["word"]),
                _fusion(stored["sentence"]),
                stored["models"],
            )
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise SystemFault(f"The calibration {path} cannot be read: {error}.") from error


@cache
def shipped_calibration() -> Calibration:
    """Thresholds mean nothing with other models than they were fitted to, so those are refused."""
    calibration = Calibration.load(shipped.CALIBRATION)
    if calibration.models != shipped.fingerprint():
        raise SystemFault(
            "The models have been retrained or changed since their thresholds were fitted, so nothing can be "
            "judged. Refit them with `python -m benchmarks.calibration`, or install Sayso again."
        )
    return calibration


def scale_from(stored: Mapping[str, Any]) -> Scale:
    target, nontarget = Gaussian(**stored["target"]), Gaussian(**stored["nontarget"])
    return Scale(target, nontarget, *(float(stored[name]) for name in ("standard", "looser", "stricter")))


def _fusion(stored: Mapping[str, Any]) -> Fusion:
    return Fusion(dict(stored["weights"]), float(stored["bias"]), scale_from(stored["scale"]))
