"""A long recording, cut at its pauses into pieces as long as an attempt."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from sayso.arrays import RATE, Samples
from sayso.audio.files import read_blocks

type Span = tuple[float, float]  # from and to, in seconds

USED_S = 180.0  # of each file, since every piece is decoded from the file's start
_FRAMES_PER_S = 20
_SHORTEST, _LONGEST = 4 * _FRAMES_PER_S, 8 * _FRAMES_PER_S
_PAUSE = 4  # frames
_SILENT_DB = 30  # below the file's loud frames


def read_span(path: Path, start_s: float, end_s: float) -> Samples:
    blocks, count = [], 0
    for block in read_blocks(path):
        blocks.append(block)
        if (count := count + len(block)) >= end_s * RATE:
            break
    return np.concatenate(blocks)[round(start_s * RATE) : round(end_s * RATE)].copy()


def spans(samples: Samples) -> Iterator[Span]:
    """Pieces that are mostly silence are passed over."""
    size = RATE // _FRAMES_PER_S
    power = samples[: len(samples) // size * size].reshape(-1, size).var(axis=1)
    if len(power) < _SHORTEST:
        return
    sounding = power > np.quantile(power, 0.95) * 10 ** (-_SILENT_DB / 10)
    smoothed = np.convolve(power, np.ones(_PAUSE), "same")
    start = 0
    while start < len(power):
        first, last = start + _SHORTEST, min(start + _LONGEST, len(power) - _SHORTEST)
        end = first + int(smoothed[first:last].argmin()) if first < last else len(power)
        if sounding[start:end].sum() >= _SHORTEST / 2:
            yield start / _FRAMES_PER_S, end / _FRAMES_PER_S
        start = end


def timed(span: Span | None) -> str:
    """What follows a file's name to tell one piece of it."""
    return f" ({span[0]:.1f} to {span[1]:.1f} s)" if span else ""
