"""Room for a page that may not fit a small screen."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget


class _Content(QWidget):
    def heightForWidth(self, width: int) -> int:
        """The least height. With the preferred one, a scroll area would scroll what can shrink to fit."""
        return self.minimumSizeHint().height()


def scrolling(layout: QLayout) -> QScrollArea:
    """It shows scroll bars only when the layout cannot shrink any further."""
    content = _Content()
    content.setLayout(layout)
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area
