"""Is this the right person, saying the right words?"""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from sayso.decision.verdict import Reason, Verdict
from sayso.vault.records import Person
from sayso_desktop.jobs import Job
from sayso_desktop.pages.judging import NEW_SENTENCE, JudgingPage
from sayso_desktop.state import AppState
from sayso_desktop.view_models.claim import LiveAttempt
from sayso_desktop.view_models.wording import Statement, of_take, of_verdict
from sayso_desktop.widgets.alignment import AlignmentView
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.evidence import EvidencePanel
from sayso_desktop.widgets.person import PersonField
from sayso_desktop.widgets.question import Question
from sayso_desktop.widgets.voice_model import VoiceModelPanel

_HINT = "Press Space, then read the sentence that appears here."
_WAITING = Statement(
    "accent",
    "Two checks",
    "The voice must be the chosen person's, and the words must be the ones shown.",
    "The sentence is new every time, so a recording will not pass.",
    "microphone",
)


class VerifyPage(JudgingPage):
    def __init__(self, state: AppState) -> None:
        self.evidence = EvidencePanel()
        super().__init__(
            state, "Verify", _WAITING, self.evidence, "Sayso must know a voice before it can check one."
        )
        self._tracing: Job | None = None
        self._model_offer: Question | None = None
        self._last: tuple[str, Verdict] | None = None  # the name and the verdict on the screen
        self.person = PersonField("Person to verify")
        self.person.textChanged.connect(self._choose_another)
        self.person.chosen.connect(self.setFocus)
        self.person.started.connect(self.primary)
        self.person.refused.connect(self._ask_for_name)
        self.header.insertWidget(1, self.person)
        self.alignment = AlignmentView(self.stage, self.play)
        self._add_takes = Button("Add takes", lambda: state.go_to("enrol", self.person.name), icon="enrol")
        self._get_model = Button("Get the neural model…", self._offer_model, icon="save")
        self._get_model.setToolTip("With it, the right person is turned away less often.")
        self.outcome.add_buttons(self._add_takes, self._get_model)
        self.reset()
        self.show_access()

    def show_people(self, people: list[Person], wanted: str | None) -> None:
        super().show_people(people, wanted)
        self.person.offer([person.name for person in people], wanted)
        self.person.setVisible(bool(people))
        if wanted:
            self.reset()
        if people and self.person.name is None and self.isVisible():
            self.person.setFocus()

    def start(self) -> None:
        if name := self.person.name:
            self.setFocus()
            self._clear_result()
            self._ask(name, LiveAttempt(lambda: self.state.recognizer.challenge(name)))
        else:
            self._ask_for_name()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The next person just types, or their Space would begin an attempt under the last one's name."""
        if event.text().isalnum() and self.idle and len(self.person.names) > 1:
            self.person.begin_with(event)
        else:
            super().keyPressEvent(event)

    def _ask_for_name(self) -> None:
        typed = self.person.text().strip()
        self.notice.say(f"Nobody is enrolled as “{typed}”." if typed else "Type a name first.", "warning")
        self.person.setFocus()
        self.person.selectAll()

    def show_phase(self) -> None:
        super().show_phase()
        self.person.setEnabled(self.idle)
        if self.idle and self.stage.take is None:
            self.stage.prompt.show_hint(self._hint())  # a sentence that was given up cannot be answered

    def show_access(self) -> None:
        super().show_access()
        self.person.set_private(self.state.access.visitor)
        if self.state.access.visitor and len(self.person.names) > 1:
            self.person.clear()
        self._show_evidence()

    def reset(self) -> None:
        self.stage.reset(self._hint())
        self.stage.offer("Start")
        self._clear_result()

    def _hint(self) -> str:
        return _HINT if self.person.name else "Type a name above, then press Space."

    def _choose_another(self) -> None:
        self.notice.clear()  # a lockout that it counts down is somebody else's
        self.reset()

    def _clear_result(self) -> None:
        self._last = None
        self.outcome.clear()
        self._add_takes.hide()
        self._get_model.hide()
        self._show_evidence()

    def _ask(self, name: str, attempt: LiveAttempt[Verdict]) -> None:
        self.stage.offer("Start")
        self.alignment.show_verdict(None)
        self.stage.run(attempt.next_turn, partial(self._judged, name, attempt))

    def _judged(self, name: str, attempt: LiveAttempt[Verdict], verdict: Verdict) -> None:
        self._last = name, verdict
        self.outcome.report(of_verdict(verdict, name))
        self.stage.show_result(verdict, NEW_SENTENCE)
        self.stage.offer("Verify again" if verdict else "Try again", note=of_take(verdict.quality))
        if attempt.undecided and self.isVisible():
            self._ask(name, attempt)
        else:
            needs_takes = verdict.more_takes_would_help or verdict.reason == Reason.ENROL_AGAIN
            self._add_takes.setVisible(needs_takes and not verdict)
            lacks_model = self.state.recognizer.voice_model is None and not self.state.access.visitor
            self._get_model.setVisible(attempt.had_close_call and lacks_model)
            self.show_standing(name)
        self._show_evidence()

    def _show_evidence(self) -> None:
        if self._tracing:
            self._tracing.cancel()
        name, verdict = self._last if self._last and not self.state.access.visitor else ("", None)
        self.evidence.show_verdict(verdict)
        self.alignment.show_verdict(verdict, name)
        if verdict is not None and verdict.voice is not None and (take := self.stage.take) is not None:
            self._tracing = self.run(
                lambda _: self.state.recognizer.trace(name, take), partial(self.evidence.show_trace, verdict)
            )

    def _offer_model(self) -> None:
        if self._model_offer is None:
            text = "That was a close call. With the neural model, the right person has fewer of them."
            self._model_offer = Question(
                self, "Neural voice model", text, VoiceModelPanel(self), dismiss="Close"
            )
            self._model_offer.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)  # a download goes on
        self._model_offer.open()
