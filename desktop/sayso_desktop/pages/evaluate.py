"""Evaluate: how well Sayso does on any corpus. The vault is not touched."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabWidget

from sayso.audio.files import read
from sayso.evaluation.conditions import heard
from sayso.evaluation.corpus import Corpus, open_corpus
from sayso.evaluation.export import write_facts, write_scores
from sayso.evaluation.report import write_report
from sayso.evaluation.results import Evaluation
from sayso.evaluation.run import evaluate
from sayso.evaluation.scores import Trial
from sayso.text.phrases import counted
from sayso_desktop.jobs import Job
from sayso_desktop.pages.page import Page
from sayso_desktop.state import AppState
from sayso_desktop.view_models.evaluation import EvaluationDigest
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.empty import Empty
from sayso_desktop.widgets.files import choose_files, choose_folder
from sayso_desktop.widgets.findings import SummaryView, TablesView
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import GAP_PX, column, holder, row
from sayso_desktop.widgets.menu_button import MenuButton
from sayso_desktop.widgets.options import Options
from sayso_desktop.widgets.saving import save_as
from sayso_desktop.widgets.table import Column, Table
from sayso_desktop.widgets.threshold_view import ThresholdView
from sayso_desktop.widgets.worst_trials import WorstTrials
from sayso_resources import FOLDER

_CONDITIONS = {"clean": "As recorded", "noise": "In noise", "room": "In a room", "phone": "By telephone"}
_QUICK = 12, 5  # speakers, and tests of each
_SIZES = {(None, None): "Everyone", _QUICK: "A quick sample"}
_LEFT_OUT = (
    Column("File", lambda each: each.path.name, "a-long-name-of-a-recording.flac"),
    Column("Why it was left out", lambda each: each.reason),
)


class EvaluatePage(Page):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "Evaluate")
        self.setAcceptDrops(True)
        self._corpus: Corpus | None = None
        self._findings: EvaluationDigest | None = None
        self._evaluated: object = None  # the choices that gave the findings
        self._open = MenuButton("Open", "open")
        self._open.items.addAction("A folder…", self._choose_folder)
        self._open.items.addAction("A manifest…", self._choose_manifest)
        self._save = MenuButton("Save", "save")
        self._save.items.addAction("Report…", partial(self._write, "report.html", write_report))
        self._save.items.addAction("Table of scores…", partial(self._write, "scores.csv", write_scores))
        self._save.items.addAction("Figures as JSON…", partial(self._write, "figures.json", write_facts))
        for tool in (self._open, self._save):
            self.tools.addWidget(tool)
        self._name, self._facts = Label(role="strong"), Label(role="muted")
        self._condition = Options("Condition of the test recordings", _CONDITIONS, self._show_state)
        self._size = Options("How much of the corpus", _SIZES, self._show_state)
        self._run = Button("Evaluate", self._evaluate, "primary")
        self._ready = Empty("evaluate", "", "")
        self.summary, self.thresholds, self.tables = SummaryView(), ThresholdView(), TablesView()
        self.worst = WorstTrials(self._play_trial, self._play_enrolment)
        self.left_out = Table("Files left out", _LEFT_OUT, "Every file was used.")
        self.tabs = QTabWidget()
        self._lay_out()
        self.busy.active_changed.connect(self._show_state)
        state.ready_changed.connect(self._show_state)
        self._show_state()

    def _lay_out(self) -> None:
        self.tabs.tabBar().setAccessibleName("Parts of the result")
        for title, view in {
            "Summary": self.summary,
            "Threshold": self.thresholds,
            "Worst errors": self.worst,
            "All figures": self.tables,
            "Left out": self.left_out,
        }.items():
            padded = column(view)
            padded.setContentsMargins(0, 10, 0, 0)
            self.tabs.addTab(holder(padded), title)
        self._results = QStackedWidget()
        self._results.addWidget(self._ready)
        self._results.addWidget(self.tabs)
        for label in (self._name, self._facts):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        setup = row(column(self._name, self._facts, gap_px=0), self._size, self._condition, self._run)
        setup.setStretch(0, 1)
        self._views = QStackedWidget()
        self._views.addWidget(
            Empty(
                "evaluate",
                "How well will it work for you?",
                "Drop a corpus here: a folder of speakers' folders, TIMIT, LibriSpeech, or a table "
                "that lists recordings. You get error rates with their intervals. Your vault is not touched.",
                Button("Open a folder…", self._choose_folder, "primary", "open"),
                Button("Try the demo voices", partial(self.dropped, [FOLDER / "demo"])),
            )
        )
        self._views.addWidget(holder(column(setup, self._results, gap_px=GAP_PX)))
        self.body.addWidget(self._views)

    def primary(self) -> None:
        if self._corpus is None:
            self._choose_folder()
        elif self.worst.isVisible():
            self._play_trial(self.worst.table.current)
        elif self._run.isEnabled() and self._stale:
            self._evaluate()

    def dropped(self, paths: list[Path]) -> None:
        def opened(corpus: Corpus) -> None:
            self._corpus, self._findings = corpus, None
            self._show_state()

        if not self.busy.active:
            self.notice.clear()
            self.run(lambda _: open_corpus(paths[0]), opened, f"Looking through {paths[0].name}…")

    @property
    def _choices(self) -> object:
        return self._condition.value, self._size.value, self.state.recognizer.engine

    @property
    def _stale(self) -> bool:
        return self._findings is None or self._choices != self._evaluated

    def _choose_folder(self) -> None:
        choose_folder(self, "Open a corpus", lambda path: self.dropped([path]))

    def _choose_manifest(self) -> None:
        choose_files(self, "Open a manifest", "Tables (*.tsv *.csv *.txt)", self.dropped)

    def _evaluate(self) -> None:
        assert self._corpus is not None
        whole, engine, choices = self._corpus, self.state.recognizer.engine, self._choices
        condition, size = self._condition.value, self._size.value

        def work(job: Job) -> EvaluationDigest:
            return EvaluationDigest.of(
                evaluate(
                    whole.limited(*size),
                    condition=condition,
                    engine=engine,
                    progress=job.report,
                    cancelled=job.cancelled,
                )
            )

        def show(findings: EvaluationDigest) -> None:
            self._findings, self._evaluated = findings, choices
            self.summary.show_findings(findings)
            self.tabs.setTabEnabled(1, bool(findings.trade_offs))
            if findings.trade_offs:
                self.thresholds.show_trade_offs(findings.trade_offs)
            self.worst.show_trials(findings.worst)
            self.tables.show_tables(findings.tables)
            left_out = findings.evaluation.corpus.left_out
            self.left_out.show_rows(left_out)
            self.tabs.setTabText(self.tabs.count() - 1, f"Left out ({len(left_out):,})")
            self._show_state()

        self.notice.clear()
        self.run(work, show, "Starting…")

    def _show_state(self) -> None:
        """Figures are on show only beside the choices that gave them."""
        idle, corpus = not self.busy.active, self._corpus
        for control in (self._open, self._condition, self._size):
            control.setEnabled(idle)
        self._run.setEnabled(idle and self.state.ready)
        self._run.setVisible(self._stale)
        self._save.setEnabled(idle and not self._stale)
        self._results.setCurrentWidget(self._ready if self._stale else self.tabs)
        if corpus is None:
            return
        self._views.setCurrentIndex(1)
        self._name.setText(corpus.name)
        size = counted(len(corpus.enrolment), "speaker"), counted(len(corpus.tests), "test recording")
        self._facts.setText(f"{size[0]} and {size[1]}, read as {corpus.layout}")
        lost = f" {counted(len(corpus.left_out), 'file')} cannot be used." if corpus.left_out else ""
        self._ready.heading.setText("Ready to evaluate" if idle else "Working…")
        self._ready.text.setText(corpus.split + lost)

    def _play_trial(self, trial: Trial) -> None:
        condition = self._condition.value
        self.run(lambda _: heard(trial.recording, condition), self.play)

    def _play_enrolment(self, trial: Trial) -> None:
        assert self._findings is not None
        first = self._findings.evaluation.corpus.enrolment[trial.claimed][0]
        self.run(lambda _: read(first.path), self.play)

    def _write(self, name: str, write: Callable[[Evaluation, Path], object]) -> None:
        assert self._findings is not None
        evaluation = self._findings.evaluation

        def save(path: Path) -> None:
            saved = partial(self.notice.say, f"Saved {path}.", "good")
            self.run(
                lambda _: write(evaluation, path),
                lambda _: saved(),
                f"Writing {path.name}…",
                cancellable=False,
            )

        save_as(self, "Save", name, save)
