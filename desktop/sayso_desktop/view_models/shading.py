"""A sound's spectrogram at any zoom. Each column stands for all the sound that it covers."""

import numpy as np
from numpy.typing import NDArray

from sayso.arrays import RATE, Floats, Samples
from sayso.features.spectrogram import NARROW_BAND, autocorrelations, mean_spectrogram_db, spectrogram_db
from sayso_desktop.view_models.viewport import Span

_TILE = 64  # columns computed together
_TILES_KEPT = 256
_RANGE_DB = 55  # from the darkest shade to none
_COARSE = (
    2048  # samples. Columns this far apart are kept for the whole sound, and wider ones are their means.
)
_OVERLAP = 3  # columns that each one's window spans, so that no rate of pulses beats with theirs
_NO_PULSES = 1024  # samples in a window that smooths away even the lowest pitch


class Shading:
    def __init__(self, capacity: int) -> None:
        # Autocorrelations, from which either bandwidth follows. They take memory only as they are filled.
        self._coarse = np.zeros((capacity // _COARSE + 1, NARROW_BAND), np.float32)
        self._filled = 0
        self._tiles: dict[tuple[int, int, int], Floats] = {}
        self._samples: Samples = np.empty(0, np.float32)

    def extend(self, samples: Samples) -> None:
        """Take all the sound so far."""
        filled = max(0, (len(samples) - _COARSE // 2) // _COARSE)
        if filled > self._filled:
            centres = np.arange(self._filled, filled) * _COARSE + _COARSE // 2
            self._coarse[self._filled : filled] = autocorrelations(samples, centres, 2 * _COARSE, NARROW_BAND)
        self._samples, self._filled = samples, filled

    def shades(self, span: Span, columns: int, window: int, scale: float) -> tuple[Span, NDArray[np.uint8]]:
        """A spectrogram that covers the span, (bins, T), from 0 for nothing to 255 for its loudest.

        Sound far below `scale`, a sample value, stays faint even if nothing louder is in the span.
        """
        hop = 1 << max(2, int(np.log2(max(1.0, 2 * span.length_s * RATE / columns))))
        first, last = int(span.start_s * RATE) // hop, min(int(span.end_s * RATE), len(self._samples)) // hop
        tiles = [self._tile(window, hop, tile) for tile in range(first // _TILE, last // _TILE + 1)]
        levels_db = np.hstack(tiles)[:, first % _TILE :][:, : last - first + 1]
        top_db = max(float(levels_db.max()), 20 * float(np.log10(scale)) - 30)
        shades = (levels_db - (top_db - _RANGE_DB)) * (255 / _RANGE_DB)
        return Span(first * hop / RATE, (last + 1) * hop / RATE), shades.clip(0, 255).astype(np.uint8)

    def _tile(self, window: int, hop: int, index: int) -> Floats:
        levels_db = self._tiles.pop((window, hop, index), None)
        if levels_db is None:
            levels_db = np.ascontiguousarray(self._columns(window, hop, index * _TILE).T)
        if ((index + 1) * _TILE + _OVERLAP) * hop + window < len(self._samples):  # or it is still to change
            self._tiles[window, hop, index] = levels_db
            if len(self._tiles) > _TILES_KEPT:
                del self._tiles[next(iter(self._tiles))]
        return levels_db

    def _columns(self, window: int, hop: int, first: int) -> Floats:
        if hop >= _COARSE:
            each = hop // _COARSE
            rows = self._coarse[: self._filled, :window][first * each : (first + _TILE) * each]
            means = np.zeros((_TILE, window), np.float32)
            for column, start in enumerate(range(0, len(rows), each)):
                means[column] = rows[start : start + each].mean(axis=0)
            return mean_spectrogram_db(means, window)
        centres = (first + np.arange(_TILE)) * hop + hop // 2
        length = min(_OVERLAP * hop, max(_NO_PULSES, 2 * hop))
        if length <= window:
            return spectrogram_db(self._samples, centres, window)
        return mean_spectrogram_db(autocorrelations(self._samples, centres, length, window), window)
