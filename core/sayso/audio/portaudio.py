"""PortAudio, loaded on first use so that files can be judged without it, and the thread that drives it.

Opening, closing and listing can take long, and closing can deadlock on macOS. They all run, in the order
asked, on one daemon thread. Other threads call only `submit`, `wait` and `library`.
"""

import atexit
import ctypes
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from typing import Any

from sayso.errors import SystemFault

PATIENCE_S = 20.0
NO_ANSWER = "The sound system does not answer. Start Sayso again."
_PATIENCE_AT_EXIT_S = 2.0

_tasks: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
_thread_lock = threading.Lock()
# Restarting PortAudio frees every stream, so each open one is noted, with what must precede its closing.
_streams: dict[Any, Callable[[], object]] = {}


def submit[T](task: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()
    _tasks.put((task, future))
    with _thread_lock:
        _start_thread()
    return future


def wait[T](future: Future[T]) -> T:
    try:
        return future.result(PATIENCE_S)
    except TimeoutError as error:
        raise SystemFault(NO_ANSWER) from error


def library() -> Any:
    """The `sounddevice` module."""
    try:
        import sounddevice
    except OSError as error:
        raise SystemFault(
            f"Live sound needs PortAudio ({error}). On Debian or Ubuntu: sudo apt install libportaudio2"
        ) from error
    except Exception as error:  # PortAudioError, which cannot be named when its module fails to load
        raise SystemFault(f"The sound system does not start: {error}.") from error
    _take_over_exit(sounddevice)
    return sounddevice


def divide_buffer(blocks: int) -> None:
    """Have ALSA part the next stream's buffer in so many. In its usual four, a long buffer delays sound."""
    with suppress(AttributeError, OSError):  # only builds with ALSA have it
        ctypes.CDLL(library()._libname).PaAlsa_SetNumPeriods(blocks)


def start(stream: Any, before_close: Callable[[], object] = lambda: None) -> None:
    """Start a new stream, or close it if it will not start."""
    _streams[stream] = before_close
    try:
        stream.start()
    except library().PortAudioError:
        close(stream)
        raise


def close(stream: Any) -> None:
    if before_close := _streams.pop(stream, None):
        before_close()
        stream.close()


def close_outputs() -> None:
    for stream in list(_streams):
        if isinstance(stream, library().OutputStream):
            close(stream)


def restart_if_idle() -> None:
    """PortAudio lists devices only as it starts, and sounddevice has no public way to restart it."""
    was_loaded = "sounddevice" in sys.modules
    sounddevice = library()
    if not was_loaded or any(isinstance(each, sounddevice.InputStream) or each.active for each in _streams):
        return
    try:
        _shut_down()
        sounddevice._initialize()
    except sounddevice.PortAudioError as error:
        raise SystemFault(f"The sound system does not start: {error.args[0]}.") from error


@cache
def _start_thread() -> None:
    threading.Thread(target=_serve, name="sayso-sound", daemon=True).start()


def _serve() -> None:
    while True:
        task, future = _tasks.get()
        try:
            future.set_result(task())
        except Exception as error:  # noqa: BLE001 - whoever waits for the task gets it
            future.set_exception(error)


@cache
def _take_over_exit(sounddevice: Any) -> None:
    # sounddevice's own handler would free streams that are being read, and wait for ever on a deadlock.
    atexit.unregister(sounddevice._exit_handler)
    atexit.register(_at_exit)


def _at_exit() -> None:
    with suppress(TimeoutError):
        submit(_shut_down).exception(_PATIENCE_AT_EXIT_S)


def _shut_down() -> None:
    for stream in list(_streams):
        close(stream)
    if library()._initialized:
        library()._terminate()
