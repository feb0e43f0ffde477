"""Plays samples on the default output without blocking."""

from collections.abc import Callable
from concurrent.futures import Future

import numpy as np
import soxr

from sayso.arrays import RATE, Floats, Samples
from sayso.audio import portaudio
from sayso.errors import SystemFault

_PADDING = RATE // 2  # a stream that ends drops all that its buffers and the sound server still hold
_LATENCY_S = 0.1  # of sound in hand, so that a busy moment makes no click
_BLOCK_S = 0.025


def play(samples: Samples, failed: Callable[[SystemFault], object] | None = None) -> None:
    """Start playing, in place of whatever was.

    With `failed` it returns at once, and a fault goes there, on any thread. Without, it waits for the start.
    """
    starting = portaudio.submit(lambda: _start(samples))
    if failed is None:
        portaudio.wait(starting)
        return

    def report(started: Future[None]) -> None:
        try:
            started.result()
        except SystemFault as fault:
            failed(fault)

    starting.add_done_callback(report)


def stop() -> None:
    """Stop playing. It returns at once, and is safe to call at any time, even without PortAudio."""
    portaudio.submit(portaudio.close_outputs)


def _start(samples: Samples) -> None:
    portaudio.close_outputs()
    portaudio.restart_if_idle()
    sounddevice = portaudio.library()
    portaudio.divide_buffer(round(_LATENCY_S / _BLOCK_S))
    try:
        rate = sounddevice.query_devices(kind="output")["default_samplerate"]
        remaining = soxr.resample(np.pad(samples, (0, _PADDING)), RATE, rate)

        def fill(out: Floats, frames: int, *_: object) -> None:
            nonlocal remaining
            block, remaining = remaining[:frames], remaining[frames:]
            out[:, 0] = np.pad(block, (0, frames - len(block)))
            if not len(remaining):
                raise sounddevice.CallbackStop

        portaudio.start(
            sounddevice.OutputStream(
                rate, int(rate * _BLOCK_S), channels=1, latency=_LATENCY_S, callback=fill
            )
        )
    except sounddevice.PortAudioError as error:
        raise SystemFault("Nothing can be played. Check the speakers or headphones.") from error
