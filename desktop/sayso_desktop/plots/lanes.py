"""Where a sound's waveform, spectrogram and tiers lie in the timeline, in pixels."""

from dataclasses import dataclass
from typing import cast

import numpy as np
from PySide6.QtCore import QRectF

from sayso.arrays import Floats
from sayso_desktop.view_models.explore import Exploration

_QUIETEST_DB, _LOUDEST_DB = 30, 100
_GAP_PX = 3
_TIER_ORDER = ("words", "phonemes", "vowels", "classes")


@dataclass(frozen=True)
class Overlays:
    pitch: bool = True
    formants: bool = True
    intensity: bool = True
    narrow_band: bool = False
    full_range: bool = False

    @property
    def top_hz(self) -> int:
        return 8000 if self.full_range else 5000


class Lanes:
    def __init__(self, exploration: Exploration, overlays: Overlays, area: QRectF, line_px: int) -> None:
        self.area = area
        self._span, self._pitch = exploration.viewport.span, exploration.ranges.pitch
        self._top_hz = overlays.top_hz
        names = [name for name in _TIER_ORDER if name in exploration.tiers]
        tier_px = round(float(np.clip(area.height() / 14, 1.05 * line_px, 1.6 * line_px)))
        rest_px = area.height() - len(names) * (tier_px + _GAP_PX) - _GAP_PX
        self.waveform = self._lane(area.top(), round(0.3 * rest_px))
        self.spectrogram = self._lane(self.waveform.bottom() + _GAP_PX, rest_px - self.waveform.height())
        self.tiers = {
            name: self._lane(self.spectrogram.bottom() + _GAP_PX + place * (tier_px + _GAP_PX), tier_px)
            for place, name in enumerate(names)
        }

    def x[Value: (float, Floats)](self, time_s: Value) -> Value:
        return self.area.left() + (time_s - self._span.start_s) * (self.area.width() / self._span.length_s)

    def time_s(self, x: float) -> float:
        return self._span.at((x - self.area.left()) / self.area.width())

    def hertz(self, y: float) -> float:
        return (self.spectrogram.bottom() - y) / self.spectrogram.height() * self._top_hz

    def frequency_y[Value: (float, Floats)](self, hertz: Value) -> Value:
        return self.spectrogram.bottom() - hertz * (self.spectrogram.height() / self._top_hz)

    def pitch_y[Value: (float, Floats)](self, hertz: Value) -> Value:
        """Every octave of the range is equally tall."""
        floor_hz, ceiling_hz = self._pitch.floor_hz, self._pitch.ceiling_hz
        return _up(self.spectrogram, cast(Value, np.log(hertz / floor_hz) / np.log(ceiling_hz / floor_hz)))

    def intensity_y[Value: (float, Floats)](self, level_db: Value) -> Value:
        return _up(self.waveform, (level_db - _QUIETEST_DB) / (_LOUDEST_DB - _QUIETEST_DB))

    def tier_at(self, y: float) -> str | None:
        return next((name for name, lane in self.tiers.items() if lane.top() <= y <= lane.bottom()), None)

    def _lane(self, top: float, height: float) -> QRectF:
        return QRectF(self.area.left(), top, self.area.width(), height)


def _up[Value: (float, Floats)](lane: QRectF, share: Value) -> Value:
    return cast(Value, lane.bottom() - np.clip(share, 0, 1) * lane.height())
