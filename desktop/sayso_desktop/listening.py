"""The window's one microphone: open only while a page listens, and read off the window's thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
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
_LINGER_MS = 1500  # reopening between two sentences would lose sound


@dataclass
class _Spell:
    """A recording under way, and who is told of it. One without `finished` only monitors."""

    capture: Capture
    heard: Callable[[Snapshot], object] | None
    finished: Callable[[Take], object] | None
    failed: Callable[[BaseException], object]
    opened: Callable[[], object] | None = None  # until it has been called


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

    @property
    def capture(self) -> Capture | None:
        """Another thread may ask it for what has been heard so far."""
        return self._spell.capture if self._spell else None

    def record(
        self,
        listen: Callable[[], Listener],
        heard: Callable[[Snapshot], object],
        finished: Callable[[Take], object],
        failed: Callable[[BaseException], object],
        limit_s: float | None = None,
        *,
        replay: Samples | None = None,
    ) -> Capture:
        """Record until the speaker has finished or, with `limit_s`, until then.

        `replay` is heard in place of the microphone, as if it were being spoken now.
        """
        if replay is None:
            capture = Capture(self._open(), listen, limit_s)
        else:
            self.cancel()
            capture = Capture(Replay(replay), listen, len(replay) / RATE)
        self._start(_Spell(capture, heard, finished, failed))
        return capture

    def monitor(
        self,
        failed: Callable[[BaseException], object],
        heard: Callable[[Snapshot], object] | None = None,
        *,
        opened: Callable[[], object] | None = None,
    ) -> None:
        """Move the meters until `cancel`, keeping nothing. `opened` is called once sound is coming in."""
        self._start(_Spell(Capture(self._open(), None, None), heard, None, failed, opened))
        self._frame()

    def finish(self) -> None:
        """Stop now, and hand over what was heard."""
        if self._spell:
            self._spell.capture.finish()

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
                self.monitor(spell.failed, spell.heard, opened=spell.opened)

    def _open(self) -> Microphone:
        """It returns at once. A device that will not open fails the capture that reads it."""
        self._end_spell()
        self._linger.stop()
        playback.stop()
        if self._microphone and self._microphone.name == self._device():
            with suppress(SystemFault):
                self._microphone.drain()  # what came before belongs to no take
                return self._microphone
        self._release()
        self._microphone = Microphone(self._device())
        self._microphone.start()
        return self._microphone

    def _start(self, spell: _Spell) -> None:
        def work(_: Job) -> Take | None:
            spell.capture.run()
            return spell.capture.take() if spell.finished else None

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
            self._spell.capture.stop()
        self._spell = self._job = None
        self._frames.stop()

    def _release(self) -> None:
        self._linger.stop()
        if self._microphone:
            self._microphone.close()
            self._microphone = None

    def _frame(self) -> None:
        if spell := self._spell:
            heard = spell.capture.heard
            self.level.emit(heard.level_db)
            if spell.heard:
                spell.heard(heard)
            if spell.opened and self._microphone and self._microphone.is_open:
                opened, spell.opened = spell.opened, None
                opened()
