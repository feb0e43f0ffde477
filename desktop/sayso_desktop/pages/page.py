"""The frame that every page shares: a title with tools, a notice, a body and a progress bar."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from sayso.arrays import Samples
from sayso.audio import playback
from sayso.errors import LockedOut, SystemFault
from sayso.vault.refusals import PassphraseNeeded
from sayso_desktop.jobs import Job, explain
from sayso_desktop.state import AppState
from sayso_desktop.widgets.busy import Busy
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import GAP_PX, column, holder, row
from sayso_desktop.widgets.notice import Notice
from sayso_desktop.widgets.passphrase import PassphraseQuestion, signed_in

T = TypeVar("T")


class Page(QWidget):
    def __init__(self, state: AppState, title: str) -> None:
        super().__init__()
        self.state = state
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.title = Label(title, "title")
        self.title.setMinimumHeight(36)
        self.tools = row()
        self.notice = Notice()
        self.body = column(gap_px=GAP_PX)
        self.busy = Busy(state.jobs)
        self.header = row(self.title, None, self.tools, gap_px=GAP_PX)
        layout = column(self.header, self.notice, gap_px=GAP_PX)
        layout.addWidget(holder(self.body), 1)
        layout.addWidget(self.busy)
        layout.setContentsMargins(24, 16, 24, 20)
        self.setLayout(layout)

    def entered(self, person: str | None) -> None:
        """The page has come to the front, perhaps to show one person."""

    def left(self) -> None:
        """Another page is coming to the front. The window stops listening and playing by itself."""

    def unsaved(self) -> str | None:
        """What closing the window now would lose, in a sentence."""
        return None

    def primary(self) -> None:
        """The page's main action, on Space."""

    def escape(self) -> None:
        """Stop what is under way, on Escape."""
        self.state.listening.cancel()
        playback.stop()

    def dropped(self, paths: list[Path]) -> None:
        """Files were dropped on a page that has called `setAcceptDrops(True)`."""

    def run(
        self,
        work: Callable[[Job], T],
        done: Callable[[T], object],
        stage: str | None = None,
        *,
        failed: Callable[[BaseException], object] | None = None,
        cancellable: bool = True,
    ) -> Job:
        """Work in the background; with a `stage`, show progress too. A failure goes to `failed` or `fail`.

        Work that needs the operator passphrase is done again once that has been given.
        """
        report = failed or self.fail

        def with_passphrase(passphrase: str) -> None:
            def allowed_work(job: Job) -> T:
                with signed_in(self.state.recognizer.operator, passphrase):
                    return work(job)

            self.run(allowed_work, done, stage, failed=failed, cancellable=cancellable)

        def refused(error: BaseException) -> None:
            if isinstance(error, PassphraseNeeded):
                question = PassphraseQuestion(self, self.state, str(error), with_passphrase)
                question.rejected.connect(lambda: report(error))
                question.open()
            else:
                report(error)

        if stage is None:
            return self.state.jobs.start(work, done, refused)
        return self.busy.run(stage, work, done, refused, cancellable=cancellable)

    def fail(self, error: BaseException) -> None:
        if isinstance(error, LockedOut):
            self.notice.count_down(error)
        else:
            self.notice.say(explain(error), "bad")

    def play(self, samples: Samples) -> None:
        try:
            playback.play(samples)
        except SystemFault as fault:
            self.fail(fault)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Gets the keys that the widget in focus had no use for."""
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self.primary()
        elif event.key() == Qt.Key.Key_Escape:
            self.escape()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.dropped([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])
