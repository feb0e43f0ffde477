"""From sound at any rate, in any number of channels, to the mono 16 kHz that the rest of Sayso hears."""

import numpy as np
import soxr

from sayso.arrays import RATE, Floats, Samples
from sayso.audio.downmix import Downmix


class Converter:
    """Converts one stream, block by block. Files and the microphone both pass through here."""

    def __init__(self, rate: int, channels: int) -> None:
        self._resampler = soxr.ResampleStream(rate, RATE, 1) if rate != RATE else None
        self._downmix = Downmix(rate, channels)

    def convert(self, block: Floats) -> Samples:
        """`block` is (n, channels). The resampler holds a few milliseconds back until `flush`."""
        mono = self._downmix.mix(block)
        return self._resampler.resample_chunk(mono) if self._resampler else mono

    def flush(self) -> Samples:
        nothing = np.zeros(0, np.float32)
        return self._resampler.resample_chunk(nothing, last=True) if self._resampler else nothing
