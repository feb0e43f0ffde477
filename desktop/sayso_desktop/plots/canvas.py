"""The base of the plots on the pages that judge a speaker. They are painted directly: pyqtgraph would add
a sixth of a second to every launch and 30 MB to a window that may stay open all day.
"""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from sayso_desktop.theme import Colours, colours


class Canvas(QWidget):
    def __init__(self, name: str, least_height_px: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumHeight(least_height_px)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # or the card behind it is painted too

    def draw(self, painter: QPainter, look: Colours) -> None:
        raise NotImplementedError

    def sizeHint(self) -> QSize:
        return QSize(200, 60)

    def paintEvent(self, event: QPaintEvent) -> None:
        look = colours()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(look.card))
            self.draw(painter, look)


def threshold_pen(look: Colours) -> QPen:
    return QPen(QColor(look.text), 1, Qt.PenStyle.DashLine)
