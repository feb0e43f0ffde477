"""Reads recordings, from files in any common format or from arrays, as mono samples at 16 kHz."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from numbers import Real
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from sayso.arrays import RATE, Floats, Samples
from sayso.audio.containers import UNNAMED, File, FilePath, decoded, name_of, opened
from sayso.audio.conversion import Converter
from sayso.errors import InputError

type Source = File | tuple[ArrayLike, int]  # a file, or samples with their rate

SUFFIXES = (
    ".wav", ".flac", ".mp3", ".ogg", ".oga", ".opus", ".m4a", ".mp4", ".aac", ".webm", ".sph", ".aif",
    ".aiff", ".caf",
)  # fmt: skip
MAX_TAKE_S = 300.0
MAX_CHANNELS = 8
RATES = range(4_000, 768_001)

_MAX_PEAK = 16.0  # floating-point recorders may pass full scale, but not by more than 24 dB
_BLOCK_FRAMES = 65_536


def read(source: Source, limit_s: float = MAX_TAKE_S) -> Samples:
    """A whole recording. One longer than `limit_s` is refused as soon as the limit is passed.

    An array is (n,), (n, channels) or (channels, n), of floats within ±1 or integers at their full scale.
    An open file is read from its start, and left open.
    """
    match source:
        case _ if isinstance(source, str | os.PathLike | bytes | bytearray | memoryview):
            blocks = read_blocks(source)
        case (Real() as rate, samples) | (samples, Real() as rate):  # scipy.io.wavfile puts the rate first
            blocks = _array_blocks(samples, rate)
        case _ if hasattr(source, "read"):
            blocks = read_blocks(cast(File, source))
        case _:
            raise InputError(
                "A recording must be a file (its path, its bytes, or open), or samples with their rate "
                f"as (samples, 16000). This is {_described(source)}."
            )
    kept, count = [], 0
    for block in blocks:
        kept.append(block)
        count += len(block)
        if count > limit_s * RATE:
            raise InputError(f"{name_of(source)} is longer than {limit_s:g} s, the limit for one recording.")
    return np.concatenate(kept)


def read_blocks(file: File) -> Iterator[Samples]:
    """A file of any length, a few seconds at a time."""
    import av

    name = name_of(file)
    with opened(file) as container:
        frames = decoded(name, container)
        if (first := next(frames, None)) is None:
            raise InputError(f"{name} holds no sound.")
        rate, channels = first.sample_rate, first.layout.nb_channels  # an AAC header may misstate both
        _check_shape(name, rate, channels)
        regroup = av.AudioResampler("flt", frame_size=_BLOCK_FRAMES)
        blocks = (
            np.asarray(block.to_ndarray(), np.float32).reshape(-1, channels)
            for frame in chain([first], frames, [None])
            for block in regroup.resample(frame)
        )
        yield from _converted(name, blocks, rate, channels)


def duration_s(path: FilePath) -> float:
    """The length that a file states. Browsers' recordings state none, and are measured."""
    with opened(path) as container:
        stated_us = container.duration
    return stated_us / 1e6 if stated_us else sum(map(len, read_blocks(path))) / RATE


def _described(value: object) -> str:
    if isinstance(value, tuple) and len(value) == 2:
        return f"a pair of {type(value[0]).__name__} and {type(value[1]).__name__}"
    return f"of type {type(value).__name__}"


def _array_blocks(given: ArrayLike, rate: Any) -> Iterator[Samples]:
    shapes = f"{UNNAMED} must be an array of numbers, shaped (samples,) or (samples, channels)."
    try:
        samples = np.asarray(given)
    except ValueError as error:
        raise InputError(f"{shapes} Its rows differ in length.") from error
    if samples.ndim not in (1, 2) or samples.dtype.kind not in "fiu":
        raise InputError(shapes)
    if not samples.size:
        raise InputError(f"{UNNAMED} holds no sound.")
    frames = samples[:, None] if samples.ndim == 1 else samples
    frames = frames.T if frames.shape[1] > max(len(frames), MAX_CHANNELS) else frames
    _check_shape(UNNAMED, rate, frames.shape[1])
    bits = 8 * samples.itemsize
    if samples.dtype == np.int64:  # Python's integers have no width, and stand for 16 or 32 bits of a file
        peak = max(samples.max(), ~samples.min())
        bits = next(width for width in (16, 32, 64) if peak < 2 ** (width - 1))
    full_scale = 1.0 if samples.dtype.kind == "f" else 2.0 ** (bits - 1)
    centre = 1.0 if samples.dtype.kind == "u" else 0.0
    starts = range(0, len(frames), _BLOCK_FRAMES)
    blocks = (frames[start : start + _BLOCK_FRAMES] / full_scale - centre for start in starts)
    return _converted(UNNAMED, blocks, round(rate), frames.shape[1])


def _check_shape(name: str, rate: int, channels: int) -> None:
    if not RATES[0] <= rate <= RATES[-1]:
        raise InputError(f"{name} has a sample rate of {rate}; Sayso reads {RATES[0]:,} to {RATES[-1]:,} Hz.")
    if not 1 <= channels <= MAX_CHANNELS:
        raise InputError(f"{name} has {channels} channels; Sayso reads 1 to {MAX_CHANNELS}.")


def _converted(name: str, blocks: Iterable[Floats], rate: int, channels: int) -> Iterator[Samples]:
    converter = Converter(rate, channels)
    for block in blocks:
        if not np.isfinite(block).all():
            raise InputError(f"{name} is damaged: some of its samples are not finite numbers.")
        if np.abs(block).max() > _MAX_PEAK:
            raise InputError(f"{name} has samples far beyond full scale, which is ±1.")
        yield converter.convert(block)
    if len(tail := converter.flush()):
        yield tail
