"""Is this the right person, saying the right words?"""

from sayso.decision.verdict import Verdict
from sayso.vault.records import Person
from sayso_desktop.jobs import Job
from sayso_desktop.pages.speaking import SpeakingPage
from sayso_desktop.state import AppState
from sayso_desktop.view_models.claim import IdentityClaim
from sayso_desktop.view_models.wording import Statement, of_take, of_verdict
from sayso_desktop.widgets.choice import Choice
from sayso_desktop.widgets.evidence import Evidence
from sayso_desktop.widgets.microphone import MicrophonePicker
from sayso_desktop.widgets.outcome import Outcome

_HINT = "Press Space, then read the sentence that appears here."
_WAITING = Statement(
    "accent",
    "Two checks",
    "The voice must be the chosen person's, and the words must be the ones shown.",
    "The sentence is new every time, so a recording will not pass.",
    "microphone",
)


class VerifyPage(SpeakingPage):
    hears_visitors = True

    def __init__(self, state: AppState) -> None:
        super().__init__(state, "Verify")
        self._tracing: Job | None = None
        self.person = Choice("Person to verify")
        self.person.activated.connect(self._choose_another)
        self.header.insertWidget(1, self.person)
        self.tools.addWidget(MicrophonePicker(state))
        self.outcome = Outcome(_WAITING, large=True)
        self.evidence = Evidence()
        self._working = self.add_stage_view(self.outcome, self.evidence)
        self._nobody = self.add_nobody_view("verify", "Sayso must know a voice before it can check one.")
        self._reset()

    def entered(self, person: str | None) -> None:
        self.run(lambda _: self.state.recognizer.people(), lambda people: self._list(people, person))

    def primary(self) -> None:
        if self.views.currentWidget() is self._nobody:
            self.state.go_to("enrol")
        elif self.person.count():
            super().primary()

    def start(self) -> None:
        self._clear_result()
        self._ask(IdentityClaim(self.state.recognizer, self.person.currentText()))

    def show_phase(self) -> None:
        super().show_phase()
        self.person.setEnabled(self.idle)
        if self.idle and self.stage.take is None:
            self.stage.prompt.show_hint(_HINT)  # a sentence that was given up cannot be answered

    def _list(self, people: list[Person], wanted: str | None) -> None:
        before = self.person.currentText()
        self.person.clear()
        self.person.addItems([person.name for person in people])
        self.person.setCurrentIndex(max(self.person.findText(wanted or before), 0))
        self.person.setVisible(bool(people))
        self.show_view(self._working if people else self._nobody)
        if wanted or self.person.currentText() != before:
            self._reset()

    def _choose_another(self) -> None:
        self.notice.clear()  # a lockout that it counts down is somebody else's
        self._reset()

    def _reset(self) -> None:
        self.stage.reset(_HINT)
        self.stage.offer("Start")
        self._clear_result()

    def _clear_result(self) -> None:
        if self._tracing:
            self._tracing.cancel()
        self.outcome.clear()
        self.evidence.show_verdict(None)

    def _ask(self, claim: IdentityClaim) -> None:
        self.stage.offer("Start")
        self.stage.run(claim.next_turn, lambda verdict: self._judged(claim, verdict))

    def _judged(self, claim: IdentityClaim, verdict: Verdict) -> None:
        take = self.stage.take
        self.outcome.report(of_verdict(verdict, claim.name))
        self.evidence.show_verdict(verdict)
        self.stage.prompt.mark(verdict.heard)
        self.stage.offer("Verify again" if verdict else "Try again", note=of_take(verdict.quality))
        if claim.undecided and self.isVisible():
            self._ask(claim)
        elif take is not None and verdict.voice is not None:
            self._tracing = self.run(
                lambda _: self.state.recognizer.trace(claim.name, take),
                lambda trace: self.evidence.show_trace(verdict, trace),
            )
