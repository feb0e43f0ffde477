"""The window's one microphone: open only while a page listens, and read off the window's thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from PySide6.QtCore import QObject, QTimer, Signal

from sayso.acoustic.take import Take
from sayso.arrays import RATE, Samples
from sayso.audio import playback
from sayso.audio.microphone import Microphone
from sayso.errors import SystemFault
from sayso.live.listener import Listener
from sayso_desktop.jobs import Job, Jobs
from sayso_desktop.view_models.capture import SILENT_DB, Capture, Replay, Snapshot

_FRAME_MS = 33
_LINGER_MS = 1500  # reopening between two sentences would lose sound, and closing would delay a verdict


@dataclass(frozen=True)
class _Spell:
    """A recording under way, and who is told of it. One without `finished` only monitors."""

    recording: Capture
    heard: Callable[[Snapshot], object] | None
    finished: Callable[[Take], object] | None
    failed: Callable[[BaseException], object]


class Listening(QObject):
    """Each start takes over from the one before, and keeps the microphone open between the two."""

    level = Signal(float)  # in dB, for meters
    active_changed = Signal(bool)

    def __init__(self, jobs: Jobs, device: Callable[[], str | None], parent: QObject) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._device = device
        self._microphone: Microphone | None = None
        self._spell: _Spell | None = None
        self._job: Job | None = None
        self._frames = QTimer(self, interval=_FRAME_MS)
        self._frames.timeout.connect(self._frame)
        self._linger = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._linger.timeout.connect(self._release)

    @property
    def active(self) -> bool:
        return self._spell is not None

    def record(
        self,
        listener: Listener,
        heard: Callable[[Snapshot], object],
        finished: Callable[[Take], object],
        failed: Callable[[BaseException], object],
        limit_s: float | None = None,
    ) -> bool:
        """Record until the speaker has finished or, with `limit_s`, until then. False if it cannot start."""
        if microphone := self._open(failed):
            self._start(_Spell(Capture(microphone, listener, limit_s), heard, finished, failed))
        return self.active

    def monitor(
        self, failed: Callable[[BaseException], object], heard: Callable[[Snapshot], object] | None = None
    ) -> None:
        """Move the meters until `cancel`, keeping nothing."""
        if microphone := self._open(failed):
            self._start(_Spell(Capture(microphone, None, None), heard, None, failed))

    def replay(
        self,
        samples: Samples,
        listener: Listener,
        heard: Callable[[Snapshot], object],
        finished: Callable[[Take], object],
        failed: Callable[[BaseException], object],
    ) -> None:
        """Listen to a recording as if it were being spoken now."""
        self.cancel()
        recording = Capture(Replay(samples), listener, len(samples) / RATE)
        self._start(_Spell(recording, heard, finished, failed))

    def so_far(self) -> Callable[[], Take]:
        """A way for another thread to get what the present recording has heard."""
        assert self._spell is not None
        return self._spell.recording.take

    def finish(self) -> None:
        """Stop now, and hand over what was heard."""
        if self._spell:
            self._spell.recording.stop()

    def cancel(self) -> None:
        """Stop now, and drop what was heard."""
        self._stop()
        self._release()

    @contextmanager
    def monitoring_paused(self) -> Iterator[None]:
        """Lets go of a microphone that only moves the meters, and then takes whichever is chosen."""
        spell = self._spell
        if spell is None or not spell.finished:
            self._end_spell()
            self._release()
        try:
            yield
        finally:
            if spell and not spell.finished:
                self.monitor(spell.failed, spell.heard)

    def _open(self, failed: Callable[[BaseException], object]) -> Microphone | None:
        self._end_spell()
        self._linger.stop()
        playback.stop()
        if self._microphone and self._microphone.name != self._device():
            self._release()
        try:
            if self._microphone:
                self._microphone.drain()  # what came before belongs to no take
            else:
                self._microphone = Microphone(self._device())
                self._microphone.open()
        except SystemFault as fault:
            self._release()
            self.level.emit(SILENT_DB)
            self.active_changed.emit(False)
            failed(fault)
        return self._microphone

    def _start(self, spell: _Spell) -> None:
        def work(_: Job) -> Take | None:
            spell.recording.run()
            return spell.recording.take() if spell.finished else None

        def done(take: Take | None) -> None:
            self._frame()
            self._stop()
            self._linger.start()
            if spell.finished and take is not None:
                spell.finished(take)

        def broke(error: BaseException) -> None:
            self.cancel()
            spell.failed(error)

        self._spell, self._job = spell, self._jobs.start(work, done, broke)
        self._frames.start()
        self.active_changed.emit(True)

    def _stop(self) -> None:
        if self.active:
            self._end_spell()
            self.level.emit(SILENT_DB)
            self.active_changed.emit(False)

    def _end_spell(self) -> None:
        if self._spell and self._job:
            self._job.cancel()
            self._spell.recording.stop()
        self._spell = self._job = None
        self._frames.stop()

    def _release(self) -> None:
        self._linger.stop()
        if self._microphone:
            self._microphone.close()
            self._microphone = None

    def _frame(self) -> None:
        if spell := self._spell:
            heard = spell.recording.heard
            self.level.emit(heard.level_db)
            if spell.heard:
                spell.heard(heard)
