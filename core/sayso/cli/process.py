"""Making the process the same however it was started: its streams, signals and libraries' settings."""

import _thread
import gc
import io
import os
import signal
import sys
import time

_signals_received: list[int] = []


def prepare() -> None:
    _stop_on_signals()
    _prepare_streams()
    # Sayso's matrices are small, and BLAS threads only slow them. numpy reads these when it is imported.
    for variable in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # Importing numba makes a great many objects, none of them garbage. A window needs short collections.
    gc.set_threshold(1_000_000 if sys.argv[1:2] in (["verify"], ["identify"]) else 10_000)


def stopping_signal() -> int | None:
    """The signal that asked this process to stop. A library may have turned it into another error."""
    return _signals_received[0] if _signals_received else None


def _stop_on_signals() -> None:
    """A request to end unwinds as Ctrl+C does, so that every draft is removed on the way."""

    def stop(number: int, _frame: object) -> None:
        _signals_received.append(number)
        raise KeyboardInterrupt

    def interrupt_again() -> None:
        time.sleep(0.01)
        _thread.interrupt_main(signal.Signals(stopping_signal() or signal.SIGINT))

    def on_unraisable(event: sys.UnraisableHookArgs) -> None:
        if isinstance(event.exc_value, KeyboardInterrupt):  # it fell in a finaliser or a C callback
            _thread.start_new_thread(interrupt_again, ())
        else:
            sys.__unraisablehook__(event)

    sys.unraisablehook = on_unraisable
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, stop)


def _prepare_streams() -> None:
    """A closed stream becomes the null device. Otherwise the next file opened would take its number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115 - open for good
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape")  # PowerShell may send a BOM
