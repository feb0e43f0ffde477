"""The 39-value front end of Fakotakis, Georgila and Tsopanoglou."""

import numpy as np

from sayso.arrays import RATE, Floats
from sayso.features.cepstra import cepstra
from sayso.features.frames import deltas, emphasised, frames
from sayso.features.mel import NEPERS_PER_DB, log_mel

FRAME = 320  # samples: 20 ms
HOP = 160  # samples: 10 ms
CEPSTRA = 19
ENERGY = 2 * CEPSTRA  # the column of the normalised energy
ENERGY_RANGE_DB = 75.0
_BANDS = 26
_SPEECH_WITHIN_DB = 35.0


def extract(samples: Floats) -> Floats:
    """MFCCs 1 to 19, their deltas, and the energy in dB below the loudest frame's: (T, 39)."""
    framed = frames(samples, FRAME, HOP)
    if not len(framed):
        return np.empty((0, ENERGY + 1), np.float32)
    window = np.hamming(FRAME).astype(np.float32)
    static = cepstra(log_mel(emphasised(framed, 0.95) * window, _BANDS), CEPSTRA + 1)[:, 1:]
    energy_db = np.log(framed.var(axis=1) + 1e-16) / NEPERS_PER_DB
    normalised = np.maximum(energy_db - energy_db.max(), -ENERGY_RANGE_DB)
    return np.column_stack([static, deltas(static, 1), normalised]).astype(np.float32)


def centred(vectors: Floats) -> Floats:
    """Cepstral mean subtraction over the speech frames, which removes the microphone's response."""
    result = vectors.copy()
    if len(vectors):
        result[:, :CEPSTRA] -= vectors[vectors[:, ENERGY] > -_SPEECH_WITHIN_DB, :CEPSTRA].mean(axis=0)
    return result


def boundary_s(frame: int) -> float:
    """The time halfway between the middle of this frame and that of the one before."""
    return (frame * HOP + (FRAME - HOP) / 2) / RATE


def frame_after(time_s: float) -> int:
    """The first frame whose middle is not before this time."""
    return max(0, int(np.ceil((time_s * RATE - FRAME / 2) / HOP)))
