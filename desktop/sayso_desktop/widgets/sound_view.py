"""All of Explore's pictures of one sound: the timeline, the vowel chart and the figures of the selection."""

from dataclasses import astuple, replace
from functools import partial

from PySide6.QtCore import QElapsedTimer, Qt, QTimer, Signal
from PySide6.QtGui import QActionGroup, QKeyEvent, QPixmap
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QScrollBar, QTabWidget, QWidget

from sayso.audio import playback
from sayso.text.phrases import counted
from sayso_desktop.plots.spectrum import Spectrum
from sayso_desktop.plots.timeline import Timeline
from sayso_desktop.plots.vowel_chart import VowelChart
from sayso_desktop.view_models.explore import Exploration, SpotterName, Vowel, VowelSet, span_of
from sayso_desktop.view_models.focus import Focus, latest, selected
from sayso_desktop.view_models.sound import Sound
from sayso_desktop.view_models.times import clock
from sayso_desktop.view_models.viewport import Span
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.chart_key import ChartKey
from sayso_desktop.widgets.figure import NOTHING, Figure
from sayso_desktop.widgets.labels import Label, announce
from sayso_desktop.widgets.layout import GAP_PX, Card, column, holder, row
from sayso_desktop.widgets.menu_button import MenuButton
from sayso_desktop.widgets.question import field

_SPOTTERS: dict[SpotterName, str] = {"network": "Network spotter", "paper": "Paper's spotter"}
_OVERLAYS = {
    "pitch": "Pitch",
    "formants": "Formants",
    "intensity": "Intensity",
    "narrow_band": "Narrow band",
    "full_range": "Up to 8 kHz",
}
_FRAME_MS = 33


class SoundView(QWidget):
    failed = Signal(object)  # the SystemFault of a sound that could not be played
    ranges_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.timeline = Timeline(Exploration("", Sound(0)))
        self.chart = VowelChart()
        self.spectrum = Spectrum()
        self.tabs = QTabWidget()
        self.key = ChartKey(lambda: self.exploration.vowel_set())
        self.words = field("Type the words to align them")
        self._playing: Span | None = None
        self._played = QElapsedTimer()
        self._frames = QTimer(self, interval=_FRAME_MS)
        self._frames.timeout.connect(self._follow_playing)
        self._play = Button("Play", self.toggle_playing, "primary", "play")
        self._spotter: SpotterName = "network"
        self._enlarge = Button("Large chart", self._arrange)
        self._enlarge.setCheckable(True)
        self._name, self._length = Label(role="strong"), Label(role="muted")
        self._name.setMinimumWidth(1)
        self.words.setMinimumWidth(120)
        self.words.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._scroll = QScrollBar(Qt.Orientation.Horizontal)
        self._scroll.setAccessibleName("Position in the sound")
        self._about = Label(role="strong")
        self._about.setMinimumWidth(1)
        self._figures = {
            name: Figure(name, "strong") for name in ("Start", "Length", "Pitch", "F1", "F2", "F3")
        }
        self._lay_out()
        self._scroll.valueChanged.connect(self._scrolled)
        self.timeline.changed.connect(self.refresh)
        self.timeline.segment_clicked.connect(self.play)
        self.chart.picked.connect(self._pick)
        self.tabs.currentChanged.connect(self.refresh)
        self.key.changed.connect(self.refresh)
        self.failed.connect(self._end_playing)
        self._arrange()

    def _show_menu(self) -> MenuButton:
        show = MenuButton("Show")
        for overlay, text in _OVERLAYS.items():
            item = show.items.addAction(text)
            item.setCheckable(True)
            item.setChecked(getattr(self.timeline.overlays, overlay))
            item.toggled.connect(partial(self._set_overlay, overlay))
        show.items.addSeparator()
        spotters = QActionGroup(self)
        for spotter, text in _SPOTTERS.items():
            item = spotters.addAction(show.items.addAction(text, partial(self._switch_spotter, spotter)))
            item.setCheckable(True)
            item.setChecked(spotter == self._spotter)
        show.items.addSeparator()
        show.items.addAction("Pitch range and formant ceiling…", self.ranges_wanted.emit)
        return show

    def _lay_out(self) -> None:
        zooms = []
        for text, name, key, action in (
            ("−", "Zoom out", "−", partial(self.timeline.zoom, 0.5)),
            ("+", "Zoom in", "+", partial(self.timeline.zoom, 2)),
            ("Selection", "Zoom to the selection", "Z", self.timeline.fit_selection),
            ("All", "Show the whole sound", "A", self.timeline.fit),
        ):
            zooms.append(Button(text, action))
            zooms[-1].setAccessibleName(name)
            zooms[-1].setToolTip(f"{name} ({key})")
        vowels_only = Button("Vowels only", partial(self.play, vowels_only=True), icon="play")
        self._zooms = holder(row(*zooms, gap_px=4))
        self._transport = holder(row(self._play, vowels_only, self._zooms))
        figures = QGridLayout()
        figures.setVerticalSpacing(8)
        for place, figure in enumerate(self._figures.values()):
            figures.addWidget(figure, *divmod(place, 3))
            figures.setColumnStretch(place % 3, 1)
        self.tabs.tabBar().setAccessibleName("Picture beside the timeline")
        self.tabs.addTab(self.chart, "Vowel chart")
        self.tabs.addTab(self.spectrum, "Spectrum")
        for picture in (self.chart, self.spectrum):
            picture.setContentsMargins(0, 8, 0, 0)
        chart = Card(self.tabs)
        chart.body.setContentsMargins(8, 8, 12, 6)
        panel = Card(self.key, self._about, figures)
        panel.body.addStretch(1)
        self._side = column(chart, panel, gap_px=GAP_PX)
        self._side.setStretch(0, 1)
        heading = row(self._name, self._length, self.words)
        heading.setStretch(2, 1)
        self._lanes = Card(heading, self.timeline, self._scroll)
        self._lanes.body.setContentsMargins(12, 8, 8, 2)
        self._lanes.body.setSpacing(4)
        pictures = row(self._lanes, self._side, gap_px=GAP_PX)
        pictures.setStretch(0, 7)
        pictures.setStretch(1, 3)
        self._pictures = holder(pictures)
        tools = row(self._transport, None, self._enlarge, self._show_menu())
        self.setLayout(column(tools, self._pictures))

    def _arrange(self) -> None:
        """The large chart takes the timeline's room, and has its key and the figures beside it."""
        large, direction = self._enlarge.isChecked(), QBoxLayout.Direction
        for part, shown in ((self._lanes, not large), (self._zooms, not large), (self.key, large)):
            part.setVisible(shown)
        self._side.setDirection(direction.LeftToRight if large else direction.TopToBottom)
        self.take_focus()
        self.refresh()

    def take_focus(self) -> None:
        (self if self._enlarge.isChecked() else self.timeline).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The timeline's keys also work while the large chart hides it."""
        if self._enlarge.isChecked() and self.timeline.isEnabled():
            self.timeline.keyPressEvent(event)
        else:
            event.ignore()

    def compare_with(self, other: VowelSet) -> None:
        self.key.compare_with(other)
        self._enlarge.setChecked(True)
        self.tabs.setCurrentWidget(self.chart)
        self._arrange()

    @property
    def exploration(self) -> Exploration:
        return self.timeline.exploration

    @property
    def playing(self) -> bool:
        return self._playing is not None

    def show_exploration(self, exploration: Exploration) -> None:
        self.stop_playing()
        self.timeline.exploration = exploration
        self._name.setText(exploration.name)
        self.words.setText(exploration.text)
        self.words.setCursorPosition(0)
        self._switch_spotter(self._spotter)

    def set_live(self, live: bool) -> None:
        """While the microphone is open the view follows it, and cannot be moved or played."""
        for part in (self.timeline, self._transport, self._scroll, self.words):
            part.setEnabled(not live)

    def picture(self) -> QPixmap:
        return self._pictures.grab()

    def refresh(self) -> None:
        self.refresh_surroundings()
        self.timeline.redraw()

    def refresh_surroundings(self) -> None:
        """All but the timeline."""
        exploration, seen = self.exploration, self.exploration.viewport.span
        duration_s = exploration.sound.duration_s
        length, vowels = clock(duration_s, 1 if duration_s < 60 else 0), exploration.vowels
        self._length.setText(f"{length}, {counted(len(vowels), 'vowel')}")
        self._scroll.blockSignals(True)
        self._scroll.setMaximum(round(1000 * (exploration.viewport.whole.end_s - seen.length_s)))
        self._scroll.setPageStep(round(1000 * seen.length_s))
        self._scroll.setSingleStep(round(100 * seen.length_s))
        self._scroll.setValue(round(1000 * seen.start_s))
        self._scroll.blockSignals(False)
        if self._enlarge.isChecked():
            self.key.describe(exploration.name)
            self.chart.show_vowels(
                vowels, self.key.other.vowels if self.key.other else (), self.key.reference
            )
        else:
            self.chart.show_vowels(vowels, (), {})
        self._describe(selected(exploration) if self.timeline.isEnabled() else latest(exploration))

    def toggle_playing(self) -> None:
        if self.playing:
            self.stop_playing()
        else:
            self.play()

    def play(self, vowels_only: bool = False) -> None:
        span, samples = self.exploration.audible(vowels_only)
        playback.play(samples, self.failed.emit)
        self._playing = span
        self._played.start()
        self._frames.start()
        self._play.relabel("Stop", "stop")

    def stop_playing(self) -> None:
        playback.stop()
        self._end_playing()

    def _end_playing(self) -> None:
        self._playing = None
        self._frames.stop()
        self._play.relabel("Play", "play")
        self.timeline.show_playing(None)

    def _follow_playing(self) -> None:
        assert self._playing is not None
        at_s = self._playing.start_s + self._played.elapsed() / 1000
        self.timeline.show_playing(at_s)
        if at_s > self._playing.end_s:
            self._end_playing()

    def _describe(self, focus: Focus | None) -> None:
        sound, span = self.exploration.sound, focus.span if focus else None
        self.chart.mark(focus)
        if self.tabs.currentWidget() is self.spectrum:
            self.spectrum.show_span(sound, span, self.timeline.overlays.top_hz)
        if focus is None or span is None:
            hint = "Click a dot" if self._enlarge.isChecked() else "Click a vowel, or drag"
            self._about.setText(hint if self.timeline.isEnabled() else "Say something")
            for figure in self._figures.values():
                figure.show_text(NOTHING)
            return
        self._about.setText(focus.title)
        start, length, *hertz = self._figures.values()
        start.show_text(clock(span.start_s, 2))
        length.show_number(*((1000 * span.length_s, "ms") if span.length_s < 10 else (span.length_s, "s")))
        for figure, value in zip(hertz, astuple(sound.measurement(span)), strict=False):
            figure.show_number(value, "Hz")
        if self.timeline.hasFocus() or self.hasFocus():
            announce(self, ", ".join([focus.title, *(figure.spoken for figure in self._figures.values())]))

    def _switch_spotter(self, spotter: SpotterName) -> None:
        self.exploration.spotter = self._spotter = spotter
        self.refresh()

    def _set_overlay(self, overlay: str, shown: bool) -> None:
        self.timeline.overlays = replace(self.timeline.overlays, **{overlay: shown})
        self.refresh()

    def _scrolled(self, start_ms: int) -> None:
        self.exploration.viewport.show(start_ms / 1000, self.exploration.viewport.span.length_s)
        self.timeline.redraw()

    def _pick(self, vowel: Vowel) -> None:
        if self.timeline.isEnabled():
            self.exploration.selection = span_of(vowel)
            self.exploration.viewport.reveal(span_of(vowel))
            self.refresh()
            self.play()
