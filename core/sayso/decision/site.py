"""Voice thresholds fitted to one site's own recordings. They hold nothing of anyone's voice."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from sayso.decision.calibration import Calibration, Scale, probit, scale_from
from sayso.decision.verdict import FALSE_ACCEPTS
from sayso.models import shipped

_LOOSER_REACH = probit(FALSE_ACCEPTS["standard"]) - probit(FALSE_ACCEPTS["convenient"])


@dataclass(frozen=True)
class SiteCalibration:
    scales: Mapping[str, Scale]  # by `setting`
    models: str  # the fingerprint of the shipped models that they were fitted to

    def __post_init__(self) -> None:
        numbers = [(scale.standard, scale.looser, scale.stricter) for scale in self.scales.values()]
        if not all(math.isfinite(number) for each in numbers for number in each):
            raise ValueError("a threshold is not a number")

    @property
    def outdated(self) -> bool:
        return self.models != shipped.fingerprint()

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> SiteCalibration:
        return cls(
            {name: scale_from(scale) for name, scale in dict(stored["scales"]).items()}, stored["models"]
        )

    @classmethod
    def from_format_1(cls, stored: Mapping[str, Any]) -> SiteCalibration:
        """From a calibration.json of the first release."""
        scales = {name: fusion["scale"] for name, fusion in dict(stored["voice"]).items()}
        renamed = {name: {"target": s["right"], "nontarget": s["wrong"], **s} for name, s in scales.items()}
        return cls.from_json({"scales": renamed, "models": stored["models"]})

    def applied_to(self, calibration: Calibration) -> Calibration:
        """Thresholds that were fitted to other models can only raise the shipped ones, at every level."""
        voice = dict(calibration.voice)
        for name in self.scales.keys() & voice.keys():
            scale = self.scales[name]
            voice[name] = replace(
                voice[name], scale=no_lower(voice[name].scale, scale) if self.outdated else scale
            )
        return replace(calibration, voice=voice)


def no_lower(scale: Scale, other: Scale) -> Scale:
    """`scale`, raised where any of its thresholds lies below the other's."""
    standard = max(scale.standard, other.standard)
    looser = min(each.looser + (standard - each.standard) / _LOOSER_REACH for each in (scale, other))
    return replace(scale, standard=standard, looser=looser, stricter=max(scale.stricter, other.stricter))
