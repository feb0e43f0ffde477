"""What stands beside the large vowel chart: the choice of what to compare with, and the key to its marks."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from sayso_desktop.view_models.explore import VowelSet
from sayso_desktop.view_models.reference_vowels import CREDIT, REFERENCES_HZ
from sayso_desktop.widgets.labels import Label, set_tone
from sayso_desktop.widgets.layout import column, row
from sayso_desktop.widgets.menu_button import MenuButton
from sayso_desktop.widgets.options import Options


class ChartKey(QWidget):
    changed = Signal()
    file_wanted = Signal()

    def __init__(self, present: Callable[[], VowelSet]) -> None:
        """`present` gives the vowels that are on the chart now."""
        super().__init__()
        self.other: VowelSet | None = None
        groups = {None: "No reference"} | {group: group for group in REFERENCES_HZ}
        self._group = Options("Reference vowels", groups, self.changed.emit)
        compare = MenuButton("Compare")
        compare.items.addAction("With a file…", self.file_wanted.emit)
        self._keep = compare.items.addAction("Keep these vowels for the next recording")
        self._keep.triggered.connect(lambda: self.compare_with(present()))
        self._remove = compare.items.addAction("Stop comparing", lambda: self.compare_with(None))
        self._own, self._second = Label(), Label()
        self._credit = Label(role="caption", wrap=True)
        for label in (self._own, self._second):
            label.setMinimumWidth(1)
        set_tone(self._own, "accent")
        set_tone(self._second, "good")
        doubt = Label("○ ?  A doubtful name", "caption")
        marks = column(self._own, self._second, doubt, self._credit, gap_px=3)
        self.setLayout(column(row(self._group, compare), marks))

    @property
    def reference(self) -> Mapping[str, tuple[int, int]]:
        return REFERENCES_HZ.get(self._group.value, {})

    def compare_with(self, other: VowelSet | None) -> None:
        self.other = other
        self.changed.emit()

    def describe(self, name: str) -> None:
        self._own.setText(f"●  {name}")
        self._second.setText(f"▲  {self.other.name}" if self.other else "")
        self._second.setVisible(self.other is not None)
        self._remove.setEnabled(self.other is not None)
        self._credit.setText(f"+  {self._group.value}: {CREDIT}")
        self._credit.setVisible(bool(self.reference))
