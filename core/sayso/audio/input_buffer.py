"""One open input stream. A thread fills a buffer from it, and counts the times that sound was lost.

That thread is our own. When the sound server dies during a poll, the callback thread of PortAudio 19.6 can
spin for ever, flooding standard error, and closing its stream then hangs. Reading only what has already
arrived never polls.
"""

import math
import sys
import threading
import time
from collections import deque
from contextlib import suppress

from sayso.arrays import Floats
from sayso.audio import devices, portaudio
from sayso.audio.conversion import Converter
from sayso.errors import SystemFault

_BLOCKS_PER_S = 100
_BUFFER_BLOCKS = 60 * _BLOCKS_PER_S  # a minute or more
# What the device keeps while the reader is held up. A full garbage collection takes 0.08 s, and loading
# a network longer. MME and Core Audio lengthen their blocks with their buffer, which delays the verdict.
_DEVICE_BUFFER_S = 2.0 if sys.platform == "linux" else 0.5
_SETTLING_BLOCKS = 12  # in which sound that was only late has caught up
_LEAST_GAP_S = 0.1
_CLOCK_DRIFT = 0.02  # by which a device may run slow


class GapDetector:
    """Finds lost sound by counting samples, as several host APIs report no overflow to a reader.

    The lag is the time passed less the sound received. Late sound raises it briefly, lost sound for good.
    """

    def __init__(self) -> None:
        self._received_s = 0.0
        self._lags_s: deque[float] = deque(maxlen=_SETTLING_BLOCKS)
        self._usual_lag_s = math.inf

    def finds_gap(self, block_s: float, arrived_at: float) -> bool:
        """True once for each gap, a few blocks after it."""
        self._received_s += block_s
        self._lags_s.append(arrived_at - self._received_s)
        lag_s, allowed_s = min(self._lags_s), self._usual_lag_s + _CLOCK_DRIFT * block_s
        is_gap = lag_s > allowed_s + _LEAST_GAP_S
        self._usual_lag_s = lag_s if is_gap else min(lag_s, allowed_s)
        return is_gap


class InputBuffer:
    """Made and closed on PortAudio's thread. Any one thread may take from `blocks`."""

    def __init__(self, name: str | None) -> None:
        portaudio.restart_if_idle()
        sounddevice = portaudio.library()
        numbers = {device: number for number, device in devices.inputs().items()}
        device = devices.choose(name, list(numbers))
        channels = min(device.channels, 2)  # both, as either may be the dead one
        self.blocks: deque[Floats] = deque(maxlen=_BUFFER_BLOCKS)
        self.converter = Converter(device.rate, channels)
        self.losses = 0
        self._rate = device.rate
        self._gaps = GapDetector()
        self._closing = threading.Event()
        self._reader = threading.Thread(target=self._read, name="sayso-mic", daemon=True)
        portaudio.divide_buffer(round(_DEVICE_BUFFER_S * _BLOCKS_PER_S))
        try:
            self._stream = sounddevice.InputStream(
                device=numbers[device],
                samplerate=device.rate,  # its own, as many devices refuse 16 kHz
                channels=channels,
                blocksize=device.rate // _BLOCKS_PER_S,
                latency=_DEVICE_BUFFER_S,
            )
            portaudio.start(self._stream, self._stop_reading)
        except sounddevice.PortAudioError as error:
            raise SystemFault(
                f'The microphone "{device.name}" does not open ({error.args[0]}). '
                "Check that it is plugged in and that no other program holds it."
            ) from error
        self.opened_at = self.last_block_at = time.monotonic()
        self._reader.start()

    @property
    def is_reading(self) -> bool:
        return self._reader.is_alive()

    def close(self) -> None:
        portaudio.close(self._stream)

    def _stop_reading(self) -> None:
        self._closing.set()
        if self.is_reading:
            self._reader.join()

    def _read(self) -> None:
        with suppress(portaudio.library().PortAudioError):  # the microphone sees that this thread has ended
            while not self._closing.wait(1 / _BLOCKS_PER_S):
                if frames := self._stream.read_available:
                    self._on_block(*self._stream.read(frames))

    def _on_block(self, block: Floats, has_overflowed: bool) -> None:
        self.last_block_at = time.monotonic()
        has_gap = self._gaps.finds_gap(len(block) / self._rate, self.last_block_at)
        if has_gap or has_overflowed or len(self.blocks) == self.blocks.maxlen:
            self.losses += 1
        self.blocks.append(block)
