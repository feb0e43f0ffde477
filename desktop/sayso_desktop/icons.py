"""Line icons on a 24-unit grid, drawn in any colour, and the application's own icon."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from sayso_desktop.theme import ICONS

_SIDE_PX = 192  # sharp at the size of any button, up to 200% scale
_RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0"
_PERSON = "M5.5 8a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M2.5 20c0-7.5 13-7.5 13 0"
_PATHS = {
    "verify": "M12 3l8 3v6c0 4.5-3.5 7.5-8 9-4.5-1.5-8-4.5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
    "identify": "M3 8V4h4M17 4h4v4M21 16v4h-4M7 20H3v-4M8 10.5v3M12 8v8M16 10v4",
    "enrol": _PERSON + "M19 7v6M16 10h6",
    "explore": "M3 11v2M7.5 7v10M12 3.5v17M16.5 8.5v7M21 11v2",
    "people": _PERSON + "M16 4.7c3.5 1 3.5 5.6 0 6.6M18 14.8c2.2.8 3.5 2.5 3.5 5.2",
    "history": _RING + "M12 7v5l3.5 2",
    "evaluate": "M4 4v16h16M8 6c1 6 4 9 11 10",
    "settings": "M4 6h16M4 12h16M4 18h16M15 3.5v5M8 9.5v5M14 15.5v5",
    "microphone": "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21",
    "play": "M7 4.5v15l12-7.5z",
    "stop": "M6 6h12v12H6z",
    "redo": "M19.5 14a7.7 7.7 0 1 1-1.5-7l2 2.5M20 4v5.5h-5.5",
    "delete": "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
    "open": "M3 19V5h6l2 3h10v11z",
    "save": "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M4 20h16",
    "lock": "M5 11h14v10H5zM8 11V7.5a4 4 0 0 1 8 0V11",
    "unlock": "M5 11h14v10H5zM8 11V7.5a4 4 0 0 1 7.7-1.5",
    "papers": "M12 6c-2-1.6-5-2-9-2v14c4 0 7 .4 9 2 2-1.6 5-2 9-2V4c-4 0-7 .4-9 2zM12 6v14",
    "back": "M14.5 6l-6 6 6 6",
    "forward": "M9.5 6l6 6-6 6",
    "up": "M6 14.5l6-6 6 6",
    "down": "M6 9.5l6 6 6-6",
    "close": "M6 6l12 12M18 6L6 18",
    "good": _RING + "M8 12.3l2.8 2.8 5.2-6",
    "bad": _RING + "M9 9l6 6M15 9l-6 6",
    "warning": "M12 3.5l9.5 16.5h-19zM12 10v4M12 17v.1",
    "accent": _RING + "M12 11v5M12 8v.1",
}


@cache
def drawing(name: str, colour: str) -> QSvgRenderer:
    """Sharp at any size."""
    svg = (
        f'<svg viewBox="0 0 24 24"><path d="{_PATHS[name]}" fill="none" stroke="{colour}" '
        'stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    return QSvgRenderer(svg.encode())


@cache
def icon(name: str, colour: str) -> QIcon:
    pixmap = QPixmap(_SIDE_PX, _SIDE_PX)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        drawing(name, colour).render(painter)
    return QIcon(pixmap)


def application_icon() -> QIcon:
    return QIcon(str(ICONS / "sayso.svg"))
