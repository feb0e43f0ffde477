"""The optional neural model: whether it is there, and the ways to get it or remove it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from sayso.models import voice_model
from sayso_desktop.jobs import Job, explain
from sayso_desktop.pages.page import Page
from sayso_desktop.widgets.busy import Busy
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.files import choose_files
from sayso_desktop.widgets.labels import Label, set_tone
from sayso_desktop.widgets.layout import column, holder, row

_ABSENT = (
    "Sayso works without it, but turns the right person away less often with it. "
    "Downloading it is the only time that Sayso uses the network."
)
_PRESENT = "✓ In use. Everyone who is enrolled has gained it."


class VoiceModelPanel(QWidget):
    def __init__(self, page: Page, *, offers_download: bool = True) -> None:
        """Without `offers_download`, the page has a button of its own that calls `download`."""
        super().__init__()
        self._state, self._offers_download = page.state, offers_download
        self._status = Label(role="muted", wrap=True)
        self._download = Button(
            f"Download ({_megabytes(voice_model.SIZE_BYTES)} MB)", self.download, icon="save"
        )
        self._install = Button("Use a file…", self._choose, icon="open")
        self._remove = Button(
            "Remove", lambda: self._change("Removing…", lambda _: voice_model.remove()), "danger"
        )
        self._buttons = holder(row(self._download, self._install, self._remove, None))
        self.busy = Busy(self._state.jobs)
        self.busy.active_changed.connect(self._buttons.setHidden)
        self.setLayout(column(self._status, self._buttons, self.busy))
        self._state.ready_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        """A model that the command line has installed or removed meanwhile is taken up here."""
        recognizer = self._state.recognizer

        def work(_: Job) -> bool:
            if changed := voice_model.current() != recognizer.voice_model:
                recognizer.reload()
            return changed

        def done(changed: bool) -> None:
            self._show(recognizer.voice_model)
            if changed:
                self._state.warm_up()

        self._state.jobs.start(work, done, self._show_fault)

    def _show(self, model: Path | None) -> None:
        installed = voice_model.installed_path().exists()
        overruled = f"Installed, but turned off by {voice_model.VARIABLE}."
        self._status.setText(_PRESENT if model else overruled if installed else _ABSENT)
        set_tone(self._status, "good" if model else None)
        absent = model is None and not installed
        self._download.setVisible(absent and self._offers_download)
        self._install.setVisible(absent)
        self._remove.setVisible(installed)

    def _show_fault(self, error: BaseException) -> None:
        self._show(None)
        self._status.setText(explain(error))
        set_tone(self._status, "bad")

    def download(self) -> None:
        def fetch(job: Job) -> None:
            def progress(done: int, total: int) -> None:
                job.report(f"Downloading: {_megabytes(done)} of {_megabytes(total)} MB", done, total)

            voice_model.download(progress, job.cancelled)

        self._change("Connecting…", fetch, cancellable=True)

    def _choose(self) -> None:
        def install(paths: list[Path]) -> None:
            self._change("Checking the model…", lambda _: voice_model.install(paths[0]))

        choose_files(self, "Choose the voice model", "ONNX models (*.onnx)", install)

    def _change(self, stage: str, change: Callable[[Job], object], *, cancellable: bool = False) -> None:
        recognizer = self._state.recognizer

        def work(job: Job) -> None:
            recognizer.operator.require("Changing the voice model")
            change(job)
            recognizer.reload()

        def start() -> None:
            self.busy.run(
                stage, work, lambda _: self._state.warm_up(), self._show_fault, cancellable=cancellable
            )

        self._state.access.require(self, "Changing the voice model is for the operator.", start)


def _megabytes(size_bytes: int) -> str:
    return f"{size_bytes / 1e6:.0f}"
