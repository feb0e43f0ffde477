"""The way to the window, and the only place where the core package names the desktop one."""

import os
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from sayso.cli.status import Status
from sayso.errors import SystemFault
from sayso.system import screen

if TYPE_CHECKING:
    from sayso.decision.verdict import Verdict
    from sayso.recognizer import Recognizer


def open_window(vault_path: Path | None, demo: bool = False) -> Status:
    if not screen.has_screen() and not os.environ.get("QT_QPA_PLATFORM"):
        raise SystemFault("There is no screen to open the window on. `sayso --help` lists the commands.")
    return Status.FAULT if _app().run(vault_path, demo) else Status.OK


def ask_in_window(
    recognizer: "Recognizer", name: str, time_limit_s: float, on_prompt: Callable[[str], None]
) -> "Verdict | None":
    """None if the dialog was closed or the time ran out."""
    verdict: Verdict | None = _app().ask(recognizer, name, time_limit_s, on_prompt)
    return verdict


def _app() -> ModuleType:
    if remedy := screen.missing_libraries():
        raise SystemFault(f"The window cannot start. {remedy}")
    try:
        from sayso_desktop import app
    except ImportError as error:
        raise SystemFault(f"The window cannot start: {error}. `sayso doctor` says what to fix.") from error
    return app
