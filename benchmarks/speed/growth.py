"""Whether time and memory grow faster than the job. Memory is the peak that tracemalloc sees."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.speed.figures import Row, duration, marked, megabytes, seconds
from benchmarks.speed.material import Material
from sayso import Recognizer
from sayso.arrays import RATE
from sayso.audio.degrade import at_speed
from sayso.audio.files import read

HEADER = ("", "Time", "Memory", "Target")
_MOST_GROWTH = 12  # ten, and a fifth for noise
_Work = Callable[[], object]


def rows(material: Material) -> Iterator[Row]:
    speaker, engine = material.speakers[0], material.engine
    with Recognizer(material.vault, engine=engine) as recognizer:
        short, long = (
            partial(recognizer.verify, speaker.name, *material.long_take(speaker, n)) for n in (1, 10)
        )
        yield _growth("`verify`, a take of 4 s and of 40 s", short, long, runs=3)

    # Each copy is a little slower than the last, as a recording that is given twice counts once.
    copies = [
        ((at_speed(read(path), 1 - n / 100), RATE), text)
        for n in range(10)
        for path, text in speaker.enrolment
    ]
    takes = {1: copies[: len(speaker.enrolment)], 10: copies}

    def enrol(times: int) -> None:
        with Recognizer.throwaway(engine=engine) as recognizer:
            recognizer.enroll(speaker.name, takes[times], consent=True)

    yield _growth("`enroll`, from 30 s and from 300 s", partial(enrol, 1), partial(enrol, 10), runs=1)

    def opened(vault: Path, call: Callable[[Recognizer], object]) -> None:
        with Recognizer(vault, engine=engine) as recognizer:
            call(recognizer)

    audio, text = speaker.takes[0]
    calls: dict[str, Callable[[Recognizer], object]] = {
        "Open and `identify`, 100 and 1,000 people": lambda each: each.identify(audio),
        "Open and `verify`, likewise": lambda each: each.verify(speaker.name, audio, text),
        "Open and `history`, 1,000 and 10,000 attempts": Recognizer.history,
    }
    for what, call in calls.items():
        small, large = (partial(opened, material.crowd(size), call) for size in (100, 1000))
        yield _growth(what, small, large, runs=3)


def _growth(what: str, usual: _Work, tenfold: _Work, runs: int) -> Row:
    usual()
    times_s = [min(seconds(work) for _ in range(runs)) for work in (usual, tenfold)]
    peaks = [_peak_bytes(work) for work in (usual, tenfold)]
    slower, larger = times_s[1] / times_s[0], peaks[1] / peaks[0]
    return (
        what,
        f"{' → '.join(map(duration, times_s))}: {slower:.1f}×",
        f"{' → '.join(map(megabytes, peaks))}: {larger:.1f}×",
        marked(f"≤ {_MOST_GROWTH}×", max(slower, larger) <= _MOST_GROWTH),
    )


def _peak_bytes(work: _Work) -> int:
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
