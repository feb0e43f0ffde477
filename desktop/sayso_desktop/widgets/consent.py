"""The first step of an enrolment: whose voice it is, and whether they agree."""

from collections.abc import Callable

from PySide6.QtGui import QKeyEvent

from sayso_desktop.widgets.button import ENTER_KEYS, Button, checkbox
from sayso_desktop.widgets.labels import Label, announce, set_tone
from sayso_desktop.widgets.layout import Card, row
from sayso_desktop.widgets.question import field

_TASK = "Read eight short sentences in your usual voice. It takes about a minute."
_PRIVACY = (
    "A voiceprint is biometric data. Sayso keeps it and the recordings on this computer, encrypted, "
    "until you delete them on the People page. Nothing is sent anywhere."
)


class ConsentForm(Card):
    def __init__(self, record: Callable[[], object], bring: Callable[[], object]) -> None:
        self.name = field("Name")
        self._record = record
        self._consent = checkbox("This person agrees to their voice being stored")
        self._problem = Label(wrap=True)  # its line is kept free, so that a complaint moves nothing
        self._problem.setMinimumHeight(self._problem.fontMetrics().lineSpacing() + 2)
        set_tone(self._problem, "bad")
        bring_button = Button("Import recordings…", bring, icon="open")
        super().__init__(
            Label("Whose voice is it?", "heading"),
            Label(_TASK, "muted", wrap=True),
            self.name,
            self._consent,
            Label(_PRIVACY, "caption", wrap=True),
            self._problem,
            row(bring_button, None, Button("Start reading", record, "primary", "microphone")),
        )
        self.body.setContentsMargins(28, 24, 28, 24)
        self.body.setSpacing(12)
        self.setFixedWidth(self.fontMetrics().averageCharWidth() * 74)
        self.reset()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._record()
        else:
            super().keyPressEvent(event)

    def reset(self) -> None:
        self.name.clear()
        self._consent.setChecked(False)
        self._problem.clear()

    def check(self) -> bool:
        """Whether the form is filled in. If not, it says what is missing and puts the cursor there."""
        self._problem.clear()
        if not self.name.text().strip():
            self.complain("Type a name first.")
        elif not self._consent.isChecked():
            self.complain("Enrolling needs the person's consent.")
            self._consent.setFocus()
        return not self._problem.text()

    def complain(self, text: str) -> None:
        self._problem.setText(text)
        self.name.setFocus()
        announce(self, text)
