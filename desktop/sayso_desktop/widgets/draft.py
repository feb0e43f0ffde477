"""The two panels that show an enrolment in the making: its takes, and how far it has come."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QProgressBar

from sayso.text.phonemes import PHONEMES
from sayso.text.phrases import counted
from sayso_desktop.icons import icon
from sayso_desktop.theme import colours
from sayso_desktop.view_models.draft import Draft, DraftTake
from sayso_desktop.widgets.button import Button
from sayso_desktop.widgets.coverage import Coverage
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.layout import Card, row


class DraftTakes(Card):
    def __init__(
        self,
        hear: Callable[[DraftTake], object],
        redo: Callable[[DraftTake], object],
        drop: Callable[[DraftTake], object],
        bring: Callable[[], object],
    ) -> None:
        self._entries: list[DraftTake] = []
        self.list = QListWidget()
        self.list.setAccessibleName("Takes")
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._for_one = [
            Button("Hear", lambda: hear(self._chosen()), "quiet", "play"),
            Button("Redo", lambda: redo(self._chosen()), "quiet", "redo"),
            Button("Drop", lambda: drop(self._chosen()), "quiet", "delete"),
        ]
        tools = row(*self._for_one, None, Button("Import…", bring, "quiet", "open"), gap_px=2)
        super().__init__(Label("Takes", "strong"), self.list, tools)
        self.body.setContentsMargins(16, 14, 16, 8)
        self.list.itemActivated.connect(lambda: hear(self._chosen()))

    def show_draft(self, draft: Draft) -> None:
        """Selects a take that is new, and otherwise keeps the place."""
        new = [place for place, entry in enumerate(draft.entries) if entry not in self._entries]
        place = new[-1] if new else min(self.list.currentRow(), len(draft.entries) - 1)
        self._entries = list(draft.entries)
        self.list.clear()
        for number, entry in enumerate(draft.entries, 1):
            item = QListWidgetItem(f"{number}.  {entry.label}")
            if entry in draft.odd:
                item.setText(f"{number}.  Another voice?  {entry.label}")
                item.setIcon(icon("warning", colours().warning))
            self.list.addItem(item)
        self.list.setCurrentRow(place)
        for button in self._for_one:
            button.setEnabled(bool(draft.entries))

    def _chosen(self) -> DraftTake:
        return self._entries[self.list.currentRow()]


class DraftProgress(Card):
    def __init__(self) -> None:
        self._amount = Label(role="muted")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress of the enrolment")
        self._sounds = Label(role="muted")
        self.coverage = Coverage()
        super().__init__(
            row(Label("Progress", "strong"), None, self._amount),
            self._bar,
            row(Label("Sounds of English", "strong"), None, self._sounds),
            self.coverage,
            None,
        )
        self.body.insertSpacing(2, 14)

    def show_draft(self, draft: Draft) -> None:
        phonemes = draft.phonemes
        self._amount.setText(f"{counted(len(draft.entries), 'take')}, {draft.speech_s:.0f} s of speech")
        self._bar.setValue(round(100 * draft.progress))
        self._sounds.setText(f"{len(phonemes)} of {len(PHONEMES)}")
        self.coverage.show_phonemes(phonemes)
