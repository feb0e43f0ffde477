"""The way into the main window."""

from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QTimer

from sayso.errors import SaysoError
from sayso.recognizer import Recognizer
from sayso_desktop.application import application
from sayso_desktop.state import AppState
from sayso_desktop.widgets.question import Question
from sayso_desktop.window import MainWindow


def run(vault_path: Path | None, demo: bool = False) -> int:
    """Show the window until it is closed. With `demo`, show only that, and leave the vault alone."""
    with (
        application() as app,
        Recognizer.throwaway() if demo else open_vault(vault_path) as recognizer,
        closing(AppState(recognizer)) as state,
    ):
        window = MainWindow(state, demo_only=demo)
        window.show()

        def begin() -> None:
            state.go_to("demo" if demo else "home")
            state.warm_up()

        QTimer.singleShot(0, window, begin)
        app.aboutToQuit.connect(window.leave_page)
        return app.exec()


def open_vault(path: Path | None) -> Recognizer:
    """Someone who started Sayso from an icon has no terminal to read a refusal in."""
    while True:
        try:
            return Recognizer(path)
        except SaysoError as error:
            question = Question(None, "Sayso cannot start", str(error), dismiss="Quit")
            question.offer("Try again", question.accept)
            if not question.exec():
                raise
