"""All about one person: how good their enrolment is, what it covers, their scores and their takes."""

import math
from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QSizePolicy, QWidget

from sayso.text.phonemes import PHONEMES
from sayso.text.phrases import counted
from sayso.vault.records import Profile
from sayso_desktop.plots.attempts import AttemptPlot
from sayso_desktop.view_models.attempts import Series
from sayso_desktop.view_models.profile import assessment
from sayso_desktop.view_models.times import clock, day
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.coverage import Coverage
from sayso_desktop.widgets.labels import Glyph, Label
from sayso_desktop.widgets.layout import GAP_PX, Card, column, holder, row
from sayso_desktop.widgets.menu_button import MenuButton
from sayso_desktop.widgets.table import Column, Table, number_column
from sayso_desktop.widgets.tabs import Tabs

MOST_ATTEMPTS = 1000  # that are plotted; History has them all
_TAKES = (
    Column("Take", lambda take: take.text or "(words unknown)"),
    number_column("Speech", lambda take: take.quality.speech_s, "{:.1f} s"),
    number_column("Over noise", lambda take: take.quality.snr_db, "{:.0f} dB"),
    number_column("Band", lambda take: take.quality.bandwidth_hz / 1000, "{:.1f} kHz"),
)


class ProfileView(QWidget):
    def __init__(self, actions: Mapping[str, Callable[[], object]]) -> None:
        """`actions` are by the text on their buttons."""
        super().__init__()
        self._name = Label(role="heading")
        self._facts = Label(role="muted")
        self._sounds = Label(role="muted")
        self._attempts = Label(role="muted")
        for label in (self._name, self._facts):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._sign, self._status = Glyph("good", 18), Label(wrap=True)
        self._unlock = Button("Unlock", actions["Unlock"], icon="lock")
        more = MenuButton("More")
        for text in ("Show history", "Rename…", "Export…", "Delete…"):
            more.items.addAction(text, actions[text])
        self.coverage = Coverage()
        self.plot = AttemptPlot("voice")
        self.takes = Table("Takes", _TAKES, always_shown=2)
        self._for_take = [
            Button(text, actions[text], "quiet", icon)
            for text, icon in (("Hear", "play"), ("Drop", "delete"))
        ]
        heading = row(self._name, *(Button(text, actions[text]) for text in ("Verify", "Add takes")), more)
        heading.setStretch(0, 1)
        status = row(self._sign, self._status, self._unlock)
        status.setStretch(1, 1)
        sounds = Card(row(Label("Sounds", "strong"), None, self._sounds), self.coverage, None)
        scores = Card(row(Label("Voice scores", "strong"), None, self._attempts), self.plot)
        scores.body.setContentsMargins(16, 14, 16, 4)
        scores.body.setSpacing(0)
        scores.body.setStretch(1, 1)
        sounds.body.setStretch(1, 99)
        sounds.setMaximumWidth(self.fontMetrics().averageCharWidth() * 66)
        pictures = row(sounds, scores, gap_px=GAP_PX)
        for place in range(2):
            pictures.setStretch(place, 1)
        self._pictures = holder(pictures)
        self._parts = {"Takes": holder(column(self.takes)), "Sounds": sounds, "Scores": scores}
        self.tabs = Tabs("Part", list(self._parts), self._arrange)
        self._compact = False
        card = Card(column(heading, self._facts, gap_px=4), status)
        foot = row(*self._for_take, None, self.tabs, gap_px=2)
        layout = column(card, self._pictures, self._parts["Takes"], foot)
        layout.setStretch(1, 2)
        layout.setStretch(2, 3)
        self.setLayout(layout)
        self._arrange()
        self.takes.chosen.connect(self._offer_take_actions)
        self.takes.opened.connect(actions["Hear"])

    def set_compact(self, compact: bool) -> None:
        """Show the takes, the sounds and the scores one at a time, or all at once."""
        self._compact = compact
        self._arrange()

    def show_profile(self, profile: Profile, attempts: Series, needs_takes: bool) -> None:
        person = profile.person
        self._name.setText(person.name)
        self._facts.setText(
            f"{counted(len(profile.takes), 'take')}, {person.speech_s:.0f} s of speech. "
            f"Consented on {day(person.consented_at)}."
        )
        self._sounds.setText(f"{len(profile.phonemes)} of {len(PHONEMES)}")
        self.coverage.show_phonemes(profile.phonemes)
        latest = "latest " if len(attempts.attempts) == MOST_ATTEMPTS else ""
        self._attempts.setText(latest + counted(len(attempts.attempts), "attempt"))
        self.plot.show_series(attempts)
        if set(profile.takes) != set(self.takes.rows):  # a lock's countdown must not clear the selection
            self.takes.show_rows(profile.takes)
        self._offer_take_actions()
        self._show_status(profile, needs_takes)

    def _arrange(self) -> None:
        chosen = self.tabs.tabText(self.tabs.currentIndex())
        self.tabs.setVisible(self._compact)
        for title, part in self._parts.items():
            part.setVisible(not self._compact or title == chosen)
        self._pictures.setVisible(not self._compact or chosen != "Takes")
        for button in self._for_take:
            button.setVisible(not self._compact or chosen == "Takes")

    def _show_status(self, profile: Profile, needs_takes: bool) -> None:
        self._unlock.setVisible(profile.locked_for_s > 0)
        if profile.locked_for_s > 0:
            self._sign.set("lock", "bad")
            self._status.setText(f"Locked out for {clock(math.ceil(profile.locked_for_s), 0)} more.")
        else:
            finding = assessment(profile, needs_takes)
            self._sign.set(finding.tone, finding.tone)
            self._status.setText(f"{finding.headline}. {finding.message}")

    def _offer_take_actions(self) -> None:
        for button in self._for_take:
            button.setEnabled(self.takes.current is not None)
