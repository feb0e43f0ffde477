"""The menu bar, which also holds every keyboard shortcut."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING, get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QFormLayout, QMainWindow, QMenu

from sayso.system.settings import Theme
from sayso_desktop.state import AppState
from sayso_desktop.widgets.labels import Label
from sayso_desktop.widgets.question import Question

if TYPE_CHECKING:
    from sayso_desktop.window import MainWindow

_KEYS = {
    "Space": "The page's main action: start, stop or save",
    "Esc": "Stop listening or playing",
    "Tab": "Move to the next control",
    "Ctrl+1": "Go to the first page, and so on",
    "Ctrl+N": "Enrol someone",
    "Ctrl+O": "Explore a recording",
    "Ctrl+F": "Search, in People and History",
    "Ctrl+L": "Sign in or out, if there is an operator passphrase",
    "F11": "Full screen",
    "Ctrl+Q": "Quit",
}


def add_menus(window: MainWindow, state: AppState, pages: Sequence[str]) -> None:
    bar = window.menuBar()
    file = bar.addMenu("&File")
    _add(file, "&Enrol someone", partial(state.go_to, "enrol"), "Ctrl+N")
    _add(file, "Explore a &recording…", window.explore_a_recording, "Ctrl+O")
    file.addSeparator()
    _add(file, "Start the &kiosk", window.start_kiosk)
    _add_signing(file, window, state)
    _add(file, "&Quit", window.close, "Ctrl+Q")

    go = bar.addMenu("&Go")
    for number, page in enumerate(pages, 1):
        _add(go, page.title(), partial(state.go_to, page), f"Ctrl+{number}")

    view = bar.addMenu("&View")
    _add_themes(view, state)
    view.addSeparator()
    full = Qt.WindowState.WindowFullScreen
    _add(view, "&Full screen", lambda: window.setWindowState(window.windowState() ^ full), "F11")

    guide = bar.addMenu("&Help")
    _add(guide, "Hear the &demo", partial(state.go_to, "demo"))
    _add(guide, "Run the &set-up again", partial(state.go_to, "welcome"))
    _add(guide, "&Keyboard shortcuts", partial(_show_keys, window), "F1")
    _add(guide, "&About Sayso", partial(_show_about, window))


def _add(menu: QMenu, text: str, chosen: Callable[[], object], keys: str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(keys))
    action.triggered.connect(lambda: chosen())
    return action


def _add_signing(menu: QMenu, window: QMainWindow, state: AppState) -> None:
    action = _add(menu, "", partial(state.access.toggle, window), "Ctrl+L")

    def relabel() -> None:
        action.setText("&Sign in…" if state.access.visitor else "&Sign out")
        action.setVisible(state.access.has_passphrase)

    state.access.changed.connect(relabel)
    relabel()


def _add_themes(menu: QMenu, state: AppState) -> None:
    group = QActionGroup(menu)
    menu.aboutToShow.connect(lambda: group.setEnabled(not state.access.visitor))
    actions = {}
    for theme in get_args(Theme.__value__):
        actions[theme] = _add(menu, f"&{theme.title()} theme", partial(state.change_settings, theme=theme))
        actions[theme].setCheckable(True)
        group.addAction(actions[theme])
    menu.aboutToShow.connect(lambda: actions[state.settings.theme].setChecked(True))


def _show_keys(window: QMainWindow) -> None:
    table = QFormLayout(horizontalSpacing=24)
    for keys, meaning in _KEYS.items():
        table.addRow(
            Label(QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText), "strong"),
            Label(meaning),
        )
    Question(window, "Keyboard shortcuts", "Everything works without a mouse.", table, dismiss="Close").open()


def _show_about(window: QMainWindow) -> None:
    text = (
        "Offline speaker verification, after Matsui and Furui and after Fakotakis, Georgila and Tsopanoglou. "
        "Free software under the MIT licence.\n\n"
        "A fresh sentence stops a replayed recording, but not a cloned voice. "
        "Use Sayso as a second factor, never the only one."
    )
    Question(window, f"Sayso {version('sayso')}", text, dismiss="Close").open()
