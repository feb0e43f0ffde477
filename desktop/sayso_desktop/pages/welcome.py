"""The first run: the microphone, the neural model and a passphrase, and on to enrolling. Or a restore."""

import os
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel

from sayso.decision.verdict import Review
from sayso.models import voice_model
from sayso.people.transfer import SUFFIX
from sayso.vault.records import Person
from sayso_desktop.icons import application_icon
from sayso_desktop.pages.speaking import SpeakingPage
from sayso_desktop.state import AppState
from sayso_desktop.view_models.turn import Turn
from sayso_desktop.view_models.wording import Statement, of_sound_check
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.files import choose_files
from sayso_desktop.widgets.labels import Glyph, Label, set_tone
from sayso_desktop.widgets.layout import Card, Part, column, row
from sayso_desktop.widgets.microphone import MicrophonePicker
from sayso_desktop.widgets.new_passphrase import choose_passphrase
from sayso_desktop.widgets.outcome import Outcome
from sayso_desktop.widgets.transfer import Import
from sayso_desktop.widgets.voice_model import VoiceModelPanel

_PITCH = (
    "Sayso shows a sentence that nobody could have recorded beforehand,\n"
    "listens, and says whether the right person said the right words.\n"
    "Your voice never leaves this computer."
)
_PASSPHRASE = (
    "For a shared desk. With one, others can only verify and be identified. "
    "Without one, whoever can use this window can also enrol, delete or unlock people."
)
_HINT = "Say something. If the waveform moves, Sayso can hear you."
_WAITING = Statement(
    "accent",
    "How do you sound?",
    "Check the level, and Sayso will measure your voice against the noise in the room.",
    "About a forearm's length from the microphone is a good distance.",
)


class WelcomePage(SpeakingPage):
    _imported = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__(state, "")
        self.setAccessibleName("Set-up")
        self._step = Label(role="muted")
        self.tools.addWidget(self._step)
        self._back = Button("Back", lambda: self._go(self.views.currentIndex() - 1))
        self._next = Button("Continue", self.primary, "primary")
        self._skip = Button("Skip the set-up", lambda: self._finish("verify"), "quiet")
        self._without = Button("Continue without it", lambda: self._finish("enrol"))
        self._restore = Button("Restore a backup…", self._choose_backup, "quiet", "open")
        self._restored = False
        self._add_greeting()
        self._add_microphone()
        self._add_extras()
        self.body.addLayout(row(self._skip, None, self._restore, self._back, self._without, self._next))
        self._imported.connect(lambda: self.run(lambda _: state.recognizer.people(), self._show_restored))
        state.ready_changed.connect(self._show_buttons)

    def _add_greeting(self) -> None:
        logo = QLabel()
        logo.setPixmap(application_icon().pixmap(96))
        pitch = Label(_PITCH, "muted")
        pitch.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._set_up = Button("Set up my voice", self.primary, "primary", "microphone")
        demo = Button("Hear the demo first", lambda: self.state.go_to("demo"), icon="play")
        lines = [(logo,), (Label("Welcome to Sayso", "title"),), (pitch,), (self._set_up, demo)]
        self.add_view(column(None, *(row(None, *line, None) for line in lines), None, gap_px=20))

    def _add_microphone(self) -> None:
        self.outcome = Outcome(_WAITING)
        self.stage.offer("Check the level")
        self.stage.button.setProperty("role", "plain")
        picker = MicrophonePicker(self.state)
        picker.devices.activated.connect(self._monitor)
        advice = Label("Choose the one that you will use every day.", "muted", wrap=True)
        self._microphone = self.add_stage_view(
            Card(Label("Microphone", "heading"), picker, advice, None), Card(self.outcome), heights=(3, 1)
        )

    def _add_extras(self) -> None:
        self._model = VoiceModelPanel(self, offers_download=False)
        self._protected = Label(_PASSPHRASE, "muted", wrap=True)
        self._protect = Button(
            "Set a passphrase…", lambda: choose_passphrase(self, self._show_protected), icon="lock"
        )
        cards = column(
            self._extra("explore", "Neural voice model (recommended)", self._model),
            self._extra("lock", "Operator passphrase", self._protected, row(self._protect, None)),
            Label("Both can be changed later, in Settings.", "muted"),
        )
        self.add_view(column(None, row(None, cards, None), None))
        self._model.busy.active_changed.connect(self._show_buttons)

    def _extra(self, icon: str, heading: str, *parts: Part) -> Card:
        glyph = column(Glyph(icon, 32), None)
        card = Card(row(glyph, column(Label(heading, "heading"), *parts), gap_px=18))
        card.body.setContentsMargins(20, 12, 20, 12)
        card.setFixedWidth(self.fontMetrics().averageCharWidth() * 96)
        return card

    def entered(self, person: str | None) -> None:
        self._restored = False
        self._go(0)

    def primary(self) -> None:
        step = self.views.currentIndex() + 1
        if not self.idle:
            super().primary()
        elif self._restored:
            self._finish("verify")
        elif step < self.views.count():
            self._go(step)
        elif not self._model.busy.active:
            if self._wants_model:
                self._model.download()
            else:
                self._finish("enrol")

    @property
    def _wants_model(self) -> bool:
        return not os.environ.get(voice_model.VARIABLE) and not voice_model.installed_path().exists()

    def start(self) -> None:
        recognizer = self.state.recognizer
        self.outcome.clear()
        self.stage.prompt.show_hint("Say a sentence or two: what did you have for breakfast?")
        self.stage.run(lambda: Turn(None, lambda analysis: recognizer.review(analysis, None)), self._checked)

    def _checked(self, review: Review) -> None:
        self.outcome.report(of_sound_check(review))
        self.stage.offer("Check again")

    def _go(self, step: int) -> None:
        self.escape()
        self.notice.clear()
        self.setFocus()
        self.views.setCurrentIndex(step)
        self.title.setText(("", "Can Sayso hear you?", "Two optional extras")[step])
        self._step.setText(f"Step {step} of 3" if step else "")
        self._show_buttons()
        if self.views.currentWidget() is self._microphone:
            self._monitor()

    def _show_buttons(self) -> None:
        step = self.views.currentIndex()
        downloads = step == 2 and self._wants_model
        if downloads:
            self._next.relabel(f"Download the model ({voice_model.SIZE_BYTES / 1e6:.0f} MB)", "save")
        else:
            self._next.relabel("Continue to enrolling" if step == 2 else "Continue")
        self._set_up.relabel(
            *(("Go to Verify", "verify") if self._restored else ("Set up my voice", "microphone"))
        )
        self._restore.setVisible(step == 0)
        self._without.setVisible(downloads)
        for button in (self._back, self._next):
            button.setVisible(step > 0)
        self._next.setDisabled(step == 2 and self._model.busy.active)

    def _choose_backup(self) -> None:
        def restore(paths: list[Path]) -> None:
            Import(self, paths[0], self._imported.emit).ask()

        choose_files(self, "Restore a backup", f"Exported people (*{SUFFIX})", restore)

    def _show_restored(self, people: list[Person]) -> None:
        if people and self.views.currentIndex() == 0:
            self._restored = True
            self.state.change_settings(first_run_done=True)
            self._show_buttons()

    def _monitor(self) -> None:
        self.notice.clear()
        self.stage.reset(_HINT)
        self.outcome.clear()
        self.state.listening.monitor(self.fail, self.stage.waveform.show_heard)

    def _show_protected(self) -> None:
        self._protected.setText("✓ Set. You are signed in until you sign out, or leave the window idle.")
        set_tone(self._protected, "good")
        self._protect.hide()

    def _finish(self, page: str) -> None:
        self.state.change_settings(first_run_done=True)
        self.state.go_to(page)
