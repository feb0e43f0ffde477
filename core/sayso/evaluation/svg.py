"""A plot with two axes, as inline SVG. Lines differ in dashes as well as in colour."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

import numpy as np
from numpy.typing import ArrayLike

from sayso.arrays import Floats

# Okabe and Ito's, which are safe for colour blindness.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00")
_DASHES = ("none", "7 3", "2 3", "9 3 2 3", "4 4")
_SHAPES = ("M0 -5.5 5.5 4.5H-5.5z", "M-4.5 0a4.5 4.5 0 0 0 9 0a4.5 4.5 0 0 0 -9 0", "M-4 -4h8v8h-8z")
_CHARACTER = 7  # a generous width
_LEFT, _TOP, _RIGHT, _BOTTOM = 62, 30, 16, 46
_LEGEND_LINE = 17


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    ticks: Mapping[float, str]
    named: bool = False  # the ticks are the names of rows or columns, which get room and no grid

    @classmethod
    def spanning(cls, label: str, low: float, high: float) -> Axis:
        """With a handful of ticks at round numbers."""
        high = high if high > low else low + 1
        unit = 10 ** np.floor(np.log10((high - low) / 8))
        step = next(unit * size for size in (1, 2, 5, 10, 20) if (high - low) / (unit * size) <= 8)
        counts = range(int(np.ceil(low / step)), int(np.floor(high / step)) + 1)
        return cls(label, low, high, {count * step: f"{count * step:g}" for count in counts})

    @property
    def room(self) -> int:
        """What its ticks need beyond the usual margin."""
        return _CHARACTER * max(0, *(len(tick) - 3 for tick in self.ticks.values())) if self.named else 0

    def shares(self, values: ArrayLike) -> Floats:
        """How far along the axis values lie; those beyond it stop at its ends."""
        shares: Floats = np.clip((np.asarray(values, float) - self.low) / (self.high - self.low), 0, 1)
        return shares


class SvgPlot:
    def __init__(self, title: str, x: Axis, y: Axis, width: int = 400, height: int = 260) -> None:
        self._title, self._x, self._y, self._width, self._height = title, x, y, width, height
        self._marks: list[str] = []
        self._points: list[str] = []  # over the lines, with the first line's on top
        self._lines = 0

    def line(self, name: str, xs: ArrayLike, ys: ArrayLike, filled: bool = False) -> None:
        colour, dashes = COLOURS[self._lines % len(COLOURS)], _DASHES[self._lines % len(_DASHES)]
        pen = f'stroke="{colour}" stroke-width="1.8" stroke-dasharray="{dashes}"'
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(self._across(xs), self._down(ys), strict=True))
        y = self._height + _BOTTOM + 8 + _LEGEND_LINE * self._lines
        self._marks += [
            f'<polyline points="{points}" {pen} fill="{colour if filled else "none"}" fill-opacity=".18"/>',
            f'<path d="M0 {y}h30" {pen}/>',
            _text(36, y + 4, name, "start"),
        ]
        self._lines += 1

    def points(self, xs: ArrayLike, ys: ArrayLike, tips: Sequence[str]) -> None:
        """On the latest line, each in a shape of its own. `key` names the shapes."""
        colour = COLOURS[(self._lines - 1) % len(COLOURS)]
        for x, y, shape, tip in zip(self._across(xs), self._down(ys), _SHAPES, tips, strict=True):
            self._points.insert(0, _point(x, y, shape, colour, tip))

    def key(self, names: Sequence[str]) -> None:
        for row, (shape, name) in enumerate(zip(_SHAPES, names, strict=True)):
            x, y = self._width - 92, 16 + _LEGEND_LINE * row
            self._marks += [_point(x, y, shape, "#888", name), _text(x + 12, y + 4, name, "start")]

    def rule(self, label: str, x: float, row: int) -> None:
        """An upright line that reaches up to its label, on the given row from the top."""
        across = float(self._across(x))
        self._marks += [
            f'<path d="M{across:.1f} {2 + 13 * row}V{self._height}" class="rule"/>',
            _text(across + 3, 12 + 13 * row, label, "start"),
        ]

    def cell(self, x: int, y: int, colour: str, strength: float, text: str, tip: str) -> None:
        """The unit square from (x, y), with a `text` on it and a `tip` under the pointer."""
        (left, right), (top, bottom) = sorted(self._across([x, x + 1])), sorted(self._down([y, y + 1]))
        self._marks.append(
            f'<rect x="{left:.1f}" y="{top:.1f}" width="{right - left:.1f}" height="{bottom - top:.1f}" '
            f'fill="{colour}" fill-opacity="{strength:.2f}"><title>{escape(tip)}</title></rect>'
            f'<g class="count">{_text((left + right) / 2, (top + bottom) / 2 + 4, text)}</g>'
        )

    def svg(self) -> str:
        width, height = self._width, self._height
        left, bottom = _LEFT + self._y.room, _BOTTOM + self._x.room
        frame = [f'<rect width="{width}" height="{height}" class="frame"/>']
        for x, label in zip(self._across(list(self._x.ticks)), self._x.ticks.values(), strict=True):
            if self._x.named:
                frame.append(_upright(x + 4, height + 5, label, "end"))
            else:
                frame += [f'<path d="M{x:.1f} 0V{height}" class="grid"/>', _text(x, height + 15, label)]
        for y, label in zip(self._down(list(self._y.ticks)), self._y.ticks.values(), strict=True):
            frame += [] if self._y.named else [f'<path d="M0 {y:.1f}H{width}" class="grid"/>']
            frame.append(_text(-5, y + 4, label, "end"))
        frame += [
            f'<g class="title">{_text(0, -11, self._title, "start")}</g>',
            _text(width / 2, height + bottom - 12 + 8 * self._x.named, self._x.label),
            _upright(14 - left, height / 2, self._y.label),
        ]
        size = width + left + _RIGHT, height + _TOP + bottom + _LEGEND_LINE * self._lines
        return (
            f'<svg viewBox="{-left} {-_TOP} {size[0]} {size[1]}" width="{size[0]}" role="img" '
            f'aria-label="{escape(self._title)}">{"".join(frame + self._marks + self._points)}</svg>'
        )

    def _across(self, xs: ArrayLike) -> Floats:
        return self._width * self._x.shares(xs)

    def _down(self, ys: ArrayLike) -> Floats:
        return self._height * (1 - self._y.shares(ys))


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def _upright(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<g transform="rotate(-90)">{_text(-y, x, text, anchor)}</g>'


def _point(x: float, y: float, shape: str, colour: str, tip: str) -> str:
    return (
        f'<path d="{shape}" transform="translate({x:.1f} {y:.1f}) scale(1.4)" fill="{colour}" class="point">'
        f"<title>{escape(tip)}</title></path>"
    )
