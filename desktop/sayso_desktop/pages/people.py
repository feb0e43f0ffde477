"""People: find someone, see how well they are enrolled, and change, move or delete them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget

from sayso.errors import InputError
from sayso.people.transfer import SUFFIX
from sayso.text.phrases import counted
from sayso.vault.records import Person, Profile
from sayso.vault.refusals import PassphraseNeeded
from sayso_desktop.jobs import Job
from sayso_desktop.pages.page import Page
from sayso_desktop.state import AppState
from sayso_desktop.view_models.attempts import Series
from sayso_desktop.view_models.roster import ListedPerson, listed
from sayso_desktop.view_models.searching import matcher
from sayso_desktop.view_models.times import day_or_time
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.empty import Empty
from sayso_desktop.widgets.files import choose_files
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import GAP_PX, column, holder, row
from sayso_desktop.widgets.profile import MOST_ATTEMPTS, ProfileView
from sayso_desktop.widgets.question import Question, confirm, field
from sayso_desktop.widgets.search import Search
from sayso_desktop.widgets.table import Column, Table
from sayso_desktop.widgets.transfer import Import, export_people

_LOCK_CHECK_MS = 1000
_LINES_FOR_ALL = 32  # a lower page shows a person's takes and pictures in turn
_COLUMNS = (
    Column(
        "Name",
        lambda each: each.name,
        mark=lambda each: "bad" if each.locked else "warning" if each.needs_takes else None,
        glyph=lambda each: "lock" if each.locked else None,
    ),
    Column(
        "Last accepted",
        lambda each: day_or_time(each.last_accepted) if each.last_accepted else "–",
        "today 00:00",
        lambda each: each.last_accepted.timestamp() if each.last_accepted else 0,
    ),
)


class PeoplePage(Page):
    _imported = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__(state, "People")
        self.setAcceptDrops(True)
        self._people: list[ListedPerson] = []
        self._name = ""  # of the person on show, whom every action concerns
        self._loading: Job | None = None
        self._lock_check = QTimer(self, interval=_LOCK_CHECK_MS, singleShot=True)
        self._export = Button("Export all…", partial(export_people, self, None), icon="save")
        self._import = Button("Import…", self._choose_import, icon="open")
        self._enrol = Button("Enrol someone", partial(state.go_to, "enrol"), icon="enrol")
        for tool in (self._import, self._export, self._enrol):
            self.tools.addWidget(tool)
        self._search = Search("Search names", lambda: self._narrow(self._name))
        self.list = Table("People", _COLUMNS, "Nobody matches.")
        self._count = Label(role="muted")
        self._count.setMinimumHeight(self._export.sizeHint().height())  # level with the buttons beside it
        self.profile = ProfileView(
            {
                "Verify": lambda: state.go_to("verify", self._name),
                "Add takes": lambda: state.go_to("enrol", self._name),
                "Show history": lambda: state.go_to("history", self._name),
                "Rename…": lambda: self._ask_name(self._name, self._name),
                "Export…": lambda: export_people(self, self._name),
                "Delete…": self._delete,
                "Unlock": self._unlock,
                "Hear": self._hear,
                "Drop": self._drop,
            }
        )
        self._lay_out()
        self.list.chosen.connect(self._load_chosen)
        self.list.opened.connect(self.primary)
        self._search.returnPressed.connect(self.list.setFocus)
        self._lock_check.timeout.connect(self._load_chosen)
        self._imported.connect(self._reload)
        self.busy.active_changed.connect(self._show_state)

    def _lay_out(self) -> None:
        names = holder(column(self._search, self.list, self._count))
        names.setFixedWidth(self.fontMetrics().averageCharWidth() * 35)
        self.profile.hide()
        self._full = holder(row(names, holder(column(self.profile)), gap_px=GAP_PX))
        self._empty = Empty(
            "people",
            "Nobody is enrolled",
            "Enrolling takes about a minute. People who were exported from another machine can be imported.",
            Button("Enrol someone", self.primary, "primary"),
        )
        self._views = QStackedWidget()
        for view in (holder(column()), self._empty, self._full):
            self._views.addWidget(view)
        self.body.addWidget(self._views)

    def entered(self, person: str | None) -> None:
        if person is not None:
            self._search.clear()
        self._reload(person)

    def left(self) -> None:
        self._lock_check.stop()

    def primary(self) -> None:
        if not self._people:
            self.state.go_to("enrol")
        elif self.list.current:
            self.state.go_to("verify", self.list.current.name)

    def dropped(self, paths: list[Path]) -> None:
        if not self.busy.active:
            self.notice.clear()
            Import(self, paths[0], self._imported.emit).ask()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.profile.set_compact(self.height() < _LINES_FOR_ALL * self.fontMetrics().height())

    def _choose_import(self) -> None:
        choose_files(self, "Import people", f"Exported people (*{SUFFIX})", self.dropped)

    def _reload(self, wanted: str | None = None) -> None:
        def show(people: list[ListedPerson]) -> None:
            self._people = people
            self._views.setCurrentWidget(self._full if people else self._empty)
            self._narrow(wanted or self._name)
            self._show_state()

        self.run(lambda _: listed(self.state.recognizer.roster()), show)

    def _narrow(self, wanted: str) -> None:
        """List those who match the search, and select the wanted one or else the first."""
        matches = matcher(self._search.text())
        found = [person for person in self._people if matches(person.name)]
        self.list.show_rows(found)
        everyone = counted(len(self._people), "person", "people")
        count = everyone if len(found) == len(self._people) else f"{len(found):,} of {everyone}"
        locked = sum(person.locked for person in found)
        self._count.setText(f"{count}, {locked:,} locked" if locked else count)
        if found:
            self.list.choose(next((person for person in found if person.name == wanted), found[0]))
        else:
            self._load_chosen()

    def _load_chosen(self) -> None:
        person, recognizer = self.list.current, self.state.recognizer

        def work(_: Job) -> tuple[Profile, Series]:
            return recognizer.person(person.name), Series(
                recognizer.history(person.name, limit=MOST_ATTEMPTS)
            )

        def show(found: tuple[Profile, Series]) -> None:
            self._name = person.name
            self.profile.show_profile(*found, person.needs_takes)
            self.profile.show()
            if found[0].locked_for_s and self.isVisible():
                self._lock_check.start()

        def failed(error: BaseException) -> None:
            self.profile.hide()
            self.fail(error)

        if self._loading:
            self._loading.cancel()
        if person is None:
            self.profile.hide()
        else:
            self._loading = self.run(work, show, failed=failed)

    def _show_state(self) -> None:
        """One change at a time, for another would cancel the one under way."""
        idle = not self.busy.active
        self.profile.setEnabled(idle)
        self._import.setEnabled(idle)
        self._export.setEnabled(idle and bool(self._people))
        self._enrol.setVisible(bool(self._people))

    def _change(self, change: Callable[[], object], stage: str, outcome: str) -> None:
        def done(_: object) -> None:
            self.notice.say(outcome, "good")
            self._reload()

        self.run(lambda _: change(), done, stage, cancellable=False)

    def _ask_name(self, name: str, typed: str, complaint: str = "") -> None:
        line = field("New name")
        line.setText(typed)
        question = Question(self, f"Rename {name}", "Their takes and history stay with them.", line)

        def submit() -> None:
            new_name = line.text()
            question.accept()
            self._rename(name, new_name)

        question.offer("Rename", submit)
        if complaint:
            question.complain(complaint)
        question.open()
        line.setFocus()
        line.selectAll()

    def _rename(self, name: str, new_name: str) -> None:
        def failed(error: BaseException) -> None:
            if isinstance(error, InputError) and not isinstance(error, PassphraseNeeded):
                self._ask_name(name, new_name, str(error))
            else:
                self.fail(error)

        def done(person: Person) -> None:
            self.notice.say(f"Renamed {name} to {person.name}.", "good")
            self._search.clear()
            self._reload(person.name)

        self.run(lambda _: self.state.recognizer.rename(name, new_name), done, failed=failed)

    def _delete(self) -> None:
        name = self._name
        erase = partial(
            self._change, partial(self.state.recognizer.delete, name), "Erasing…", f"Erased {name}."
        )
        text = "Their takes, voiceprint and history will be erased for good."
        confirm(self, f"Delete {name}?", text, "Delete", erase, danger=True)

    def _unlock(self) -> None:
        self._change(
            partial(self.state.recognizer.unlock, self._name), "Unlocking…", f"Unlocked {self._name}."
        )

    def _hear(self) -> None:
        name, take = self._name, self.profile.takes.current
        self.run(lambda _: self.state.recognizer.take_samples(name, take.id), self.play)

    def _drop(self) -> None:
        drop = partial(self.state.recognizer.drop_take, self._name, self.profile.takes.current.id)
        erase = partial(self._change, drop, "Rebuilding the voiceprint…", "Dropped the take.")
        text = f"The recording will be erased for good, and {self._name}'s voiceprint made from the rest."
        confirm(self, "Drop this take?", text, "Drop", erase, danger=True)
