"""What a recording goes through before it is heard. A condition changes tests alone; a site changes all."""

import zlib
from collections.abc import Mapping, Sequence

import numpy as np

from sayso.arrays import Samples
from sayso.audio import degrade
from sayso.audio.sites import SITES, Change, Site
from sayso.evaluation.recording import Recording

CONDITIONS: Mapping[str, str] = {
    "clean": "as recorded",
    "noise": "with simulated noise 10 dB below the speech",
    "room": "through simulated rooms",
    "phone": "through a simulated telephone",
}

_CHANGES: Mapping[str, Change] = {
    "noise": lambda samples, rng: degrade.noisy(samples, 10, rng),
    "room": degrade.reverberant,
    "phone": lambda samples, _: degrade.telephone(samples),
}


def heard(recording: Recording, condition: str, site: str | Site | None = None) -> Samples:
    """The recording at a site and under a condition: the same samples every time."""
    changes = [(SITES[site] if isinstance(site, str) else site).change] if site else []
    return changed(recording.read(), changes + ([] if condition == "clean" else [_CHANGES[condition]]))


def changed(samples: Samples, changes: Sequence[Change]) -> Samples:
    """Seeded by the samples themselves, and kept within full scale."""
    rng = np.random.default_rng(zlib.crc32(samples.tobytes()))
    for change in changes:
        samples = change(samples, rng)
        samples = samples / np.float32(max(1.0, float(abs(samples).max()) / 0.99))
    return samples
