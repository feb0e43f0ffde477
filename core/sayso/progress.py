"""The callbacks through which long work says how far it has come."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, int, int], None]  # stage, steps done, steps in all
Steps: TypeAlias = Callable[[int, int], None]  # the same for work of one stage
