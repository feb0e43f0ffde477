"""The frame that every page shares: a title with tools, a body, and a foot for notice and progress."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from sayso.arrays import Samples
from sayso.audio import playback
from sayso.errors import LockedOut
from sayso.vault.refusals import PassphraseNeeded
from sayso_desktop.jobs import Job, explain
from sayso_desktop.state import AppState
from sayso_desktop.widgets.busy import Busy
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import GAP_PX, column, holder, row
from sayso_desktop.widgets.notice import Notice
from sayso_desktop.widgets.scrolling import scrolling

_FOOT_PX = 42  # kept free for a line of notice or progress; a taller foot covers the body and moves nothing


class Page(QWidget):
    for_visitors = False
    unsaved_changed = Signal()
    _playing_failed = Signal(object)

    def __init__(self, state: AppState, title: str) -> None:
        super().__init__()
        self.state = state
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.title = Label(title, "title")
        self.title.setMinimumHeight(34)
        self.tools = row()
        self.notice = Notice()
        self.body = column(gap_px=GAP_PX)
        self.busy = Busy(state.jobs)
        self.header = row(self.title, None, self.tools, gap_px=GAP_PX)
        self._held_back: list[Callable[[], object]] = []
        self._build_frame()
        self._playing_failed.connect(self.fail)
        state.access.changed.connect(self._catch_up)

    def _build_frame(self) -> None:
        content = column(self.header, gap_px=8)
        content.addWidget(holder(self.body), 1)
        content.setContentsMargins(16, 8, 16, 0)
        foot = holder(column(self.notice, self.busy, gap_px=4))
        foot.setContentsMargins(16, 0, 16, 4)
        foot.setAutoFillBackground(True)
        grid = QGridLayout(self)
        grid.setSpacing(0)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(scrolling(content), 0, 0)
        grid.addWidget(foot, 0, 0, 2, 1, Qt.AlignmentFlag.AlignBottom)
        grid.setRowStretch(0, 1)
        grid.setRowMinimumHeight(1, _FOOT_PX)

    def entered(self, person: str | None) -> None:
        """The page has come to the front, perhaps to show one person."""

    def left(self) -> None:
        """Another page is coming to the front. The window stops listening and playing by itself."""

    def unsaved(self) -> str | None:
        """What closing the window now would lose, in a sentence. Emit `unsaved_changed` as it changes."""
        return None

    def primary(self) -> None:
        """The page's main action, on Space."""

    def escape(self) -> None:
        """Stop what is under way, on Escape."""
        self.state.listening.cancel()
        playback.stop()

    def dropped(self, paths: list[Path]) -> None:
        """Files were dropped on a page that has called `setAcceptDrops(True)`."""

    def run[T](
        self,
        work: Callable[[Job], T],
        done: Callable[[T], object],
        stage: str | None = None,
        *,
        failed: Callable[[BaseException], object] | None = None,
        cancellable: bool = True,
    ) -> Job:
        """Work in the background; with a `stage`, show progress too. A failure goes to `failed` or `fail`.

        An operator's page hears of the end only once the operator is there.
        """

        def refused(error: BaseException) -> None:
            if isinstance(error, PassphraseNeeded):
                self.state.access.refresh()  # another program has set one
            (failed or self.fail)(error)

        succeeded, broke = partial(self._deliver, done), partial(self._deliver, refused)
        if stage is None:
            return self.state.jobs.start(work, succeeded, broke)
        return self.busy.run(stage, work, succeeded, broke, cancellable=cancellable)

    def _deliver[T](self, callback: Callable[[T], object], result: T) -> None:
        if self.state.access.visitor and not self.for_visitors:
            self._held_back.append(partial(callback, result))
        else:
            callback(result)

    def _catch_up(self) -> None:
        while self._held_back and not self.state.access.visitor:
            self._held_back.pop(0)()

    def fail(self, error: BaseException) -> None:
        if isinstance(error, LockedOut):
            self.notice.count_down(error)
        else:
            self.notice.say(explain(error), "bad")

    def play(self, samples: Samples) -> None:
        playback.play(samples, self._playing_failed.emit)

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
