"""When an operator who has walked away is signed out."""

import time

IDLE_LIMIT_S = 300.0


class IdleClock:
    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._monotonic_s, self._wall_s = time.monotonic(), time.time()

    @property
    def expired(self) -> bool:
        """Both clocks count: one stands still in a sleeping laptop, and the other can be set back."""
        return max(time.monotonic() - self._monotonic_s, time.time() - self._wall_s) >= IDLE_LIMIT_S
