"""One spell of listening: moves sound from the microphone to the listener as it arrives."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event, Lock

import numpy as np

from sayso.acoustic.evidence import Segment
from sayso.acoustic.take import Take
from sayso.arrays import RATE, Samples
from sayso.audio.microphone import Microphone, level_db
from sayso.live.listener import Listener
from sayso.pipeline import Analysis

SILENT_DB = -100.0
_PERIOD_S = 0.02
_RECENT = 10 * RATE  # samples that a snapshot holds
_LEVEL_SPAN = RATE // 10


@dataclass(frozen=True)
class Snapshot:
    """A snapshot of a recording in progress. Times count from its first sample."""

    recent: Samples = field(default_factory=lambda: np.zeros(0, np.float32))  # the last ten seconds
    duration_s: float = 0.0
    level_db: float = SILENT_DB
    vowels: tuple[Segment, ...] = ()
    words_said: int = 0


class Replay:
    """Stands where a microphone would, and gives out a recording at the pace it was spoken."""

    lost_sound = False

    def __init__(self, samples: Samples) -> None:
        self._samples = samples
        self._given = 0
        self._started_at = time.monotonic()

    def drain(self) -> Samples:
        start, self._given = self._given, int((time.monotonic() - self._started_at) * RATE)
        return self._samples[start : self._given]


class Capture:
    """`run` belongs on a worker thread; any thread may read `heard` and call the rest."""

    def __init__(
        self, source: Microphone | Replay, listen: Callable[[], Listener] | None, limit_s: float | None
    ) -> None:
        """Without a listener only the sound is followed. With `limit_s`, silence does not end it."""
        self.heard = Snapshot()
        self._source = source
        self._listen = listen
        self._listener: Listener | None = None
        self._limit_s = limit_s
        self._count = 0
        self._ending = Event()
        self._stopped = False
        self._source_lock = Lock()
        self._listener_lock = Lock()

    def run(self) -> None:
        if self._listen:
            self._listener = self._listen()  # the microphone keeps the sound while the models load
        last = False
        while not last and not self._over():
            last = self._ending.wait(_PERIOD_S)
            with self._source_lock:
                if self._stopped:
                    return
                block, lost = self._source.drain(), self._source.lost_sound
            if lost and self._listener:
                self._listener.lose_sound()
            if len(block):
                self._hear(block)

    def finish(self) -> None:
        """End `run` once it has heard all that has arrived."""
        self._ending.set()

    def stop(self) -> None:
        """End `run`. The microphone is not read after this returns, so it can be closed."""
        with self._source_lock:
            self._stopped = True
        self._ending.set()

    def take(self) -> Take:
        """All that has been heard so far."""
        assert self._listener is not None
        with self._listener_lock:
            return self._listener.take()

    def analysis(self) -> Analysis:
        """Of that take, with the listener's head start."""
        assert self._listener is not None
        with self._listener_lock:
            return self._listener.analysis()

    def _over(self) -> bool:
        if self._limit_s is not None:
            return self.heard.duration_s >= self._limit_s
        return self._listener is not None and self._listener.finished

    def _hear(self, block: Samples) -> None:
        self._count += len(block)
        recent = np.concatenate([self.heard.recent, block])[-_RECENT:]
        vowels: tuple[Segment, ...] = ()
        words_said = 0
        if self._listener is not None:
            with self._listener_lock:
                self._listener.feed(block)
                vowels, words_said = tuple(self._listener.vowels), self._listener.words_said
        self.heard = Snapshot(recent, self._count / RATE, level_db(recent[-_LEVEL_SPAN:]), vowels, words_said)
        if self._listener is not None and self._limit_s is None:
            with self._listener_lock:
                self._listener.work_ahead()
