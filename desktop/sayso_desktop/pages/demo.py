"""The demo: bundled voices speak on the stage, and the real pipeline judges them."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget

from sayso.decision.verdict import Ranking, Verdict
from sayso.diagnostics import demo
from sayso.text.lexicon import phonemes_in
from sayso_desktop.pages.speaking import SpeakingPage
from sayso_desktop.plots.ranking import RankingPlot
from sayso_desktop.state import AppState
from sayso_desktop.view_models.demo import Scene, scenes
from sayso_desktop.view_models.turn import Turn
from sayso_desktop.view_models.wording import Statement
from sayso_desktop.widgets.alignment import AlignmentView
from sayso_desktop.widgets.button import Button, checkbox
from sayso_desktop.widgets.coverage import Coverage
from sayso_desktop.widgets.evidence import EvidencePanel
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import Card
from sayso_desktop.widgets.outcome import Outcome

_PAUSE_MS = 4000  # to read a result


class DemoPage(SpeakingPage):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "Demo")
        self.scenes: list[Scene] = []
        self.place = -1
        self._automatic = checkbox("Go on by itself")
        self._automatic.setChecked(True)
        self.tools.addWidget(self._automatic)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._go_on)
        self._back = Button("Back", lambda: self._play(self.place - 1))
        self.stage.extras.insertWidget(0, self._back)
        self.alignment = AlignmentView(self.stage, self.play)
        self._story = Label(role="strong", wrap=True)
        self.stage.body.insertWidget(0, self._story)
        self.outcome = Outcome(
            Statement("accent", "Listen", "The result will appear here.", icon="play"), large=True
        )
        self.evidence, self.ranking, self._coverage = EvidencePanel(), RankingPlot(), Coverage()
        self._panels = QStackedWidget()
        self._sounds = Card(Label("Sounds of English in this sentence", "strong"), None, self._coverage, None)
        self._closest = Card(Label("Closest voices", "strong"), self.ranking)
        for panel in (self._sounds, self.evidence, self._closest):
            self._panels.addWidget(panel)
        self.add_stage_view(self.outcome, self._panels, (4, 5), (5, 4))
        self.tools.addWidget(Button("Leave the demo", self._leave, "quiet"))
        self.body.addWidget(Label(demo.NOTICE, "caption"))
        self.stage.reset("Enrolment, the right person, an impostor, a replay and a stranger.")

    def entered(self, person: str | None) -> None:
        self.place = -1
        self.start()

    def left(self) -> None:
        self._pause.stop()
        self.busy.cancel()
        super().left()

    def escape(self) -> None:
        self._automatic.setChecked(False)
        super().escape()

    def start(self) -> None:
        def loaded(found: list[Scene]) -> None:
            self.scenes = found
            self._play(0)

        if not self.scenes:
            if not self.busy.active:
                self.run(lambda job: scenes(self.state.recognizer, job.report), loaded, "Getting ready…")
        elif self.place + 1 < len(self.scenes):
            self._play(self.place + 1)
        else:
            self._leave()

    def show_phase(self) -> None:
        super().show_phase()
        self._back.setVisible(self.place > 0)

    def _play(self, place: int) -> None:
        self._pause.stop()
        self.place, scene = place, self.scenes[place]
        step, last = scene.step, place + 1 == len(self.scenes)
        self.title.setText(f"Demo: {step.title}")
        self._story.setText(step.story)
        self.stage.reset("No sentence is asked for.")
        self.stage.offer("Finish" if last else "Next", None, f"Step {place + 1} of {len(self.scenes)}")
        self.outcome.clear()
        self.evidence.show_verdict(None)
        self.alignment.show_verdict(None)
        self.ranking.show_ranking(None)
        self._coverage.show_phonemes(frozenset())
        panels = {Verdict: self.evidence, Ranking: self._closest}
        self._panels.setCurrentWidget(self._sounds if step.result is None else panels[type(step.result)])
        self.stage.run(lambda: Turn(step.text, lambda _: scene), self._reveal, scene.samples)
        self.play(scene.samples)

    def _reveal(self, scene: Scene) -> None:
        self.outcome.report(scene.finding)
        match scene.step.result:
            case Verdict() as verdict:
                self.stage.prompt.mark(verdict.heard)
                self.evidence.show_verdict(verdict)
                self.alignment.show_verdict(verdict, scene.step.name or "")
                self.evidence.show_trace(verdict, scene.trace)
            case Ranking() as ranking:
                self.ranking.show_ranking(ranking)
            case None:
                self._coverage.show_phonemes(phonemes_in([scene.step.text or ""]))
        if self.place + 1 < len(self.scenes) and self.isVisible():
            self._pause.start()

    def _go_on(self) -> None:
        if self._automatic.isChecked():
            self.start()

    def _leave(self) -> None:
        self.state.go_to("home")
