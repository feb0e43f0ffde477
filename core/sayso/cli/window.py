"""The way to the window, and the only place where the core package names the desktop one."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from sayso.cli.status import Status
from sayso.errors import SystemFault
from sayso.system import screen

if TYPE_CHECKING:
    from sayso.people.reply import AnyChallenge, Reply
    from sayso.people.visit import KioskObserver
    from sayso.recognizer import Recognizer


def require_screen() -> None:
    if not screen.has_screen() and not os.environ.get("QT_QPA_PLATFORM"):
        raise SystemFault("There is no screen to open the window on. `sayso --help` lists the commands.")


def open_window(vault_path: Path | None, demo: bool = False) -> Status:
    require_screen()
    with _loading_qt():
        from sayso_desktop.app import run
    return Status.FAULT if run(vault_path, demo) else Status.OK


def ask_in_window(
    recognizer: Recognizer,
    begin: Callable[[], AnyChallenge],
    name: str | None,
    purpose: str | None,
    time_limit_s: float,
    on_prompt: Callable[[str], None],
) -> Reply | None:
    """None if the dialog was closed before it had shown a sentence."""
    with _loading_qt():
        from sayso_desktop.ask import ask
    return ask(recognizer, begin, name, purpose, time_limit_s, on_prompt)


def open_kiosk(recognizer: Recognizer, observer: KioskObserver) -> None:
    with _loading_qt():
        from sayso_desktop.kiosk.window import run_kiosk
    run_kiosk(recognizer, observer)


@contextmanager
def _loading_qt() -> Iterator[None]:
    if remedy := screen.missing_libraries():
        raise SystemFault(f"The window cannot start. {remedy}")
    try:
        yield
    except ImportError as error:
        raise SystemFault(f"The window cannot start: {error}. `sayso doctor` says what to fix.") from error
