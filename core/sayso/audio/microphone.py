"""Live sound, which the caller drains at its own pace. Only `open` and `devices` wait for the device."""

import time
from concurrent.futures import Future
from typing import Self

import numpy as np

from sayso.arrays import Samples
from sayso.audio import portaudio
from sayso.audio.devices import Device, inputs
from sayso.audio.input_buffer import InputBuffer
from sayso.errors import SystemFault

STALL_S = 3.0  # without any sound arriving
MUTE_S = 8.0  # of exact zeros from the start; noise gates give zeros too, but only until someone speaks


def devices() -> list[Device]:
    """The microphones as of the last `rescan` or opening."""
    return list(portaudio.wait(portaudio.submit(inputs)).values())


def rescan() -> None:
    """Notice devices that came or went. It does nothing while a microphone is open or sound is playing."""
    portaudio.submit(portaudio.restart_if_idle)


def level_db(samples: Samples) -> float:
    """Root mean square about the mean, relative to full scale; -100 for silence."""
    return float(10 * np.log10(max(float(samples.var()) if len(samples) else 0.0, 1e-10)))


class Microphone:
    """One input device, chosen by name. None is whichever is the system's default as it opens."""

    def __init__(self, name: str | None = None) -> None:
        self.name = name
        self.losses = 0  # times that sound was lost, from opening to the last `drain`
        self.lost_sound = False  # whether a loss came to light between the last `drain` and the one before
        self._opening: Future[InputBuffer] | None = None
        self._started_at = 0.0
        self._has_sounded = False

    def __enter__(self) -> Self:
        self.open()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_open(self) -> bool:
        opening = self._opening
        return opening is not None and opening.done() and not opening.exception()

    def start(self) -> None:
        """Begin to open, and return at once. If the device will not open, `drain` says why."""
        self.close()
        self.losses, self.lost_sound, self._has_sounded = 0, False, False
        self._started_at = time.monotonic()
        self._opening = portaudio.submit(lambda: InputBuffer(self.name))

    def open(self) -> None:
        self.start()
        try:
            portaudio.wait(self._started())
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        opening, self._opening = self._opening, None
        if opening is not None:
            portaudio.submit(lambda: opening.result().close())

    def drain(self) -> Samples:
        """What has arrived since the last call. It never blocks."""
        opening, nothing = self._started(), np.zeros(0, np.float32)
        if not opening.done():
            if time.monotonic() - self._started_at > portaudio.PATIENCE_S:
                raise SystemFault(portaudio.NO_ANSWER)
            return nothing
        buffer = opening.result()
        blocks = [buffer.blocks.popleft() for _ in range(len(buffer.blocks))]
        losses = buffer.losses
        self.lost_sound, self.losses = losses > self.losses, losses
        if not blocks:
            if not buffer.is_reading or time.monotonic() - buffer.last_block_at > STALL_S:
                raise SystemFault("The microphone has stopped. Check that it is plugged in, then try again.")
            return nothing
        arrived = np.concatenate(blocks)
        self._has_sounded = self._has_sounded or bool(arrived.any())
        if not self._has_sounded and time.monotonic() - buffer.opened_at > MUTE_S:
            raise SystemFault(
                "The microphone gives only silence. Check that it is not muted, "
                "and that the system's privacy settings let Sayso use it."
            )
        return buffer.converter.convert(arrived)

    def _started(self) -> Future[InputBuffer]:
        if (opening := self._opening) is None:
            raise SystemFault("The microphone is not open.")
        return opening
