"""A row of tabs whose owner decides what each one shows."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar


class Tabs(QTabBar):
    def __init__(self, name: str, titles: Sequence[str], changed: Callable[[], object]) -> None:
        super().__init__(expanding=False, usesScrollButtons=False)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title in titles:
            self.addTab(title)
        self.currentChanged.connect(lambda: changed())
