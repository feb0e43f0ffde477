"""A progress bar that follows one job."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from sayso_desktop.jobs import Job, Jobs
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import column, row

_STEPS = 1000  # a bar counts in 32 bits, which bytes and samples can outgrow


class Busy(QWidget):
    active_changed = Signal(bool)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._job: Job | None = None
        self._stage = Label(role="muted", wrap=True)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._cancel = Button("Cancel", self.cancel)
        self.setLayout(row(column(self._stage, self._bar, gap_px=4), self._cancel, gap_px=16))
        self.hide()

    @property
    def active(self) -> bool:
        return self._job is not None

    def run[T](
        self,
        stage: str,
        work: Callable[[Job], T],
        done: Callable[[T], object],
        failed: Callable[[BaseException], object],
        *,
        cancellable: bool = True,
    ) -> Job:
        """Start a job in place of the one under way, if any."""

        def succeed(result: T) -> None:
            self._follow(None)
            done(result)

        def fail(error: BaseException) -> None:
            self._follow(None)
            failed(error)

        self.cancel()
        self._progress(stage, 0, 0)
        self._cancel.setVisible(cancellable)
        job = self._jobs.start(work, succeed, fail, self._progress)
        self._follow(job)
        return job

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._follow(None)

    def _follow(self, job: Job | None) -> None:
        self._job = job
        self.setVisible(self.active)
        self.active_changed.emit(self.active)

    def _progress(self, stage: str, done: int, total: int) -> None:
        self._stage.setText(stage)
        self._bar.setMaximum(_STEPS if total else 0)
        self._bar.setValue(_STEPS * done // total if total else 0)
