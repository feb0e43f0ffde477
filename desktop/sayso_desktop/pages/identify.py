"""Who is speaking?"""

from functools import partial
from pathlib import Path

from sayso.acoustic.take import Take
from sayso.decision.verdict import Ranking
from sayso_desktop.jobs import Job
from sayso_desktop.pages.judging import NEW_SENTENCE, JudgingPage
from sayso_desktop.plots.ranking import RankingPlot
from sayso_desktop.state import AppState
from sayso_desktop.view_models.capture import Snapshot
from sayso_desktop.view_models.turn import Phase, Turn, of_challenge
from sayso_desktop.view_models.wording import Statement, of_ranking, of_take
from sayso_desktop.widgets.button import Button, checkbox
from sayso_desktop.widgets.files import choose_recordings
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import Card

_RANK_EVERY_S = 0.5
_WAITING = Statement(
    "accent",
    "No name needed",
    "Sayso compares the voice with everyone enrolled, and says so if it is none of them.",
    icon="identify",
)


class IdentifyPage(JudgingPage):
    def __init__(self, state: AppState) -> None:
        self.plot = RankingPlot()
        closest = Card(Label("Closest voices", "strong"), self.plot)
        super().__init__(state, "Identify", _WAITING, closest, "Sayso can only name voices that it knows.")
        self._ranking: Job | None = None
        self._ranked_at_s = 0.0
        self._prompted = checkbox("Ask for a sentence")
        self._prompted.setToolTip("A recording passes for free speech. A new sentence rules that out.")
        self._prompted.toggled.connect(self.reset)
        self.tools.insertWidget(0, self._prompted)
        self.tools.insertSpacing(1, 8)
        self._open = Button("Open a recording…", lambda: choose_recordings(self, self.dropped), icon="open")
        self.stage.extras.insertWidget(0, self._open)
        self.stage.heard.connect(self._rank_so_far)
        self.reset()
        self.show_access()

    def show_access(self) -> None:
        super().show_access()
        visitor = self.state.access.visitor
        self.setAcceptDrops(not visitor)
        self._prompted.setHidden(visitor)
        if visitor:
            self._prompted.setChecked(True)

    def start(self) -> None:
        recognizer = self.state.recognizer
        self.busy.cancel()
        self.reset()
        if self._prompted.isChecked():
            self.stage.run(lambda: of_challenge(recognizer.challenge_anyone()), self._challenged)
        else:
            self.stage.run(lambda: Turn(None, partial(recognizer.identify, free_speech=True)), self._judged)

    def dropped(self, paths: list[Path]) -> None:
        recognizer = self.state.recognizer

        def work(_: Job) -> tuple[Take, Ranking]:
            take = recognizer.hear(paths[0])
            return take, recognizer.identify(take)

        def done(result: tuple[Take, Ranking]) -> None:
            self.stage.show_take(result[0])
            self.stage.prompt.show_hint(paths[0].name)
            self._judged(result[1])

        if not self.state.access.visitor:
            self.notice.clear()
            self.reset()
            self.run(work, done, f"Listening to {paths[0].name}")

    def show_phase(self) -> None:
        super().show_phase()
        self._prompted.setEnabled(self.idle)
        self._open.setVisible(self.idle and not self.state.access.visitor)
        if self._ranking and self.stage.phase != Phase.LISTENING:
            self._ranking.cancel()
            self._ranking = None
        if self.stage.phase == Phase.LISTENING and not self.stage.prompt.text:
            self.stage.prompt.show_hint("Say anything, in any language.")
        elif self.idle and not (self.stage.take is not None and self.stage.prompt.text):
            self.stage.prompt.show_hint(self._hint())

    def _hint(self) -> str:
        task = (
            "read the sentence that appears here"
            if self._prompted.isChecked()
            else "talk for a few seconds. A recording would pass too"
        )
        return f"Press Space, then {task}."

    def reset(self) -> None:
        self._ranked_at_s = 0.0
        self.stage.reset(self._hint())
        self.stage.offer("Start")
        self.outcome.clear()
        self.plot.show_ranking(None)

    def _rank_so_far(self, heard: Snapshot) -> None:
        due = heard.vowels and heard.duration_s >= self._ranked_at_s + _RANK_EVERY_S
        capture = self.state.listening.capture
        if self._ranking or not due or capture is None or self.state.access.visitor:
            return
        self._ranked_at_s = heard.duration_s

        def ranked(ranking: Ranking) -> None:
            self._ranking = None
            if ranking.candidates:
                self.plot.show_ranking(ranking)

        self._ranking = self.run(lambda _: self.state.recognizer.rank(capture.take()), ranked)

    def _challenged(self, ranking: Ranking) -> None:
        self._judged(ranking)
        self.show_standing(None)

    def _judged(self, ranking: Ranking) -> None:
        self.outcome.report(of_ranking(ranking))
        self.plot.show_ranking(ranking)
        self.stage.show_result(ranking, NEW_SENTENCE)
        self.stage.offer("Start", note=of_take(ranking.quality))
