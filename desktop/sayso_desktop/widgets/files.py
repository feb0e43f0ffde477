"""The system's file dialogs. They never block: the choice comes to a callback."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QToolButton, QWidget

from sayso.audio.files import SUFFIXES
from sayso_desktop.icons import icon
from sayso_desktop.theme import colours

# Where Qt draws the dialog itself, these arrows are black in any theme.
_ARROWS = {"backButton": "back", "forwardButton": "forward", "toParentButton": "up"}


def choose_files(
    parent: QWidget, title: str, kind: str, then: Callable[[list[Path]], object], *, many: bool = False
) -> None:
    """`kind` is a filter such as "Models (*.onnx)"."""
    mode = QFileDialog.FileMode.ExistingFiles if many else QFileDialog.FileMode.ExistingFile
    dialog = _dialog(parent, title, mode, then)
    dialog.setNameFilters([kind, "All files (*)"])
    dialog.open()


def choose_recordings(parent: QWidget, then: Callable[[list[Path]], object], *, many: bool = False) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
    title = "Choose recordings" if many else "Choose a recording"
    choose_files(parent, title, f"Recordings ({patterns})", then, many=many)


def choose_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    _dialog(parent, title, QFileDialog.FileMode.Directory, lambda paths: then(paths[0])).open()


def choose_destination(parent: QWidget, title: str, name: str, then: Callable[[Path], object]) -> None:
    """Suggests `name`, and its suffix if none is typed. The dialog asks before a file is replaced."""
    suffix = Path(name).suffix
    dialog = _dialog(parent, title, QFileDialog.FileMode.AnyFile, lambda paths: then(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(f"{suffix} files (*{suffix})")
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    dialog.open()


def _dialog(
    parent: QWidget, title: str, mode: QFileDialog.FileMode, then: Callable[[list[Path]], object]
) -> QFileDialog:
    dialog = QFileDialog(parent, title, fileMode=mode)
    dialog.setOption(QFileDialog.Option.ReadOnly, mode != QFileDialog.FileMode.AnyFile)  # no Delete or Rename
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.filesSelected.connect(lambda names: then([Path(name) for name in names]))
    for button in dialog.findChildren(QToolButton):
        if arrow := _ARROWS.get(button.objectName()):
            button.setIcon(icon(arrow, colours().text))
    return dialog
