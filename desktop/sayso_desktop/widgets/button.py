"""Buttons. They take the focus by Tab alone, so that after a click Space is still the page's main action."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QPushButton

from sayso_desktop.icons import icon
from sayso_desktop.theme import colours

type Role = Literal["plain", "primary", "quiet", "danger", "page"]
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Button(QPushButton):
    """A push button whose icon follows the theme."""

    _icon_name: str | None = None

    def __init__(
        self, text: str, pressed: Callable[[], object], role: Role = "plain", icon: str | None = None
    ) -> None:
        super().__init__()
        self.setProperty("role", role)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setIconSize(QSize(18, 18) if role == "page" else QSize(16, 16))
        self.relabel(text, icon)
        self.clicked.connect(lambda: pressed())

    def relabel(self, text: str, icon: str | None = None) -> None:
        gap = "  " if self.property("role") == "page" else " "
        self.setText((gap if icon and text else "") + text.replace("&", "&&"))
        self.setAccessibleName(text)
        self._icon_name = icon
        self._tint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not isinstance(self.window(), QDialog):  # those have a default
            self.click()
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.EnabledChange):
            self._tint()
        super().changeEvent(event)

    def _tint(self) -> None:
        look = colours()
        tints = {"primary": "#ffffff", "danger": look.bad} if self.isEnabled() else {}
        colour = tints.get(self.property("role"), look.muted)
        self.setIcon(icon(self._icon_name, colour) if self._icon_name else QIcon())


def checkbox(text: str) -> QCheckBox:
    box = QCheckBox(text)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return box
