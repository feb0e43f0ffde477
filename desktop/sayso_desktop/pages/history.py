"""History: every attempt, as a table and against the thresholds."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, takewhile
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget, QVBoxLayout

from sayso.system.settings import private_file
from sayso.text.phrases import counted, local_time
from sayso.vault.history_csv import to_csv
from sayso.vault.records import Attempt, RecordedScore
from sayso_desktop.jobs import Job
from sayso_desktop.pages.page import Page
from sayso_desktop.plots.attempts import AttemptPlot
from sayso_desktop.plots.scores import METHOD_NAMES
from sayso_desktop.state import AppState
from sayso_desktop.view_models.attempts import OUTCOME_NAMES, OUTCOME_TONES, Filter, Series, in_batches
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.empty import Empty
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import GAP_PX, Card, column, holder, row
from sayso_desktop.widgets.options import Options
from sayso_desktop.widgets.saving import save_as
from sayso_desktop.widgets.search import Search
from sayso_desktop.widgets.table import Column, Table, number_column

_BATCH = 2000  # attempts; the first batch is shown while the rest of a long history is being unsealed
_PERIODS = {None: "Any time", 1: "Today", 7: "Last 7 days", 30: "Last 30 days"}
_COLUMNS = (
    Column("Time", lambda each: local_time(each.at), "0000-00-00 00:00:00", lambda each: each.at),
    Column("Person", lambda each: each.name or "–", "Alexandra Smith"),
    Column(
        "Outcome",
        lambda each: OUTCOME_NAMES[each.outcome],
        "Undecided",
        mark=lambda each: OUTCOME_TONES[each.outcome],
    ),
    Column("Reason", lambda each: str(each.reason), "someone else"),
    number_column("Voice", lambda each: each.voice and each.voice.value, "{:.1f}"),
    number_column("Words", lambda each: each.words and each.words.value, "{:.1f}"),
    Column("Prompt", lambda each: each.prompt or ""),
)


class HistoryPage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "History")
        self._attempts: Sequence[Attempt] = ()
        self._complete = False
        self._reading: Job | None = None
        self._filtering: Job | None = None
        self._export = Button("Export CSV…", self.primary, icon="save")
        self._export.setEnabled(False)
        self._summary = Label(role="muted")
        self._summary.setContentsMargins(0, 0, 8, 0)
        for tool in (self._summary, self._export):
            self.tools.addWidget(tool)
        self._search = Search("Search names, prompts and reasons", self._filter)
        self._person = Options("Person", {None: "Everyone" + " " * 12}, self._filter)
        self._outcome = Options("Outcome", {None: "Any outcome", **OUTCOME_NAMES}, self._filter)
        self._period = Options("Period", _PERIODS, self._filter)
        self.plots = {score: AttemptPlot(score) for score in ("voice", "words")}
        self.table = Table("Attempts", _COLUMNS, "No attempt matches.")
        self._detail = Label(role="caption", wrap=True)
        self._empty = Empty(
            "history",
            "No attempts yet",
            "",
            Button("Verify someone", partial(state.go_to, "verify"), "primary"),
        )
        self._views = QStackedWidget()
        self._full = holder(self._lay_out())
        for view in (holder(column()), self._empty, self._full):
            self._views.addWidget(view)
        self.body.addWidget(self._views)
        self.table.chosen.connect(self._describe)
        for plot in self.plots.values():
            plot.picked.connect(self.table.choose)

    def _lay_out(self) -> QVBoxLayout:
        cards = [
            Card(
                row(Label(score.title(), "strong"), None, Label("above or below the threshold", "caption")),
                plot,
            )
            for score, plot in self.plots.items()
        ]
        for card in cards:
            card.body.setContentsMargins(16, 10, 12, 4)
            card.body.setSpacing(2)
            card.body.setStretch(1, 1)
        filters = row(self._search, self._person, self._outcome, self._period)
        filters.setStretch(0, 1)
        layout = column(filters, row(*cards, gap_px=GAP_PX), self.table, self._detail, gap_px=GAP_PX)
        layout.setStretch(1, 2)
        layout.setStretch(2, 4)
        return layout

    def entered(self, person: str | None) -> None:
        if person is not None:
            self._person.offer({None: "Everyone", person: person})
            self._person.pick(person)
            self._search.clear()
            self._outcome.pick(None)
            self._period.pick(None)
        self._read()

    def left(self) -> None:
        """Nothing is held while away: it may be large, and somebody in it may be deleted."""
        if self._reading:
            self._reading.cancel()
        self._views.setCurrentIndex(0)
        self._take((), complete=True)

    def primary(self) -> None:
        if self._views.currentWidget() is self._empty:
            self.state.go_to("verify")
        elif self._export.isEnabled():
            save_as(self, "Export the history", "history.csv", self._save)

    def _read(self) -> None:
        recognizer = self.state.recognizer
        batches = in_batches(recognizer, _BATCH)

        def newest(_: Job) -> tuple[list[Attempt], list[str], int]:
            return next(batches, []), [person.name for person in recognizer.people()], recognizer.history_days

        def show_newest(found: tuple[list[Attempt], list[str], int]) -> None:
            attempts, names, days = found
            self._person.offer({None: "Everyone"} | {name: name for name in names})
            self._empty.text.setText(
                f"Every verification and identification is listed here for {counted(days, 'day')}, "
                "with its scores. Recordings of attempts are never kept."
                if days
                else "No history is being kept. You can change that in Settings."
            )
            self._views.setCurrentWidget(self._full if attempts else self._empty)
            self._take(attempts, complete=len(attempts) < _BATCH)
            if not self._complete:
                self._reading = self.run(partial(older, attempts), partial(self._take, complete=True))

        def older(attempts: list[Attempt], job: Job) -> list[Attempt]:
            return [*attempts, *chain.from_iterable(takewhile(lambda _: not job.cancelled(), batches))]

        self._reading = self.run(newest, show_newest)

    def _take(self, attempts: Sequence[Attempt], complete: bool) -> None:
        self._attempts, self._complete = attempts, complete
        self._filter()

    def _filter(self) -> None:
        chosen = Filter(self._search.text(), self._person.value, self._outcome.value, self._period.value)
        attempts = self._attempts
        if self._filtering:
            self._filtering.cancel()
        self._filtering = self.run(lambda _: Series(chosen.apply(attempts)), self._show)

    def _show(self, series: Series) -> None:
        self.table.show_rows(series.attempts[::-1])
        for plot in self.plots.values():
            plot.show_series(series)
        self._summary.setText(series.summary if self._complete else "Reading older attempts…")
        self._summary.setVisible(bool(self._attempts))
        self._export.setEnabled(self._complete and bool(series.attempts))
        self._describe()

    def _describe(self) -> None:
        attempt = self.table.current
        for plot in self.plots.values():
            plot.ring(attempt)
        self._detail.setText(
            _details(attempt) if attempt else "Select an attempt to see each method's score.\n"
        )

    def _save(self, path: Path) -> None:
        attempts = self.table.rows

        def work(_: Job) -> None:
            with private_file(path) as file:
                file.write(to_csv(attempts).encode("utf-8-sig"))  # Excel needs the mark to show accents

        saved = f"Saved {counted(len(attempts), 'attempt')} to {path}."
        self.run(work, lambda _: self.notice.say(saved, "good"), f"Writing {path.name}…", cancellable=False)


def _compared(reading: RecordedScore) -> str:
    sign = "≥" if reading.value >= reading.threshold else "<"
    return f"{reading.value:.1f} {sign} {reading.threshold:.1f}".replace("-", "−")


def _details(attempt: Attempt) -> str:
    task = "Verification" if attempt.task == "verify" else "Identification"
    said = f": “{attempt.prompt}”" if attempt.prompt else ""
    readings = {"Voice": attempt.voice, "Words": attempt.words}
    readings |= {METHOD_NAMES[method]: reading for method, reading in attempt.methods.items()}
    scores = "   ·   ".join(f"{name} {_compared(reading)}" for name, reading in readings.items() if reading)
    source = "live" if attempt.live else "of a file"
    return f"{task} {source}, at the {attempt.level} level{said}\n{scores or 'Nothing could be scored.'}"
