"""How near a lock is, as the window, the kiosk and the command line all say it."""

import math

from sayso.text.phrases import counted


def tries_note(tries_left: int, locked_for_s: float) -> str:
    """For a speaker who has just been turned away."""
    if locked_for_s > 120:
        return f"Now locked for {math.ceil(locked_for_s / 60)} minutes."
    if locked_for_s > 0:
        return f"Now locked for {math.ceil(locked_for_s)} s."
    return f"{counted(tries_left, 'try', 'tries')} left before a lock."
