"""The lanes of a sound, with the mouse and keys that move through it and select parts of it."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent

from sayso.features.contours import INTENSITY, PITCH
from sayso_desktop.plots.lanes import Lanes
from sayso_desktop.plots.pens import scaled_pen
from sayso_desktop.plots.sound_plot import SoundPlot
from sayso_desktop.theme import Colours, colours, faded, font
from sayso_desktop.view_models.explore import Exploration, overlapping
from sayso_desktop.view_models.times import clock
from sayso_desktop.view_models.viewport import Span

_DRAG_PX = 4
_WHEEL_NOTCH = 120


class Timeline(SoundPlot):
    changed = Signal()  # the view or the selection
    segment_clicked = Signal()

    def __init__(self, exploration: Exploration) -> None:
        super().__init__("Waveform, spectrogram and tiers", exploration)
        self._pressed_x: float | None = None
        self._dragging = False
        self._pointer: QPointF | None = None
        self._selection = pg.LinearRegionItem(movable=False)
        self._playhead, self._across, self._down = (
            pg.InfiniteLine(),
            pg.InfiniteLine(angle=0),
            pg.InfiniteLine(),
        )
        self._readout = pg.TextItem()
        self._readout.setFont(font(0.85))
        for item in (self._selection, self._playhead, self._across, self._down, self._readout):
            self.box.addItem(item, ignoreBounds=True)
            item.setZValue(1)
            item.hide()
        self.view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAccessibleDescription("Left and Right select a vowel, plus and minus zoom, and Space plays.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(320)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.CrossCursor)

    def recolour(self, look: Colours) -> None:
        for edge in self._selection.lines:
            edge.setPen(look.warning)
        self._playhead.setPen(scaled_pen(self, look.bad, 2))
        for line in (self._across, self._down):
            line.setPen(faded(look.muted, 0.6))
        self._readout.setColor(look.text)
        self._readout.fill = pg.mkBrush(look.hover)
        super().recolour(look)

    def redraw(self) -> None:
        super().redraw()
        selection = self.exploration.selection
        self._selection.setVisible(selection is not None)
        if selection:
            lanes = self.lanes
            edges = lanes.x(np.array([selection.start_s, selection.end_s]))
            self._selection.setRegion(edges.clip(lanes.area.left() - 2, lanes.area.right() + 2))
            fills_view = edges[1] - edges[0] > 0.75 * lanes.area.width()  # a wash would only dim it
            self._selection.setBrush(faded(colours().series[4], 0.04 if fills_view else 0.14))
        if self._pointer is not None:
            self._show_pointer(self._pointer)

    def show_playing(self, at_s: float | None) -> None:
        self._playhead.setVisible(at_s is not None)
        self._playhead.setValue(self.lanes.x(at_s or 0.0))

    def zoom(self, factor: float) -> None:
        """Magnify around the selection if it is in view, else around the middle."""
        viewport, selection = self.exploration.viewport, self.exploration.selection
        around_s = (selection or viewport.span).at(0.5)
        seen = viewport.span.start_s <= around_s <= viewport.span.end_s
        viewport.zoom(factor, around_s if seen else viewport.span.at(0.5))
        self.changed.emit()

    def fit(self) -> None:
        self.exploration.viewport.frame(self.exploration.viewport.whole)
        self.changed.emit()

    def fit_selection(self) -> None:
        if self.exploration.selection:
            self.exploration.viewport.frame(self.exploration.selection)
            self.changed.emit()

    def _show_pointer(self, at: QPointF | None) -> None:
        self._pointer, lanes = at, self.lanes
        inside = at is not None and lanes.area.contains(at)
        for item in (self._down, self._readout):
            item.setVisible(inside)
        self._across.setVisible(at is not None and lanes.spectrogram.contains(at))
        if at is not None and inside:
            self._down.setValue(at.x())
            self._across.setValue(at.y())
            self._readout.setText("   ".join([clock(lanes.time_s(at.x()), 3), *self._under(at, lanes)]))
            self._readout.setPos(
                min(at.x() + 1, lanes.area.right() - self._readout.boundingRect().width()), 0
            )

    def _under(self, at: QPointF, lanes: Lanes) -> list[str]:
        """What the lane under the pointer holds at that moment."""
        moment = Span(*[lanes.time_s(at.x())] * 2)
        if tier := lanes.tier_at(at.y()):
            found = overlapping(self.exploration.tiers[tier], moment)
            if tier == "vowels" and self.exploration.spotter == "network":
                return [f"{each.label}, {each.confidence:.0%} sure" for each in found]
            return [each.label for each in found] or (["other"] if tier == "classes" else [])
        rows = self.exploration.sound.contours(moment)[1]
        if lanes.waveform.contains(at):
            return [f"{level_db:.0f} dB" for level_db in rows[:, INTENSITY]]
        pitch = (f"pitch {hertz:.0f} Hz" for hertz in rows[:, PITCH] if np.isfinite(hertz))
        return [f"{lanes.hertz(at.y()):.0f} Hz", *pitch]

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.item.getAxis("bottom").setPen(colours().accent)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.item.getAxis("bottom").setPen(colours().edge)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_x, self._dragging = event.position().x(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if self._pressed_x is not None and (self._dragging or abs(x - self._pressed_x) > _DRAG_PX):
            self._dragging = True
            self.exploration.select(self.lanes.time_s(self._pressed_x), self.lanes.time_s(x))
            self.changed.emit()
        self._show_pointer(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked, self._pressed_x = self._pressed_x is not None and not self._dragging, None
        if not clicked:
            return
        lanes, exploration, at = self.lanes, self.exploration, event.position()
        tier = lanes.tier_at(at.y())
        exploration.select_segment(exploration.tiers[tier or "vowels"], lanes.time_s(at.x()))
        self.changed.emit()
        if exploration.selection and tier:
            self.segment_clicked.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self._show_pointer(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        across, down = event.angleDelta().x() / _WHEEL_NOTCH, event.angleDelta().y() / _WHEEL_NOTCH
        if abs(across) > abs(down) or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.exploration.viewport.pan(-0.1 * (across + down))
        else:
            self.exploration.viewport.zoom(1.3**down, self.lanes.time_s(event.position().x()))
        self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        exploration, viewport, key = self.exploration, self.exploration.viewport, Qt.Key
        extend = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        actions: dict[int, Callable[[], None]] = {
            key.Key_Left: lambda: exploration.step(-1, extend),
            key.Key_Right: lambda: exploration.step(1, extend),
            key.Key_PageUp: lambda: viewport.pan(-0.8),
            key.Key_PageDown: lambda: viewport.pan(0.8),
            key.Key_Home: lambda: viewport.show(0, viewport.span.length_s),
            key.Key_End: lambda: viewport.show(viewport.whole.end_s, viewport.span.length_s),
            key.Key_Plus: lambda: self.zoom(2),
            key.Key_Equal: lambda: self.zoom(2),
            key.Key_Minus: lambda: self.zoom(0.5),
            key.Key_A: self.fit,
            key.Key_Z: self.fit_selection,
        }
        if action := actions.get(event.key()):
            action()
            self.changed.emit()
        else:
            event.ignore()
