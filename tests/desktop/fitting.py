"""How a page fares on the smallest screen that Sayso supports."""

from PySide6.QtWidgets import QAbstractScrollArea, QScrollArea, QTableView

from tests.desktop.driving import settle


def scrolled_in_small_window(window, key):
    """The directions in which the page, or sideways any of its tables, must be scrolled at 800x480."""
    window.resize(800, 480)
    window.state.go_to(key)
    settle(window.state)
    assert (window.width(), window.height()) == (800, 480)
    areas = [area for area in window.findChildren(QAbstractScrollArea) if area.isVisible()]
    across = any(a.horizontalScrollBar().maximum() for a in areas if isinstance(a, QScrollArea | QTableView))
    down = any(a.verticalScrollBar().maximum() for a in areas if isinstance(a, QScrollArea))
    return {direction for direction, scrolls in (("across", across), ("down", down)) if scrolls}
