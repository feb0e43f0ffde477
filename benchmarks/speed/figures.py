"""Timing a piece of work, and setting the figure beside its target."""

import time
from collections.abc import Callable, Iterable
from statistics import median

type Row = tuple[str, ...]

HEADER = ("", "Measured", "Target")


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def median_s[Item](work: Callable[[Item], object], items: Iterable[Item]) -> float:
    return median(seconds(work, item) for item in items)


def duration(time_s: float) -> str:
    return f"{time_s * 1000:.3g} ms" if time_s < 0.9995 else f"{time_s:.3g} s"


def megabytes(count: float) -> str:
    return f"{count / 1e6:.0f} MB" if count >= 1e7 else f"{count / 1e6:.1f} MB"


def marked(target: str, is_met: bool) -> str:
    return target if is_met else f"{target}: **missed**"


def judged(what: str, measured: str, target: str, is_met: bool) -> Row:
    return what, measured, marked(target, is_met)


def timed(what: str, time_s: float, most_s: float | None = None) -> Row:
    if most_s is None:
        return what, duration(time_s), ""
    return judged(what, duration(time_s), f"≤ {duration(most_s)}", time_s <= most_s)


def compared(what: str, own_s: float, peer_s: float, least: float) -> Row:
    measured = f"{duration(own_s)} against {duration(peer_s)}: {peer_s / own_s:.1f}×"
    return judged(what, measured, f"≥ {least}×", peer_s / own_s >= least)
