"""The choice of microphone, and a meter that shows what it hears."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from sayso.audio.devices import Device
from sayso.audio.microphone import devices, rescan
from sayso_desktop.jobs import Job, explain
from sayso_desktop.state import AppState
from sayso_desktop.theme import colours
from sayso_desktop.widgets.choice import Choice
from sayso_desktop.widgets.layout import row

_BARS = 10
_DB_PER_BAR = 6
_NARROWEST_PX = 120


class Meter(QWidget):
    """Rising bars over the top 60 dB. The last one warns of clipping."""

    def __init__(self) -> None:
        super().__init__()
        self.lit = 0
        self.setFixedSize(6 * _BARS, 20)
        self.setAccessibleName("Microphone level")

    def show_level(self, level_db: float) -> None:
        lit = round(min(max(_BARS + 1 + level_db / _DB_PER_BAR, 0), _BARS))
        if lit != self.lit:
            self.lit = lit
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look = colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for bar in range(_BARS):
                colour = look.edge if bar >= self.lit else look.bad if bar == _BARS - 1 else look.good
                height = 6 + 14 * bar / (_BARS - 1)
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(QRectF(6 * bar, 20 - height, 4, height), 1.5, 1.5)


class _Devices(Choice):
    """Lists the devices only when asked, so that one plugged in a moment ago is there."""

    def __init__(self, state: AppState) -> None:
        super().__init__("Microphone")
        self._state = state
        self._names: list[str] = []
        self._listing: Job | None = None
        self.setMinimumWidth(_NARROWEST_PX)
        self.activated.connect(self._choose)
        state.settings_changed.connect(self._fill)
        self._fill()

    def showPopup(self) -> None:
        if self._listing:
            self._listing.cancel()
        with self._state.listening.monitoring_paused():  # an open stream prevents a rescan
            rescan()
        self._listing = self._state.jobs.start(
            lambda _: devices(), self._offer, lambda error: self._state.fault.emit(explain(error))
        )

    def _offer(self, found: list[Device]) -> None:
        self._names = [device.name for device in found]
        self._fill()
        if self.isVisible():
            self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
            super().showPopup()

    def _fill(self) -> None:
        chosen = self._state.settings.microphone
        self.clear()
        self.addItem("Default microphone", None)
        for name in dict.fromkeys([*self._names, *filter(None, [chosen])]):
            self.addItem(name, name)
        self.setCurrentIndex(self.findData(chosen) if chosen else 0)

    def _choose(self) -> None:
        with self._state.listening.monitoring_paused():
            self._state.change_settings(microphone=self.currentData())


class MicrophonePicker(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.devices = _Devices(state)
        self.meter = Meter()
        self.setLayout(row(self.devices, self.meter, gap_px=10))
        state.listening.level.connect(self.meter.show_level)
