"""Removing hum and rumble, which lie below any voice. It is a kernel, as scipy.signal is slow to import."""

import numpy as np

from sayso.arrays import Floats, Samples

# An elliptic high-pass filter: within 0.3 dB from 76 Hz up, and 45 dB down to 63 Hz.
SECTIONS = np.array(
    [
        [0.921511817008688, -1.84296145047222, 0.921511817008688, 1, -1.923361758397952, 0.926000861989957],
        [1, -1.9996072557862312, 1, 1, -1.9844276521841964, 0.985553601970138],
        [1, -1.9994105224176282, 1, 1, -1.9964844594191025, 0.9973460027136134],
    ]
)


class RumbleFilter:
    """Gives the same samples however they are cut into blocks."""

    def __init__(self) -> None:
        self._state: Floats = np.zeros((len(SECTIONS), 2))
        self._offset: float | None = None

    def __call__(self, block: Samples) -> Samples:
        from sayso.acoustic.biquads import biquads

        if self._offset is None and len(block):
            self._offset = float(block[0])  # a constant offset would start the filter ringing
        filtered = np.asarray(block - np.float32(self._offset or 0), np.float32)
        biquads(filtered, SECTIONS, self._state)
        return filtered


def without_rumble(samples: Samples) -> Samples:
    return RumbleFilter()(samples)
