"""How much speech a take holds, and how well it was recorded."""

import numpy as np

from sayso.acoustic.evidence import Quality
from sayso.acoustic.rumble import without_rumble
from sayso.arrays import Flags, Floats, Samples
from sayso.features.frames import frames, widened
from sayso.features.mel import FRAME, HOP, HOP_S, NEPERS_PER_DB, centres_hz

_BAND_RANGE = 50 * NEPERS_PER_DB  # a band this far below the strongest carries nothing
_HOLE_RANGE, _HOLES_HZ, _HOLE_BANDS = 52 * NEPERS_PER_DB, (400, 3000), 5
_LEAST_POWER = 1e-14


def _decibels(power: float) -> float:
    return float(10 * np.log10(max(power, _LEAST_POWER)))


def _bandwidth_hz(strongest: Floats) -> float:
    """Where the speech ends, or where a wide hole in the telephone's band begins."""
    hertz, below = centres_hz(), strongest.max() - strongest
    dead = (below > _HOLE_RANGE) & (hertz > _HOLES_HZ[0]) & (hertz < _HOLES_HZ[1])
    top_hz = hertz[below < _BAND_RANGE].max()
    return float(min(top_hz, hertz[dead].min()) if dead.sum() >= _HOLE_BANDS else top_hz)


def measure(samples: Samples, banks: Floats, speech: Flags) -> Quality:
    """`banks` and `speech` have a row for each frame of the samples."""
    if not speech.any():
        return Quality(0, _decibels(float(samples.var()) if len(samples) else 0), 0, 0, 0)
    recorded, framed = (frames(each, FRAME, HOP) for each in (samples, without_rumble(samples)))
    # The quietest moments near the speech are the noise, unless they are padding.
    near = framed[widened(speech, 40) & (recorded[:, 0::40] != recorded[:, :1]).any(axis=1)]
    level_db = _decibels(float(framed[speech, :HOP].var()))
    noise_db = _decibels(float(np.percentile(np.vecdot(near, near), 7)) / FRAME) if len(near) else level_db
    spoken = recorded[speech, :HOP]
    span = spoken.max() - spoken.min()
    at_peak = (spoken >= spoken.max() - 0.005 * span) | (spoken <= spoken.min() + 0.005 * span)
    bandwidth_hz = _bandwidth_hz(np.percentile(banks[speech], 97, axis=0, method="nearest"))
    return Quality(
        float(speech.sum() * HOP_S), level_db, level_db - noise_db, float(at_peak.mean()), float(bandwidth_hz)
    )
