"""Explore: see the vowels, pitch and formants of the microphone or of any file."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QImageWriter
from PySide6.QtWidgets import QStackedWidget

from sayso.errors import InputError, SystemFault
from sayso.features.contours import Ranges
from sayso.models.demo_voices import demo_voices
from sayso.system.own_files import saved_draft
from sayso.text.sidecar import words_beside
from sayso_desktop.jobs import Job
from sayso_desktop.pages.page import Page
from sayso_desktop.state import AppState
from sayso_desktop.view_models import explore_export
from sayso_desktop.view_models.capture import Snapshot
from sayso_desktop.view_models.explore import RECORDING_LIMIT_S, Exploration, VowelSet
from sayso_desktop.view_models.sound import Sound
from sayso_desktop.view_models.viewport import Viewport
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.empty import Empty
from sayso_desktop.widgets.files import choose_recordings
from sayso_desktop.widgets.menu_button import MenuButton
from sayso_desktop.widgets.microphone import MicrophonePicker
from sayso_desktop.widgets.ranges import ask_ranges
from sayso_desktop.widgets.saving import save_as
from sayso_desktop.widgets.sound_view import SoundView

_FIRST_VIEW_S = 10
_UPDATE_MS = 250
_LIVE_UPDATE_MS = 80  # of the chart and the figures; only the timeline moves in every frame


class ExplorePage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "Explore")
        self.setAcceptDrops(True)
        self._recording: Exploration | None = None
        self._following: Job | None = None
        self._ranges = Ranges()
        self._recorded = 0
        self._updates = QTimer(self)
        self._updates.timeout.connect(self._update)
        self._record = Button("Record", self._toggle_recording, icon="microphone")
        self._open = Button("Open…", self._choose, icon="open")
        self._export = MenuButton("Export", "save")
        for text, suffix, write in (
            ("Praat TextGrid…", ".TextGrid", explore_export.write_textgrid),
            ("Audacity labels…", ".vowels.txt", explore_export.write_labels),  # NAME.txt holds its words
            ("Vowel measurements as CSV…", ".csv", explore_export.write_measurements),
        ):
            self._offer(text, suffix, partial(self._save_analysis, write))
        self._export.items.addSeparator()
        self._offer("Picture…", ".png", self._save_picture)
        self._offer("Sound as WAV…", " at 16 kHz.wav", self._save_sound)
        for tool in (MicrophonePicker(state), self._record, self._open, self._export):
            self.tools.addWidget(tool)
        self._start = Button("Start recording", self._toggle_recording, "primary", "microphone")
        self.view = SoundView()
        self._stack = QStackedWidget()
        self._stack.addWidget(
            Empty(
                "explore",
                "See what speech is made of",
                "Talk, or drop a recording here. Its vowels are found and named over the waveform and "
                "spectrogram, and placed on a vowel chart. Nothing is kept unless you export it.",
                self._start,
                Button("Open a file…", self._choose, icon="open"),
                Button("Try a synthetic voice", lambda: self._read(*demo_voices()[0].tests[0])),
            )
        )
        self._stack.addWidget(self.view)
        self.body.addWidget(self._stack)
        self.view.failed.connect(self.fail)
        self.view.words.editingFinished.connect(self._words_typed)
        self.view.ranges_wanted.connect(lambda: ask_ranges(self, self._ranges, self._measure_with))
        self.view.key.file_wanted.connect(
            lambda: choose_recordings(self, lambda paths: self._compare(paths[0]))
        )
        self.busy.active_changed.connect(self._show_state)
        state.ready_changed.connect(self._show_state)
        state.listening.active_changed.connect(self._listening_changed)
        self._show_state()

    def primary(self) -> None:
        if self._recording or not self._loaded:
            self._toggle_recording()
        else:
            self.view.toggle_playing()

    def escape(self) -> None:
        if not (self._recording or self.view.playing):
            self.view.exploration.selection = None
            self.view.refresh()
        self.view.stop_playing()
        super().escape()

    def left(self) -> None:
        self.view.stop_playing()

    def dropped(self, paths: list[Path]) -> None:
        """A second recording is compared with the first. A transcript is read from beside its own."""
        first, *others = [path for path in paths if path.suffix.lower() != ".txt"] or paths
        self._read(first, compared=others[0] if others else None)

    @property
    def _loaded(self) -> bool:
        return self._stack.currentWidget() is self.view

    def _choose(self) -> None:
        choose_recordings(self, self.dropped)

    def _read(self, path: Path, text: str | None = None, compared: Path | None = None) -> None:
        def read(job: Job) -> tuple[Exploration, InputError | None]:
            exploration = Exploration.read(path, job.report)
            try:
                exploration.text = " ".join((text or words_beside(path) or "").split())
            except InputError as error:
                return exploration, error
            return exploration, None

        def opened(result: tuple[Exploration, InputError | None]) -> None:
            exploration, bad_text = result
            exploration.ranges = self._ranges
            exploration.viewport.show(0, _FIRST_VIEW_S)
            self._show(exploration)
            if bad_text:
                self._analysis_failed(bad_text)
            if compared:
                self._compare(compared)
            else:
                self._analyse()

        self.state.listening.cancel()
        self.notice.clear()
        self.run(read, opened, f"Reading {path.name}…")

    def _compare(self, path: Path) -> None:
        present, recognizer = self.view.exploration, self.state.recognizer

        def work(job: Job) -> VowelSet:
            present.analyse(recognizer, job.report)  # this job takes the place of any that was doing so
            other = Exploration.read(path, job.report)
            other.ranges, other.spotter = present.ranges, present.spotter
            other.analyse(recognizer, job.report)
            return other.vowel_set()

        def done(other: VowelSet) -> None:
            self.view.compare_with(other)
            self._analyse()

        self.state.listening.cancel()
        self.run(work, done, f"Reading {path.name}…")

    def _show(self, exploration: Exploration) -> None:
        self._stack.setCurrentWidget(self.view)
        self.view.show_exploration(exploration)

    def _analyse(self) -> None:
        exploration, recognizer = self.view.exploration, self.state.recognizer

        def work(job: Job) -> None:
            exploration.analyse(recognizer, job.report)
            exploration.align(recognizer)

        self.view.take_focus()
        self.run(work, lambda _: None, "Finding vowels…", failed=self._analysis_failed)

    def _analysis_failed(self, error: BaseException) -> None:
        if isinstance(error, InputError):
            self.notice.say(f"The words are not aligned. {error}", "warning")
        else:
            self.fail(error)

    def _words_typed(self) -> None:
        if (text := self.view.words.text()) != self.view.exploration.text:
            self.view.exploration.text = text
            self.notice.clear()
            self._analyse()

    def _measure_with(self, ranges: Ranges) -> None:
        self._ranges = ranges
        if self._recording is None:  # or it is measured again when it ends
            self.view.exploration.ranges = ranges
            self._analyse()

    def _toggle_recording(self) -> None:
        if self._recording:
            self.state.listening.finish()
        elif self.state.ready:
            self.notice.clear()
            self.view.stop_playing()
            listen = self.state.recognizer.listen
            self.state.listening.record(listen, self._hear, lambda _: None, self.fail, RECORDING_LIMIT_S)
            self._recorded += 1
            self._recording = Exploration(f"Recording {self._recorded}", Sound(RECORDING_LIMIT_S))
            self._recording.ranges = self._ranges
            self.busy.cancel()
            self._show_state()

    def _hear(self, heard: Snapshot) -> None:
        assert self._recording is not None
        self._recording.hear(heard)
        if self.view.exploration is self._recording:
            self.view.timeline.redraw()
        elif heard.duration_s:  # a microphone that gives nothing must not cost the sound that was here
            self._show(self._recording)

    def _listening_changed(self, active: bool) -> None:
        """However a recording ends, even by a pulled plug, what was heard stays to be explored."""
        if active or self._recording is None:
            return
        recording, self._recording = self._recording, None
        self._show_state()
        if self.view.exploration is recording:
            recording.ranges = self._ranges
            recording.viewport = Viewport(recording.sound.duration_s)
            recording.viewport.show(recording.sound.duration_s, _FIRST_VIEW_S)
            self._analyse()

    def _update(self) -> None:
        def followed(_: None) -> None:
            self._following = None

        if not (recording := self._recording):
            self.view.refresh()
            return
        self.view.refresh_surroundings()
        if self._following is None:
            self._following = self.run(lambda _: recording.follow(), followed)

    def _show_state(self) -> None:
        live = self._recording is not None
        self._record.relabel(*(("Stop recording", "stop") if live else ("Record", "microphone")))
        for button in (self._record, self._start):
            button.setEnabled(self.state.ready or live)
        self._export.setEnabled(self._loaded and not live)
        self.view.set_live(live)
        self.view.refresh()
        if live or self.busy.active:
            self._updates.start(_LIVE_UPDATE_MS if live else _UPDATE_MS)
        else:
            self._updates.stop()

    def _offer(self, text: str, ending: str, save: Callable[[Path], None]) -> None:
        def ask() -> None:
            save_as(self, "Export", Path(self.view.exploration.name).stem + ending, save)

        self._export.items.addAction(text, ask)

    def _save_analysis(self, write: Callable[[Exploration, Path], None], path: Path) -> None:
        exploration, recognizer = self.view.exploration, self.state.recognizer

        def work(job: Job) -> None:
            exploration.analyse(recognizer, job.report)  # it may have been cancelled, or still be running
            with suppress(InputError):  # words that do not fit must not cost the other tiers
                exploration.align(recognizer)
            write(exploration, path)

        self.run(work, lambda _: self._saved(path), f"Writing {path.name}…")

    def _save_sound(self, path: Path) -> None:
        exploration = self.view.exploration
        self.run(lambda _: explore_export.write_sound(exploration, path), lambda _: self._saved(path))

    def _save_picture(self, path: Path) -> None:
        image = self.view.picture().toImage()

        def work(_: Job) -> None:
            with saved_draft(path) as draft:
                if not QImageWriter(str(draft), path.suffix[1:].encode()).write(image):
                    raise SystemFault(f"{path} cannot be written as a picture.")

        self.run(work, lambda _: self._saved(path))

    def _saved(self, path: Path) -> None:
        self.notice.say(f"Saved {path}.", "good")
