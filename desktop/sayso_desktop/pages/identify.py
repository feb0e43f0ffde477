"""Who is speaking?"""

from pathlib import Path

from sayso.acoustic.take import Take
from sayso.audio import files
from sayso.decision.verdict import Ranking
from sayso_desktop.jobs import Job
from sayso_desktop.pages.speaking import SpeakingPage
from sayso_desktop.plots.ranking import RankingPlot
from sayso_desktop.state import AppState
from sayso_desktop.view_models.capture import Snapshot
from sayso_desktop.view_models.turn import Phase, Turn
from sayso_desktop.view_models.wording import Statement, of_ranking, of_take
from sayso_desktop.widgets.button import Button, checkbox
from sayso_desktop.widgets.files import choose_recordings
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import Card
from sayso_desktop.widgets.microphone import MicrophonePicker
from sayso_desktop.widgets.outcome import Outcome

_RANK_EVERY_S = 0.5
_WAITING = Statement(
    "accent",
    "No name needed",
    "Sayso compares the voice with everyone enrolled, and says so if it is none of them.",
    "A recording passes for free speech. To rule that out, ask for a sentence.",
    "identify",
)


class IdentifyPage(SpeakingPage):
    hears_visitors = True

    def __init__(self, state: AppState) -> None:
        super().__init__(state, "Identify")
        self.setAcceptDrops(True)
        self._ranking: Job | None = None
        self._ranked_at_s = 0.0
        self._prompted = checkbox("Ask for a sentence")
        self._prompted.toggled.connect(self._reset)
        self.tools.addWidget(self._prompted)
        self.tools.addSpacing(8)
        self.tools.addWidget(MicrophonePicker(state))
        self._open = Button("Open a recording…", lambda: choose_recordings(self, self.dropped), icon="open")
        self.stage.extras.insertWidget(0, self._open)
        self.stage.heard.connect(self._rank_so_far)
        self.outcome = Outcome(_WAITING, large=True)
        self.plot = RankingPlot()
        ranking = Card(Label("Closest voices", "strong"), self.plot)
        self._working = self.add_stage_view(self.outcome, ranking)
        self._nobody = self.add_nobody_view("identify", "Sayso can only name voices that it knows.")
        self._reset()

    def entered(self, person: str | None) -> None:
        self.run(
            lambda _: self.state.recognizer.people(),
            lambda people: self.show_view(self._working if people else self._nobody),
        )

    def primary(self) -> None:
        if self.views.currentWidget() is self._nobody:
            self.state.go_to("enrol")
        else:
            super().primary()

    def start(self) -> None:
        recognizer = self.state.recognizer

        def prompted() -> Turn[Ranking]:
            challenge = recognizer.challenge_anyone()
            return Turn(challenge.text, challenge.answer)

        self.busy.cancel()
        self._reset()
        if self._prompted.isChecked():
            self.stage.run(prompted, self._judged)
        else:
            self.stage.run(lambda: Turn(None, recognizer.identify), self._judged)

    def dropped(self, paths: list[Path]) -> None:
        recognizer = self.state.recognizer

        def work(_: Job) -> tuple[Take, Ranking]:
            take = recognizer.engine.hear(files.read(paths[0]))
            return take, recognizer.identify(take)

        def done(result: tuple[Take, Ranking]) -> None:
            self.stage.show_take(result[0])
            self.stage.prompt.show_hint(paths[0].name)
            self._judged(result[1])

        self.notice.clear()
        self._reset()
        self.run(work, done, f"Listening to {paths[0].name}")

    def show_phase(self) -> None:
        super().show_phase()
        self._prompted.setEnabled(self.idle)
        self._open.setVisible(self.idle)
        if self._ranking and self.stage.phase != Phase.LISTENING:
            self._ranking.cancel()
            self._ranking = None
        if self.stage.phase == Phase.LISTENING and not self.stage.prompt.text:
            self.stage.prompt.show_hint("Say anything, in any language.")
        elif self.idle and not (self.stage.take is not None and self.stage.prompt.text):
            self.stage.prompt.show_hint(self._hint())

    def _hint(self) -> str:
        task = (
            "read the sentence that appears here" if self._prompted.isChecked() else "talk for a few seconds"
        )
        return f"Press Space, then {task}."

    def _reset(self) -> None:
        self._ranked_at_s = 0.0
        self.stage.reset(self._hint())
        self.stage.offer("Start")
        self.outcome.clear()
        self.plot.show_ranking(None)

    def _rank_so_far(self, heard: Snapshot) -> None:
        due = heard.vowels and heard.duration_s >= self._ranked_at_s + _RANK_EVERY_S
        if self._ranking or not due or not self.state.listening.active:
            return
        self._ranked_at_s, take_so_far = heard.duration_s, self.state.listening.so_far()

        def ranked(ranking: Ranking) -> None:
            self._ranking = None
            if ranking.candidates:
                self.plot.show_ranking(ranking)

        self._ranking = self.run(lambda _: self.state.recognizer.rank(take_so_far()), ranked)

    def _judged(self, ranking: Ranking) -> None:
        self.outcome.report(of_ranking(ranking))
        self.plot.show_ranking(ranking)
        self.stage.prompt.mark(ranking.heard)
        self.stage.offer("Start", note=of_take(ranking.quality))
