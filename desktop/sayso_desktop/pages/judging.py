"""What Verify and Identify have in common. They are the two pages that a visitor may use."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from sayso.errors import LockedOut
from sayso.vault.records import Person, Standing
from sayso_desktop.pages.speaking import SpeakingPage
from sayso_desktop.state import AppState
from sayso_desktop.view_models.wording import Statement
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.empty import Empty
from sayso_desktop.widgets.layout import column
from sayso_desktop.widgets.microphone import MicrophonePicker
from sayso_desktop.widgets.outcome import Outcome

NEW_SENTENCE = "Press Space for a new sentence."
_VISIT_MS = 30_000  # that a visitor's name and verdict stay on the screen


class JudgingPage(SpeakingPage):
    for_visitors = True

    def __init__(
        self, state: AppState, title: str, waiting: Statement, scores: QWidget, purpose: str
    ) -> None:
        """Only the operator sees `scores`. `purpose` says why somebody must be enrolled first."""
        super().__init__(state, title)
        self._scores, self._microphone = scores, MicrophonePicker(state)
        self.tools.addWidget(self._microphone)
        self.outcome = Outcome(waiting, large=True)
        self._working = self.add_stage_view(self.outcome, scores, (4, 5), (5, 4))
        enrol = Button("Enrol someone", lambda: state.go_to("enrol"), "primary", "enrol")
        demo = Button("Hear the demo", lambda: state.go_to("demo"), icon="play")
        text = f"{purpose}\nEnrolling takes about a minute."
        self._nobody = self.add_view(
            column(Empty(title.lower(), "Nobody is enrolled yet", text, enrol, demo))
        )
        self.visit = QTimer(self, singleShot=True, interval=_VISIT_MS)
        self.visit.timeout.connect(self._end_visit)
        state.access.changed.connect(self._change_hands)

    def reset(self) -> None:
        """Clear all that the last attempt left on the page."""
        raise NotImplementedError

    def show_access(self) -> None:
        """Show what the visitor or the operator may see."""
        for widget in (self._scores, self._microphone.devices):
            widget.setHidden(self.state.access.visitor)
        self.show_phase()

    def show_phase(self) -> None:
        super().show_phase()
        if self.idle and self.state.access.visitor:
            self.visit.start()
        else:
            self.visit.stop()

    def show_standing(self, name: str | None) -> None:
        """After a challenge: the tries that remain, or the lock that has just begun."""

        def show(standing: Standing) -> None:
            if not self.idle or self.stage.take is not take:
                return  # the page has moved on
            if standing.locked_for_s:
                self.notice.count_down(
                    LockedOut("Now locked, after too many failed attempts.", standing.locked_for_s)
                )
            elif standing.notice:
                self.notice.say(standing.notice, "warning")

        take = self.stage.take
        self.run(lambda _: self.state.recognizer.standing(name), show)

    def show_people(self, people: list[Person], wanted: str | None) -> None:
        self.show_view(self._working if people else self._nobody)

    def entered(self, person: str | None) -> None:
        self.run(lambda _: self.state.recognizer.people(), lambda people: self.show_people(people, person))

    def primary(self) -> None:
        if self.views.currentWidget() is self._nobody:
            self.state.go_to("enrol")
        else:
            super().primary()

    def _end_visit(self) -> None:
        self._change_hands()
        self.visit.stop()

    def _change_hands(self) -> None:
        if self.state.access.visitor:
            self.busy.cancel()
            self.notice.clear()
            self.reset()
        self.show_access()
