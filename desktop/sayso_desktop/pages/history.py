"""History: every attempt, and who was accepted on a day."""

from collections.abc import Callable
from functools import partial
from itertools import chain, takewhile
from pathlib import Path

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from sayso.system.own_files import saved_file
from sayso.text.phrases import counted
from sayso.vault.history_csv import attendance_csv, to_csv
from sayso.vault.records import Attempt
from sayso_desktop.jobs import Job
from sayso_desktop.pages.page import Page
from sayso_desktop.state import AppState
from sayso_desktop.view_models.attempts import in_batches
from sayso_desktop.widgets.attempts import AttemptsView
from sayso_desktop.widgets.attendance import AttendanceView
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.empty import Empty
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import column, holder
from sayso_desktop.widgets.saving import save_as
from sayso_desktop.widgets.tabs import Tabs

_BATCH = 2000  # attempts; the first batch is shown while the rest of a long history is being unsealed
_LINES_FOR_PLOTS = 32  # a lower page keeps its room for the table


class HistoryPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "History")
        self._complete = False
        self._reading: Job | None = None
        self.tabs = Tabs("View", ("Attempts", "Attendance"), self._read)
        self._summary = Label(role="muted", wrap=True)
        self._summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._export = Button("Export CSV…", self.primary, icon="save")
        self.header.insertWidget(1, self.tabs)
        self.header.insertWidget(2, self._summary, 99)
        self.tools.addWidget(self._export)
        self.attempts, self.attendance = AttemptsView(self), AttendanceView(self)
        verify = Button("Verify someone", partial(state.go_to, "verify"), "primary")
        self._empty = Empty("history", "No attempts yet", "", verify)
        self._views = QStackedWidget()
        for view in (holder(column()), self._empty, self.attempts, self.attendance):
            self._views.addWidget(view)
        self.body.addWidget(self._views)
        for changed in (self.attempts.changed, self.attendance.changed):
            changed.connect(self._show_state)
        self._show_state()

    def entered(self, person: str | None) -> None:
        if person is not None:
            self.attempts.narrow_to(person)
            self.tabs.setCurrentIndex(0)
        self.attendance.go_to_today()
        self._read()

    def left(self) -> None:
        """Nothing is held while away: it may be large, and somebody in it may be deleted."""
        if self._reading:
            self._reading.cancel()
        self._views.setCurrentIndex(0)
        self.attempts.show_attempts(())
        self.attendance.forget()

    def primary(self) -> None:
        if self._views.currentWidget() is self._empty:
            self.state.go_to("verify")
        elif not self._export.isEnabled():
            return
        elif self._views.currentWidget() is self.attendance:
            rows = self.attendance.table.rows
            what = counted(len(rows), "person", "people")
            self._save(f"attendance-{self.attendance.day}.csv", what, partial(attendance_csv, rows))
        else:
            rows = self.attempts.table.rows
            self._save("history.csv", counted(len(rows), "attempt"), partial(to_csv, rows))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.attempts.pictures.setVisible(self.height() >= _LINES_FOR_PLOTS * self.fontMetrics().height())

    def _read(self) -> None:
        self.left()
        if self.tabs.currentIndex() == 0:
            self._read_attempts()
        else:
            self._views.setCurrentWidget(self.attendance)
            self.attendance.read()

    def _read_attempts(self) -> None:
        recognizer = self.state.recognizer
        batches = in_batches(recognizer, _BATCH)

        def show_newest(found: tuple[list[Attempt], int]) -> None:
            attempts, days = found
            self._empty.text.setText(
                f"Every verification and identification is listed here for {counted(days, 'day')}, "
                "with its scores. Recordings of attempts are never kept."
                if days
                else "No history is being kept. You can change that in Settings."
            )
            self._views.setCurrentWidget(self.attempts if attempts else self._empty)
            self._take(attempts, complete=len(attempts) < _BATCH)
            if not self._complete:
                self._reading = self.run(partial(older, attempts), partial(self._take, complete=True))

        def older(attempts: list[Attempt], job: Job) -> list[Attempt]:
            return [*attempts, *chain.from_iterable(takewhile(lambda _: not job.cancelled(), batches))]

        self._reading = self.run(lambda _: (next(batches, []), recognizer.history_days), show_newest)

    def _take(self, attempts: list[Attempt], complete: bool) -> None:
        self._complete = complete
        self.attempts.show_attempts(attempts)

    def _show_state(self) -> None:
        if self._views.currentWidget() is self.attempts:
            self._summary.setText(
                self.attempts.series.summary if self._complete else "Reading older attempts…"
            )
            self._export.setEnabled(self._complete and bool(self.attempts.table.rows))
        else:
            self._summary.clear()
            self._export.setEnabled(bool(self.attendance.table.rows))

    def _save(self, name: str, what: str, table: Callable[[], str]) -> None:
        def write(path: Path) -> None:
            def work(_: Job) -> None:
                with saved_file(path) as file:
                    file.write(table().encode("utf-8-sig"))  # Excel needs the mark to show accents

            saved = f"Saved {what} to {path}."
            self.run(
                work, lambda _: self.notice.say(saved, "good"), f"Writing {path.name}…", cancellable=False
            )

        save_as(self, "Export the history", name, write)
