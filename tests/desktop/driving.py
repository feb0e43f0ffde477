"""Use the window as a person would, and read what is on the screen."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QColor, QDropEvent, QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QLineEdit

PATIENCE_S = 120  # only a hang takes this long, even on a busy machine


def wait_until(condition):
    """Run the event loop until `condition()` is true. Unlike QTest.qWait, this lets other threads run."""
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "the window never got there"
        loop = QEventLoop()
        QTimer.singleShot(5, loop.quit)
        loop.exec()
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def settle(state):
    """Wait for all background work. Listening counts as such work."""
    QApplication.processEvents()
    wait_until(lambda: state.jobs.idle)


def find(parent, name, kind=QAbstractButton):
    """The one visible widget with this accessible name, or this text on a button."""
    found = [
        widget
        for widget in parent.findChildren(kind)
        if widget.isVisible()
        and name in (widget.accessibleName(), widget.text() if isinstance(widget, QAbstractButton) else None)
    ]
    assert len(found) == 1, f"{len(found)} widgets are called {name!r}"
    return found[0]


def click(parent, name):
    button = find(parent, name)
    assert button.isEnabled(), f"{name!r} is disabled"
    QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=QPointF(10, button.height() / 2).toPoint())


def press(window, keys):
    """Such as "Space" or "Ctrl+2". They go where the focus is, and to the menus' shortcuts."""
    QTest.keySequence(window.windowHandle(), QKeySequence(keys))


def type_into(parent, name, text):
    line = find(parent, name, QLineEdit)
    line.selectAll()
    line.insert(text)


def drop(widget, paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    widget.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *keys))


def dialog(parent):
    """The dialog that is open over `parent`, once there is one."""

    def shown():
        return [each for each in parent.findChildren(QDialog) if each.isVisible()]

    wait_until(shown)
    return shown()[-1]


def text_on(widget):
    """All that its visible labels say."""
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def pixels(widget):
    """What the widget paints, (height, width, 3) in RGB."""
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def lit(prompt):
    """Which pixels lie on the tile behind a word that has been said."""
    red, _, blue = pixels(prompt).transpose(2, 0, 1)
    return blue - red > 25


def where(widget, colour, tolerance=12):
    """Which of the widget's pixels have this colour, (height, width)."""
    return (np.abs(pixels(widget) - QColor(colour).getRgb()[:3]) <= tolerance).all(axis=2)
