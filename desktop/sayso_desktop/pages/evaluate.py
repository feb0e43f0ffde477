"""Evaluate: how well Sayso does on any corpus. The vault is not touched."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabWidget

from sayso.audio.sites import SITES
from sayso.evaluation.conditions import heard
from sayso.evaluation.corpus import Corpus, open_corpus
from sayso.evaluation.export import write_facts, write_manifest, write_scores
from sayso.evaluation.recording import Recording
from sayso.evaluation.report import write_report
from sayso.evaluation.results import Evaluation
from sayso.evaluation.roster import left_out_table, overview, roster
from sayso.evaluation.run import evaluate
from sayso.evaluation.scores import Trial
from sayso.evaluation.summary import headlines, neural_would_help
from sayso.evaluation.tables import speaker_table
from sayso_desktop.jobs import Job
from sayso_desktop.pages.page import Page
from sayso_desktop.state import AppState
from sayso_desktop.view_models.evaluation import EvaluationDigest
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.empty import Empty
from sayso_desktop.widgets.files import choose_files, choose_folder
from sayso_desktop.widgets.findings import ConfusionView, RosterView, SummaryView, TablesView, TextTableView
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import GAP_PX, column, holder, row
from sayso_desktop.widgets.menu_button import MenuButton
from sayso_desktop.widgets.options import Options
from sayso_desktop.widgets.saving import save_as
from sayso_desktop.widgets.threshold_view import ThresholdView
from sayso_desktop.widgets.worst_trials import WorstTrials
from sayso_resources import FOLDER

_CONDITIONS = {
    "clean": "Tests as recorded",
    "noise": "Tests in noise",
    "room": "Tests in a room",
    "phone": "Tests by telephone",
}
_SITES = {None: "No simulated site"} | {name: f"Site: {name}" for name in SITES}
_QUICK = 12, 5  # speakers, and tests of each
_SIZES = {(None, None): "Everyone", _QUICK: "A quick sample"}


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
        self._result_actions = self._save.items.actions()
        self._save.items.addAction("Who was found, as a manifest…", self._write_manifest)
        for tool in (self._open, self._save):
            self.tools.addWidget(tool)
        self._name, self._facts = Label(role="strong"), Label(role="muted")
        self._condition = Options("Condition of the test recordings", _CONDITIONS, self._show_state)
        self._site = Options("Site at which everyone enrols and is tested", _SITES, self._show_state)
        for place, site in enumerate(SITES.values(), 1):
            self._site.setItemData(place, f"Everything {site.description}", Qt.ItemDataRole.ToolTipRole)
        self._size = Options("How much of the corpus", _SIZES, self._show_state)
        self._run = Button("Evaluate", self._evaluate, "primary")
        self.roster = RosterView()
        self.summary = SummaryView(partial(state.go_to, "settings"))
        self.thresholds, self.confusion, self.tables = ThresholdView(), ConfusionView(), TablesView()
        self.speakers, self.left_out = TextTableView("Errors by speaker"), TextTableView("Files left out", 42)
        self.worst = WorstTrials(self._play_trial, self._play_enrolment)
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
            "Speakers": self.speakers,
            "Confusions": self.confusion,
            "Worst errors": self.worst,
            "All figures": self.tables,
            "Left out": self.left_out,
        }.items():
            padded = column(view)
            padded.setContentsMargins(0, 10, 0, 0)
            self.tabs.addTab(holder(padded), title)
        self._results = QStackedWidget()
        self._results.addWidget(self.roster)
        self._results.addWidget(self.tabs)
        for label in (self._name, self._facts):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.header.takeAt(1)
        self.header.insertLayout(1, column(self._name, self._facts, gap_px=0), 1)
        setup = row(self._size, self._condition, self._site, None, self._run)
        self._views = QStackedWidget()
        self._views.addWidget(
            Empty(
                "evaluate",
                "How well will it work for you?",
                "Drop a corpus here: a folder whose files or subfolders are named for their speakers, a "
                "table that lists recordings, TIMIT or LibriSpeech. You get error rates with their "
                "intervals. Your vault is not touched.",
                Button("Open a folder…", self._choose_folder, "primary", "open"),
                Button("Try the demo voices", partial(self.dropped, [FOLDER / "demo"])),
            )
        )
        self._views.addWidget(holder(column(setup, self._results, gap_px=GAP_PX)))
        self._views.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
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
            self.roster.show_roster(roster(corpus), corpus.doubt)
            self._show_state()

        if not self.busy.active:
            self.notice.clear()
            self.run(lambda _: open_corpus(paths[0]), opened, f"Looking through {paths[0].name}…")

    @property
    def _choices(self) -> object:
        return self._condition.value, self._site.value, self._size.value, self.state.recognizer.voice_model

    @property
    def _stale(self) -> bool:
        return self._findings is None or self._choices != self._evaluated

    def _choose_folder(self) -> None:
        choose_folder(self, "Open a corpus", lambda path: self.dropped([path]))

    def _choose_manifest(self) -> None:
        choose_files(self, "Open a manifest", "Tables (*.tsv *.csv *.txt)", self.dropped)

    def _evaluate(self) -> None:
        assert self._corpus is not None
        whole, recognizer, choices = self._corpus, self.state.recognizer, self._choices
        condition, site, size = self._condition.value, self._site.value, self._size.value

        def work(job: Job) -> EvaluationDigest:
            return EvaluationDigest.of(
                evaluate(
                    whole.limited(*size),
                    condition=condition,
                    site=site,
                    engine=recognizer,
                    progress=job.report,
                    cancelled=job.cancelled,
                )
            )

        def show(findings: EvaluationDigest) -> None:
            self._findings, self._evaluated = findings, choices
            self._show_findings(findings)
            self._show_state()

        self.notice.clear()
        self.run(work, show, "Starting…")

    def _show_findings(self, findings: EvaluationDigest) -> None:
        evaluation, corpus = findings.evaluation, findings.evaluation.corpus
        offer = neural_would_help(evaluation)
        self.summary.show_summary(headlines(evaluation), findings.sentences, offer_model=offer)
        self.tabs.setTabEnabled(1, bool(findings.trade_offs))
        if findings.trade_offs:
            self.thresholds.show_trade_offs(findings.trade_offs)
        self.speakers.show_table(speaker_table(evaluation))
        self.confusion.matrix.show_counts(evaluation.scores.speakers, findings.confusion)
        self.worst.show_trials(findings.worst)
        self.tables.show_tables(findings.tables)
        self.left_out.show_table(left_out_table(corpus))
        self.tabs.setTabText(self.tabs.count() - 1, f"Left out ({len(corpus.left_out):,})")
        self.tabs.setTabVisible(self.tabs.count() - 1, bool(corpus.left_out))

    def _show_state(self) -> None:
        """Figures are on show only beside the choices that gave them."""
        idle, corpus = not self.busy.active, self._corpus
        for control in (self._open, self._condition, self._site, self._size):
            control.setEnabled(idle)
        self._run.setEnabled(idle and self.state.ready)
        self._run.setVisible(self._stale)
        self._save.setEnabled(idle and corpus is not None)
        for action in self._result_actions:
            action.setEnabled(not self._stale)
        self._results.setCurrentWidget(self.roster if self._stale else self.tabs)
        if corpus is None:
            return
        self._views.setCurrentIndex(1)
        self._name.setText(corpus.name)
        self._facts.setText(overview(corpus))

    def _play_trial(self, trial: Trial) -> None:
        self._play(trial.recording, self._condition.value)

    def _play_enrolment(self, trial: Trial) -> None:
        assert self._findings is not None
        self._play(self._findings.evaluation.corpus.enrolment[trial.claimed][0], "clean")

    def _play(self, recording: Recording, condition: str) -> None:
        site = self._site.value
        self.run(lambda _: heard(recording, condition, site), self.play)

    def _write_manifest(self) -> None:
        assert self._corpus is not None
        self._save_as("manifest.csv", partial(write_manifest, self._corpus.path))

    def _write(self, name: str, write: Callable[[Evaluation, Path], object]) -> None:
        assert self._findings is not None
        self._save_as(name, partial(write, self._findings.evaluation))

    def _save_as(self, name: str, write: Callable[[Path], object]) -> None:
        def save(path: Path) -> None:
            saved = partial(self.notice.say, f"Saved {path}.", "good")
            self.run(lambda _: write(path), lambda _: saved(), f"Writing {path.name}…", cancellable=False)

        save_as(self, "Save", name, save)
