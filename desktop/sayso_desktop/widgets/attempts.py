"""Past attempts: filters, their scores against the thresholds, a table, and all about the chosen one."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from sayso.text.phrases import local_time
from sayso.vault.records import Attempt
from sayso_desktop.jobs import Job
from sayso_desktop.pages.page import Page
from sayso_desktop.plots.attempts import AttemptPlot
from sayso_desktop.view_models.attempts import OUTCOME_NAMES, Filter, Series, details, tone_of
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import GAP_PX, Card, column, holder, row
from sayso_desktop.widgets.options import Options
from sayso_desktop.widgets.search import Search
from sayso_desktop.widgets.table import Column, Table, number_column

_MOST_NAMES = 300  # in the drop-down list; among more, the search finds a person sooner
_PERIODS = {None: "Any time", 1: "Today", 7: "Last 7 days", 30: "Last 30 days"}
_COLUMNS = (
    Column("Time", lambda each: local_time(each.at), "0000-00-00 00:00:00", lambda each: each.at),
    Column("Person", lambda each: each.name or "–", "Alexandra Smith"),
    Column("Kind", lambda each: each.kind, "free speech"),
    Column("Outcome", lambda each: OUTCOME_NAMES[each.outcome], "Undecided", mark=tone_of),
    Column("Reason", lambda each: str(each.reason), "someone else"),
    number_column("Voice", lambda each: each.voice and each.voice.value, "{:.1f}"),
    number_column("Words", lambda each: each.words and each.words.value, "{:.1f}"),
    Column("Prompt", lambda each: each.prompt or ""),
)
_PURPOSE = Column("Asked for", lambda each: " ".join((each.purpose or "").split()))
_ALWAYS_SHOWN = 5  # columns


class AttemptsView(QWidget):
    changed = Signal()  # the table holds other rows

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._attempts: Sequence[Attempt] = ()
        self._has_purposes = False
        self._filtering: Job | None = None
        self.series = Series([])
        self._search = Search("Search names, words and ids", self._filter)
        self._person = Options("Person", {None: "Everyone" + " " * 12}, self._filter)
        self._outcome = Options("Outcome", {None: "Any outcome", **OUTCOME_NAMES}, self._filter)
        self._period = Options("Period", _PERIODS, self._filter)
        self.plots = {score: AttemptPlot(score) for score in ("voice", "words")}
        self.pictures = holder(row(*(_card(*each) for each in self.plots.items()), gap_px=GAP_PX))
        self.table = Table("Attempts", _COLUMNS, "No attempt matches.", always_shown=_ALWAYS_SHOWN)
        self._detail = Label(role="caption", wrap=True)
        self._detail.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        filters = row(self._search, self._person, self._outcome, self._period)
        filters.setStretch(0, 1)
        layout = column(filters, self.pictures, self.table, self._detail, gap_px=GAP_PX)
        layout.setStretch(1, 2)
        layout.setStretch(2, 4)
        self.setLayout(layout)
        self.table.chosen.connect(self._describe)
        for plot in self.plots.values():
            plot.picked.connect(self.table.choose)

    def narrow_to(self, person: str) -> None:
        self._person.offer({None: "Everyone", person: person})
        self._person.pick(person)
        self._search.clear()
        self._outcome.pick(None)
        self._period.pick(None)

    def show_attempts(self, attempts: Sequence[Attempt]) -> None:
        self._attempts = attempts
        names = {each.name for each in attempts if each.name}
        offered = (names if len(names) <= _MOST_NAMES else set()) | {self._person.value} - {None}
        self._person.offer({None: "Everyone"} | {name: name for name in sorted(offered, key=str.casefold)})
        if (has_purposes := any(each.purpose for each in attempts)) != self._has_purposes:
            self._has_purposes = has_purposes
            self.table.set_columns((*_COLUMNS[:-1], _PURPOSE, _COLUMNS[-1]) if has_purposes else _COLUMNS)
        self._filter()

    def _filter(self) -> None:
        chosen = Filter(self._search.text(), self._person.value, self._outcome.value, self._period.value)
        attempts = self._attempts
        if self._filtering:
            self._filtering.cancel()
        if attempts:
            self._filtering = self._page.run(lambda _: Series(chosen.apply(attempts)), self._show)
        else:
            self._show(Series([]))

    def _show(self, series: Series) -> None:
        self.series = series
        self.table.show_rows(series.attempts[::-1])
        for plot in self.plots.values():
            plot.show_series(series)
        self._describe()
        self.changed.emit()

    def _describe(self) -> None:
        attempt = self.table.current
        for plot in self.plots.values():
            plot.ring(attempt)
        self._detail.setText(
            details(attempt)
            if attempt
            else "Select an attempt to see its sentence, its id and each score.\n\n"
        )


def _card(score: str, plot: AttemptPlot) -> Card:
    card = Card(
        row(Label(score.title(), "strong"), None, Label("above or below the threshold", "caption")), plot
    )
    card.body.setContentsMargins(16, 10, 12, 4)
    card.body.setSpacing(2)
    card.body.setStretch(1, 1)
    return card
