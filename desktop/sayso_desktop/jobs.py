"""Slow work runs on other threads; its progress and result come back on the window's."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import partial
from threading import Event
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from sayso.errors import SaysoError
from sayso.progress import Progress

_THREADS = 6  # a long job or two must never make listening wait


class Job:
    """One piece of work. Once it is cancelled, none of its callbacks is called."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._cancelled = Event()

    def report(self, stage: str, done: int, total: int) -> None:
        """For the work to call now and then. It ends the work if the job has been cancelled."""
        if self.cancelled():
            raise CancelledError
        self._progress(stage, done, total)

    def cancel(self) -> None:
        self._cancelled.set()

    def cancelled(self) -> bool:
        return self._cancelled.is_set()


class Jobs(QObject):
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(_THREADS, thread_name_prefix="sayso-job")
        self._running: dict[Job, Future[Any]] = {}
        self._essential: set[Job] = set()
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._running

    def start[T](
        self,
        work: Callable[[Job], T],
        done: Callable[[T], object],
        failed: Callable[[BaseException], object],
        progress: Progress | None = None,
    ) -> Job:
        """Run `work`, which must touch no widget, then call either `done` or `failed`."""

        def show_progress(stage: str, count: int, total: int) -> None:
            if progress and not job.cancelled():
                progress(stage, count, total)

        def deliver(future: Future[T]) -> None:
            del self._running[job]
            self._essential.discard(job)
            if job.cancelled():
                return
            error = future.exception()
            if error is None:
                done(future.result())
                return
            failed(error)
            if not isinstance(error, SaysoError | OSError):
                raise error  # a bug: its traceback belongs on stderr

        job = Job(lambda *step: self._posted.emit(partial(show_progress, *step)))
        self._running[job] = self._pool.submit(work, job)
        self._running[job].add_done_callback(lambda end: self._posted.emit(partial(deliver, end)))
        return job

    def complete(self, work: Callable[[], object], failed: Callable[[BaseException], object]) -> None:
        """Run `work` even if the window closes before its turn has come."""
        self._essential.add(self.start(lambda _: work(), lambda _: None, failed))

    def close(self) -> None:
        """Cancel everything, and wait for work that is under way, so that no write is cut short."""
        for job, future in self._running.items():
            job.cancel()
            if job not in self._essential:
                future.cancel()
        self._pool.shutdown()

    def _call(self, callback: Callable[[], None]) -> None:
        callback()


def explain(error: BaseException) -> str:
    """What to tell the user about a failure."""
    return str(error) if isinstance(error, SaysoError) else f"Something went wrong: {error}"
