"""The two ways into the window: the whole application, and the dialog of `sayso ask`."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QTimer

from sayso.decision.verdict import Verdict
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


def ask(
    recognizer: Recognizer, name: str, time_limit_s: float, on_prompt: Callable[[str], object]
) -> Verdict | None:
    """Challenge `name` in a small dialog. None means that it was closed, or that time ran out."""
    from sayso_desktop.ask import AskDialog

    with application(), closing(AppState(recognizer)) as state:
        state.warm_up()
        dialog = AskDialog(state, recognizer.person(name).person.name, time_limit_s, on_prompt)
        dialog.exec()
    if dialog.error is not None:
        raise dialog.error
    return dialog.verdict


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
