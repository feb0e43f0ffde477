"""Wide and narrow bands. A take is compared with a voiceprint that has been through the same band."""

from typing import Literal

import numpy as np

from sayso.acoustic.rumble import without_rumble
from sayso.acoustic.take import Take
from sayso.arrays import Floats, Samples
from sayso.audio import degrade
from sayso.features.mel import FRAME, HOP, filter_banks

type Channel = Literal["wide", "narrow"]
CHANNELS: tuple[Channel, ...] = ("wide", "narrow")

NARROW_HZ = 4600  # telephones and Bluetooth headsets stop at 4 kHz


def channel_of(take: Take) -> Channel:
    return "narrow" if take.quality.bandwidth_hz < NARROW_HZ else "wide"


def _sound(take: Take, frames: int) -> Samples:
    return without_rumble(take.samples[: (frames - 1) * HOP + FRAME])


def banks_through(take: Take, channel: Channel, frames: int) -> Floats:
    """The filter banks of the take's first frames. They do not depend on what follows."""
    if channel == "wide":
        return take.banks[:frames]
    samples = _sound(take, frames)
    return filter_banks(degrade.telephone(samples * np.float32(0.7 / (abs(samples).max() + 1e-12))))


def banks_elsewhere(take: Take, channel: Channel, frames: int, seed: int) -> list[Floats]:
    """The same as they might have sounded in noise and in a live room. A narrow band gets no copies."""
    if channel == "narrow":
        return []
    rng, samples = np.random.default_rng(seed), _sound(take, frames)
    copies = degrade.noisy(samples, rng.uniform(8, 20), rng), degrade.reverberant(samples, rng)
    return [filter_banks(copy) for copy in copies]
