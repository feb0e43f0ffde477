"""A window that browses the vault's folder in a file dialog between verdicts, until its stdin closes.

It prints the id of each attempt.
"""

import select
import sys
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog

from sayso import Recognizer
from sayso.models.demo_voices import demo_voices
from sayso_desktop.application import application
from sayso_desktop.state import AppState
from sayso_desktop.window import MainWindow


def browse(window, folder):
    dialog = QFileDialog(window, directory=str(folder), options=QFileDialog.Option.DontUseNativeDialog)
    QTimer.singleShot(100, dialog.reject)
    dialog.exec()
    dialog.deleteLater()
    for file in folder.glob("shared*"):  # a dialog reads them for their icons, where the desktop has any
        file.open("rb").close()


def main(path):
    with application(), Recognizer(path) as recognizer, closing(AppState(recognizer)) as state:
        window = MainWindow(state)
        window.show()
        state.go_to("history")
        attempt, last_round = demo_voices()[1].tests[0], False
        while not last_round:
            last_round = bool(select.select([sys.stdin], [], [], 0)[0])
            browse(window, path.parent)
            print(recognizer.verify("Kept 1", *attempt).attempt_id, flush=True)
        window.leave_page()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
