"""Wide and narrow bands. A take is compared with a voiceprint that has been through the same band."""

from typing import Literal, TypeAlias

import numpy as np

from sayso.acoustic.take import Take
from sayso.arrays import Floats, Samples
from sayso.audio import degrade
from sayso.features.mel import filter_banks

Channel: TypeAlias = Literal["wide", "narrow"]
CHANNELS: tuple[Channel, ...] = ("wide", "narrow")

NARROW_HZ = 4600  # telephones and Bluetooth headsets stop at 4 kHz


def channel_of(take: Take) -> Channel:
    return "narrow" if take.quality.bandwidth_hz < NARROW_HZ else "wide"


def _by_telephone(samples: Samples) -> Floats:
    centred = samples - samples.mean()
    return filter_banks(degrade.telephone(centred * np.float32(0.7 / (abs(centred).max() + 1e-12))))


def banks_through(take: Take, channel: Channel) -> Floats:
    return take.banks if channel == "wide" else _by_telephone(take.samples)


def banks_elsewhere(take: Take, channel: Channel, seed: int) -> list[Floats]:
    """The take as it might have sounded in noise and in a live room. A narrow band gets no copies."""
    if channel == "narrow":
        return []
    rng, samples = np.random.default_rng(seed), take.samples - take.samples.mean()
    copies = degrade.noisy(samples, rng.uniform(8, 20), rng), degrade.reverberant(samples, rng)
    return [filter_banks(copy) for copy in copies]
