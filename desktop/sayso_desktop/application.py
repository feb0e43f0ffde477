"""The Qt application that every window of Sayso runs in."""

import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSocketNotifier, QTimer
from PySide6.QtWidgets import QApplication

from sayso_desktop.icons import application_icon

_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM)


@contextmanager
def application() -> Iterator[QApplication]:
    """Ctrl+C and SIGTERM end the event loop, and take effect only after the block has cleaned up."""
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(["sayso"])
    app.setApplicationName("Sayso")
    app.setDesktopFileName("sayso")
    app.setWindowIcon(application_icon())
    received: list[int] = []
    leaving = QTimer(interval=20)  # repeats, as the signal may come before a loop has begun
    leaving.timeout.connect(app.exit)

    def note(number: int, _: object) -> None:
        received.append(number)
        leaving.start()

    handlers = {number: signal.signal(number, note) for number in _ENDING_SIGNALS}
    try:
        with _waking_python():
            yield app
    finally:
        leaving.stop()
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])


@contextmanager
def _waking_python() -> Iterator[None]:
    """Python handles a signal only when Qt next calls it, which in an idle window is never."""
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: reader.recv(64))
        before = signal.set_wakeup_fd(writer.fileno())
        try:
            yield
        finally:
            signal.set_wakeup_fd(before)
            notifier.setEnabled(False)
