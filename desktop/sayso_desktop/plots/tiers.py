"""The timeline's tiers: a box and a name for each segment, and a shade over the waveform for each vowel."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF

from sayso.acoustic.evidence import Segment
from sayso_desktop.plots.fitted import Caption, FittedPlot
from sayso_desktop.plots.lanes import Lanes
from sayso_desktop.theme import Colours, colours, faded
from sayso_desktop.view_models.explore import Exploration, is_doubtful, overlapping

_SEGMENT_PX = 2  # segments with less room than this would only be a smear
_BRIEF_S = 0.08  # classes are spelt out once a phone this short has room for the longest name
_LONGEST_SYMBOL = 2  # letters. A symbol may overhang its box, but a word is cut short.
_SHORT_NAMES = {"vowel": "V", "semivowel": "S", "nasal": "N"}


def _fills(look: Colours) -> dict[str, QColor]:
    return {
        "lane": QColor(look.window),
        "shade": faded(look.accent, 0.14),
        "vowel": faded(look.accent, 0.3),
        "doubtful": faded(look.accent, 0.1),
        "semivowel": faded(look.series[2], 0.3),
        "nasal": faded(look.series[3], 0.3),
        "aligned": faded(look.muted, 0.3),
    }


class TierBoxes:
    """One item holds all the boxes of a colour."""

    def __init__(self, plot: FittedPlot) -> None:
        self._plot = plot
        self._shown: dict[str, list[tuple[float, ...]]] = {}
        self._bars: dict[str, pg.BarGraphItem] = {kind: plot.add_bars() for kind in _fills(colours())}

    def recolour(self, look: Colours) -> None:
        for kind, fill in _fills(look).items():
            self._bars[kind].setOpts(brush=fill)

    def show(self, exploration: Exploration, lanes: Lanes) -> list[Caption]:
        """Set the boxes, and return the names that there is room for."""
        boxes: defaultdict[str, list[tuple[float, ...]]] = defaultdict(list)  # left, right, top, bottom
        captions = []
        for name, lane in lanes.tiers.items():
            boxes["lane"].append((lane.left(), lane.right(), lane.top(), lane.bottom()))
            seen = overlapping(exploration.tiers[name], exploration.viewport.span)
            if len(seen) * _SEGMENT_PX > lane.width():
                advice = f"Zoom in to see {len(seen):,} segments"
                captions.append(Caption(lane.center().x(), lane.center().y(), advice, colours().muted))
                continue
            edges = [
                (max(lanes.x(s.start_s), lane.left()), min(lanes.x(s.end_s), lane.right())) for s in seen
            ]
            for segment, (left, right) in zip(seen, edges, strict=True):
                sides = round(left), max(round(right) - (2 if name == "words" else 1), round(left) + 1)
                boxes[_kind(name, segment)].append((*sides, lane.top(), lane.bottom()))
                if name == "vowels":
                    boxes["shade"].append((*sides, lanes.waveform.top(), lanes.waveform.bottom()))
            metrics = self._plot.metrics
            spelt = name == "words" or lanes.x(_BRIEF_S) - lanes.x(0.0) > metrics.horizontalAdvance(
                "semivowel"
            )
            captions += _names(seen, edges, lane, metrics, spelt)
        for kind, bars in self._bars.items():
            bars.setVisible(kind in boxes)
            if kind in boxes and boxes[kind] != self._shown.get(kind):
                self._shown[kind] = boxes[kind]
                x0, x1, y0, y1 = np.array(boxes[kind]).T
                bars.setOpts(x0=x0, x1=x1, y0=y0, y1=y1)
        return captions


def _kind(tier: str, segment: Segment) -> str:
    if tier == "vowels":
        return "doubtful" if is_doubtful(segment) else "vowel"
    return segment.label if tier == "classes" else "aligned"


def _names(
    seen: Sequence[Segment],
    edges: list[tuple[float, float]],
    lane: QRectF,
    metrics: QFontMetricsF,
    spelt: bool,
) -> Iterator[Caption]:
    look, free_from = colours(), lane.left()
    for segment, (left, right) in zip(seen, edges, strict=True):
        name = segment.label if spelt else _SHORT_NAMES.get(segment.label, segment.label)
        if len(name) > _LONGEST_SYMBOL:
            name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, right - left - 2).lstrip("…")
        name += "?" if is_doubtful(segment) else ""
        middle, half_px = (left + right) / 2, metrics.horizontalAdvance(name) / 2
        if right - left > 0.6 * half_px and free_from < middle - half_px and middle + half_px < lane.right():
            free_from = middle + half_px + 1
            yield Caption(middle, lane.center().y(), name, look.muted if is_doubtful(segment) else look.text)
