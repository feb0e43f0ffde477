"""Runs `sayso kiosk`. It prints a line once that can listen, and presses Space for each line on stdin."""

import sys

from PySide6.QtCore import QSocketNotifier, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from sayso.cli import main


def _attach() -> None:
    kiosk = next(window for window in QApplication.topLevelWidgets() if window.isVisible())

    def press() -> None:
        if sys.stdin.readline():
            QTest.keyClick(kiosk, Qt.Key.Key_Space)
        else:
            QApplication.exit()

    kiosk.state.ready_changed.connect(lambda: print("ready", flush=True))
    QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read, kiosk).activated.connect(press)


application = QApplication(["sayso"])
QTimer.singleShot(0, _attach)
sys.argv.insert(1, "kiosk")
main()
