"""Runs `sayso` with its window, works it, and prints what it sees as lines of JSON.

With no arguments it only launches. With a name and a recording it goes on to live attempts by that person,
a rest, and a visit to every page. It imports nothing early that would make the launch look quicker or slower.
"""

import json
import sys
import time
import traceback
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

from sayso.cli import main

_ATTEMPTS = 5
_SETTLE_S = 2.5
_IDLE_S = 5.0


def _tell(event: str, **facts: object) -> None:
    print(json.dumps({"event": event, "at": time.time(), **facts}), flush=True)


def _until(condition: Callable[[], object]) -> None:
    """Run the window until the condition holds and what follows from it has been painted."""
    while not condition():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()


def _rest(time_s: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(time_s * 1000), loop.quit)
    loop.exec()


def _calls_of(owner: type, method: str) -> list[tuple[float, tuple[Any, ...]]]:
    """A list that gains the time and the arguments of each call of the method."""
    calls, original = [], getattr(owner, method)

    def noted(*arguments: Any) -> Any:
        calls.append((time.time(), arguments))
        return original(*arguments)

    setattr(owner, method, noted)
    return calls


class _Frames(QObject):
    """Times each frame: giving the widgets what was heard, then painting and flushing the window."""

    def __init__(self, window: Any) -> None:
        super().__init__()
        self.times_s: list[float] = []
        self._began = 0.0
        window.state.listening.level.connect(self._begin)
        window.page.stage.heard.connect(self._prepared)
        window.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest or not self.times_s:
            return False
        self._begin()
        window.event(event)
        if window.state.listening.active and window.page.stage.take is None:  # type: ignore[attr-defined]
            self.times_s[-1] += time.perf_counter() - self._began
        return True

    def _begin(self) -> None:
        self._began = time.perf_counter()

    def _prepared(self) -> None:
        self.times_s.append(time.perf_counter() - self._began)


def _answer_prompts_then_rest(window: Any, name: str) -> None:
    import psutil

    from sayso.audio.input_buffer import InputBuffer
    from sayso.live.listener import Listener
    from sayso_desktop.widgets.outcome import Outcome
    from sayso_desktop.widgets.prompt import Prompt

    prompts, feeds = _calls_of(Prompt, "show_sentence"), _calls_of(Listener, "feed")
    verdicts, blocks = _calls_of(Outcome, "report"), _calls_of(InputBuffer, "_on_block")
    page, frames = window.page, _Frames(window)
    page.person.setText(name)
    for _ in range(_ATTEMPTS):
        _until(lambda: prompts or window.state.jobs.idle)
        if not prompts:  # a close call asks again by itself
            page.primary()
        _until(lambda: prompts)
        for calls in (feeds, verdicts, blocks, frames.times_s):
            calls.clear()
        began, cpu_s = time.time(), time.process_time()
        _tell("prompt", text=prompts.pop()[1][1])
        _until(lambda: page.stage.take)
        listening = {"listened_s": time.time() - began, "cpu_s": time.process_time() - cpu_s}
        _until(lambda: verdicts)
        _tell(
            "verdict",
            computing_s=time.time() - feeds[-1][0],  # from the block that ended the wait
            accepted=page.outcome.finding.tone == "good",
            frames_s=frames.times_s,
            losses=blocks[-1][1][0].losses,
            gap_s=max(later[0] - earlier[0] for earlier, later in pairwise(blocks)),
            **listening,
        )
    page.escape()
    _rest(_SETTLE_S)
    blocks.clear()
    cpu_s = time.process_time()
    _rest(_IDLE_S)
    load = (time.process_time() - cpu_s) / _IDLE_S
    _tell("idle", load=load, blocks=len(blocks), resident=psutil.Process().memory_info().rss)
    window.removeEventFilter(frames)


def _visit_pages(window: Any, recording: Path) -> None:
    def settled_s(act: Callable[..., object], *arguments: object) -> float:
        began = time.perf_counter()
        act(*arguments)
        _until(lambda: window.state.jobs.idle)
        return time.perf_counter() - began

    pages = ("identify", "enrol", "people", "history", "evaluate", "settings", "papers", "explore")
    _tell("pages", times_s={page: settled_s(window.state.go_to, page) for page in pages})
    _tell("explored", time_s=settled_s(window.page.dropped, [recording]))


def _work_the_window(arguments: list[str]) -> None:
    window: Any = next(each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    try:
        _until(lambda: window.page and window.page.person.names)
        _tell("shown")
        _until(lambda: window.state.ready)
        _tell("ready")
        if arguments:
            _answer_prompts_then_rest(window, arguments[0])
            _visit_pages(window, Path(arguments[1]))
    except Exception:  # noqa: BLE001 - Qt would swallow it and run on
        traceback.print_exc()
        QApplication.exit(1)
    else:
        QApplication.exit(0)


application = QApplication(["sayso"])
QTimer.singleShot(0, partial(_work_the_window, sys.argv[1:]))
del sys.argv[1:]
main()
