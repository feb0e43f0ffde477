"""The base of the pyqtgraph plots: quiet axes, no stray mouse actions, colours that follow the theme."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from sayso_desktop.theme import Colours, colours, font
from sayso_desktop.widgets.layout import column


class Plot(QWidget):
    """Make items once, add them to `item`, and give them their pens in `recolour`.

    Keep pens one pixel wide on anything that moves: wider ones are a hundred times slower to draw.
    """

    def __init__(self, name: str, *, left: str | None = None, bottom: str | None = None) -> None:
        """`left` and `bottom` title the axes. None hides an axis, and "" shows it without a title."""
        super().__init__()
        self.setAccessibleName(name)
        self._look: Colours | None = None
        self._titles = {"left": left, "bottom": bottom}
        self.view = pg.PlotWidget(enableMenu=False)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.item = self.view.getPlotItem()
        self.item.setMouseEnabled(x=False, y=False)
        self.item.hideButtons()
        for side, title in self._titles.items():
            self.item.showAxis(side, title is not None)
            self.item.getAxis(side).enableAutoSIPrefix(False)
            self.item.getAxis(side).setStyle(tickFont=font(0.85), tickLength=3, maxTickLevel=1)
        self.setLayout(column(self.view))

    def recolour(self, look: Colours) -> None:
        """Called before the plot is first shown, and whenever the theme changes."""

    def sizeHint(self) -> QSize:
        return QSize(200, 60)  # pyqtgraph's own would crowd out the rest of a page

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_theme()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._follow_theme()

    def _follow_theme(self) -> None:
        look = colours()
        if look is self._look:
            return
        self._look = look
        self.view.setBackground(look.card)
        for side, title in self._titles.items():
            axis = self.item.getAxis(side)
            axis.setPen(look.edge)
            axis.setTextPen(look.muted)
            if title:
                axis.setLabel(title, **{"color": look.muted, "font-size": f"{font(0.85).pointSizeF()}pt"})
        self.recolour(look)
