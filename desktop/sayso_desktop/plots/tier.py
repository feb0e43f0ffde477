"""The sentence's phoneme models as they were aligned, each with a bar: up for the person, down against.

A bar's area is the phoneme's score, so a long phoneme is not drawn both wider and taller.
"""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from sayso.features.mel import HOP_S
from sayso_desktop.plots.fitted import Caption, FittedPlot
from sayso_desktop.theme import colours, faded, font
from sayso_desktop.view_models.evidence import Stretch
from sayso_desktop.widgets.button import ENTER_KEYS

_MARGIN_S = 0.1  # of sound shown before the first phoneme
_KEY_SHARE = 0.09  # of the sentence's length, left free after it for the key
_LEAST_FULL_SCALE = 50.0  # of score a second: weak evidence is not magnified to fill the row
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class PhonemeTier(FittedPlot):
    """The vertical axis counts pixels from the top: bars, then phonemes, then words."""

    pointed = Signal(object)  # a Stretch, or None
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__("Phonemes, each for or against this person", 52)
        self.setMaximumHeight(110)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMouseTracking(True)
        self.view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.box.invertY()
        self.set_caption_font(font(0.9))
        self._highlight, self._cells, self._bars = self.add_bars(), self.add_bars(), self.add_bars()
        self._axis = self.add_curve()
        self.show_tiers([], [])

    @property
    def span_s(self) -> tuple[float, float]:
        start_s = min((each.start_s for each in self.phonemes), default=0)
        end_s = max((each.end_s for each in self.phonemes), default=1)
        return max(0, start_s - _MARGIN_S), end_s + _KEY_SHARE * (end_s - start_s)

    def show_tiers(self, phonemes: Sequence[Stretch], words: Sequence[Stretch]) -> None:
        self.phonemes, self.words = phonemes, words
        self.point_at(None)
        self.redraw()

    def point_at(self, stretch: Stretch | None) -> None:
        self._pointed = stretch
        self._draw_highlight()
        self.setAccessibleDescription(stretch.explanation if stretch else "")
        self.pointed.emit(stretch)

    def redraw(self) -> None:
        look, line_px, height_px = colours(), self.metrics.height(), self.box.height()
        start_s, end_s = self.span_s
        self.box.setRange(xRange=(start_s, end_s), yRange=(0, max(height_px, 1)), padding=0)
        px_per_s, words_px = self.box.width() / (end_s - start_s), height_px - line_px
        phonemes_px = words_px - line_px
        middle_px, inset_s = phonemes_px / 2, 0.75 / max(px_per_s, 1)
        words = [word for word in self.words if word.end_s > word.start_s]
        starts, ends = (
            np.array([(each.start_s, each.end_s) for each in (*self.phonemes, *words)]).reshape(-1, 2).T
        )
        tops = np.array([phonemes_px] * len(self.phonemes) + [words_px] * len(words))
        self._cells.setOpts(
            x0=starts + inset_s,
            x1=ends - inset_s,
            y0=tops + 1,
            y1=tops + line_px,
            brush=faded(look.muted, 0.13),
        )
        count = len(self.phonemes)
        scores = np.nan_to_num([each.score for each in self.phonemes], posinf=0, neginf=0)
        rates = scores / np.maximum(ends - starts, HOP_S)[:count]
        full_scale = np.abs(rates).max(initial=_LEAST_FULL_SCALE)
        self._bars.setOpts(
            x0=starts[:count] + inset_s,
            x1=ends[:count] - inset_s,
            y0=middle_px,
            y1=middle_px * (1 - rates / full_scale),
            brushes=[pg.mkBrush(look.good if score > 0 else look.bad) for score in scores] or None,
        )
        self._axis.setData([start_s, end_s], [middle_px] * 2, pen=faded(look.muted, 0.4))
        captions = [
            Caption(end_s, middle_px, "for", look.good, (1, 0.9)),
            Caption(end_s, middle_px, "against", look.bad, (1, 0)),
        ]
        for tier, top_px in ((self.phonemes, phonemes_px), (words, words_px)):
            names = (
                Caption((each.start_s + each.end_s) / 2, top_px, each.label, look.text, (0.5, 0))
                for each in tier
            )
            captions += self.spaced(names, px_per_s)
        self.show_captions(captions)
        self._draw_highlight()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (stretch := self._at(event.position())) is not self._pointed:
            self.point_at(stretch)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if stretch := self._at(event.position()):
            self.point_at(stretch)
            self.chosen.emit(stretch)

    def leaveEvent(self, event: QEvent) -> None:
        self.point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.point_at(self.phonemes[0] if self.phonemes else None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = next((step for key, step in _STEPS.items() if key == event.key()), 0)
        if step and self.phonemes:
            place = self.phonemes.index(self._pointed) + step if self._pointed in self.phonemes else 0
            self.point_at(self.phonemes[place % len(self.phonemes)])
        elif event.key() in ENTER_KEYS and self._pointed:
            self.chosen.emit(self._pointed)
        else:
            super().keyPressEvent(event)

    def _at(self, place: QPointF) -> Stretch | None:
        time_s = self.box.mapSceneToView(place).x()
        tier = self.words if place.y() >= self.height() - self.metrics.height() else self.phonemes
        return next((each for each in tier if each.start_s <= time_s < each.end_s), None)

    def _draw_highlight(self) -> None:
        self._highlight.setVisible(self._pointed is not None)
        if each := self._pointed:
            wash = faded(colours().accent, 0.25)
            self._highlight.setOpts(
                x0=[each.start_s], x1=[each.end_s], y0=0, y1=self.box.height(), brush=wash
            )
