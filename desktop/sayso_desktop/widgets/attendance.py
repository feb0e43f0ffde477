"""Who was accepted on one day, with their first and last time."""

from datetime import date

from PySide6.QtCore import QDate, Signal
from PySide6.QtWidgets import QDateEdit, QWidget

from sayso.text.phrases import counted
from sayso.vault.records import Attendance
from sayso_desktop.jobs import Job
from sayso_desktop.pages.page import Page
from sayso_desktop.view_models.times import time_of_day
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import GAP_PX, column, row
from sayso_desktop.widgets.table import Column, Table

_COLUMNS = (
    Column("Person", lambda each: each.name, "M" * 20),
    Column("First", lambda each: time_of_day(each.first), "00:00:00  ", lambda each: each.first),
    Column("Last", lambda each: time_of_day(each.last), "00:00:00  ", lambda each: each.last),
    Column("Times", lambda each: str(each.count), "000", lambda each: each.count),
)


class AttendanceView(QWidget):
    changed = Signal()  # the table holds other rows

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._reading: Job | None = None
        self._day = QDateEdit(QDate.currentDate())
        self._day.setCalendarPopup(True)
        self._day.setKeyboardTracking(False)
        self._day.setDisplayFormat("yyyy-MM-dd")
        self._day.setAccessibleName("Day")
        self._day.setDateRange(QDate(1971, 1, 1), QDate(2999, 12, 31))
        self._count = Label(role="muted")
        self.table = Table("Attendance", _COLUMNS, "Nobody passed a challenge on this day.")
        earlier = Button("Earlier", lambda: self._step(-1), icon="back")
        later = Button("Later", lambda: self._step(1), icon="forward")
        today = Button("Today", self.go_to_today)
        self.setLayout(
            column(row(self._day, earlier, later, today, None, self._count), self.table, gap_px=GAP_PX)
        )
        self._day.dateChanged.connect(self.read)

    @property
    def day(self) -> date:
        chosen = self._day.date()
        return date(chosen.year(), chosen.month(), chosen.day())

    def go_to_today(self) -> None:
        self._day.setDate(QDate.currentDate())

    def read(self) -> None:
        day = self.day
        self.forget()  # one day's rows must not be exported under another's name
        self._reading = self._page.run(lambda _: self._page.state.recognizer.attendance(day), self._show)

    def forget(self) -> None:
        if self._reading:
            self._reading.cancel()
        self._show([])

    def _step(self, days: int) -> None:
        self._day.setDate(self._day.date().addDays(days))

    def _show(self, present: list[Attendance]) -> None:
        self.table.show_rows(present)
        self._count.setText(f"{counted(len(present), 'person', 'people')} accepted" if present else "")
        self.changed.emit()
