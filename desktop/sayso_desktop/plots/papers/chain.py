"""A sentence as words, phonemes and a chain of left-to-right states, wrapped like text."""

import numpy as np
import pyqtgraph as pg

from sayso.arrays import Floats
from sayso.hmm.phoneme_models import STATES
from sayso_desktop.plots.papers.slide_plot import Mark, SlidePlot
from sayso_desktop.theme import Colours, faded, font
from sayso_desktop.view_models.papers.figures import ChainFigure

# Lengths are in widths of a phoneme.
_WORD_GAP = 0.4
_ROW = 1.55
_WORD_Y, _PHONEME_Y, _BOX_Y, _STATE_Y = 0.24, 0.72, (0.47, 1.47), 1.27
_STATE_GAP, _STATE_RADIUS, _LOOP_RADIUS = 0.29, 0.08, 0.065
_WIDTHS_PX = range(200, 23, -2)
_LOOP = np.exp(1j * np.linspace(0, 2 * np.pi, 13))


def wrap(lengths: list[int], room: float) -> list[tuple[float, int]]:
    """Where each word of so many phonemes starts, and on which row."""
    places, x, row = [], 0.0, 0
    for length in lengths:
        if x and x + length > room:
            x, row = 0.0, row + 1
        places.append((x, row))
        x += length + _WORD_GAP
    return places


class ChainPlot(SlidePlot[ChainFigure]):
    def __init__(self) -> None:
        super().__init__("The sentence as a chain of phoneme models")

    def draw(self, figure: ChainFigure, look: Colours) -> None:
        lengths = [len(phonemes) for _, phonemes in figure.words]
        for unit_px in _WIDTHS_PX:
            across, down = self.width() / unit_px, self.height() / unit_px
            places = wrap(lengths, across - 2 * _WORD_GAP)
            if (places[-1][1] + 1) * _ROW <= down and max(lengths) + 2 * _WORD_GAP <= across:
                break
        places = [place for place in places if (place[1] + 1) * _ROW <= max(down, _ROW)]
        words: list[Mark] = []
        phonemes: list[Mark] = []
        for (spelling, sounds), (x, row) in zip(figure.words, places, strict=False):
            words.append((x + len(sounds) / 2, -row * _ROW - _WORD_Y, spelling))
            phonemes += [(x + at + 0.5, -row * _ROW, sound) for at, sound in enumerate(sounds)]
        if unseen := len(lengths) - len(places):
            words[-1] = (*words[-1][:2], f"{words[-1][2]} … (+{unseen})")
        xs, tops = np.array([mark[:2] for mark in phonemes]).T
        self.boxes(xs - 0.46, xs + 0.46, tops - _BOX_Y[1], tops - _BOX_Y[0], faded(look.accent, 0.14))
        self._draw_states(xs, tops - _STATE_Y, unit_px, look)
        face = font()
        face.setPixelSize(round(0.36 * unit_px))
        self.write(((x, top - _PHONEME_Y, sound) for x, top, sound in phonemes), look.text, face=face)
        face = self.face(bold=True)
        face.setPixelSize(round(0.34 * unit_px))
        self.write(words, look.text, face=face)
        middle_x, middle_y = xs.max() / 2 + 0.25, (tops.min() - _ROW) / 2
        self.frame((middle_x - across / 2, middle_x + across / 2), (middle_y - down / 2, middle_y + down / 2))

    def _draw_states(self, middles: Floats, heights: Floats, unit_px: int, look: Colours) -> None:
        """Each state has a loop to itself and an arrow to the next."""
        xs = (middles[:, None] + (np.arange(STATES) - 1) * _STATE_GAP).ravel()
        ys, width_px = heights.repeat(STATES), max(1, unit_px / 45) / self.zoom
        loops = (xs + 1j * (ys + _STATE_RADIUS + 0.4 * _LOOP_RADIUS))[:, None] + _LOOP_RADIUS * _LOOP
        joined = np.tile(np.arange(len(_LOOP)) < len(_LOOP) - 1, len(xs))
        self.line(
            loops.real.ravel(), loops.imag.ravel(), look.muted, width_px, connect=joined, antialias=True
        )
        tips = np.append(np.where(np.diff(ys) == 0, xs[1:], xs[:-1] + 0.45), xs[-1] + 0.45) - _STATE_RADIUS
        self.line(np.column_stack([xs, tips]).ravel(), ys.repeat(2), look.muted, width_px, connect="pairs")
        heads = pg.ScatterPlotItem(
            tips - 0.04, ys, symbol="t2", size=0.1 * unit_px, pen=None, brush=look.muted
        )
        self.item.addItem(heads)
        self.dots(xs, ys, look.accent, 2 * _STATE_RADIUS * unit_px / self.zoom)
