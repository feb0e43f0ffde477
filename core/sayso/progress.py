"""The callbacks through which long work says how far it has come."""

from collections.abc import Callable

type Progress = Callable[[str, int, int], None]  # stage, steps done, steps in all
type Steps = Callable[[int, int], None]  # the same for work of one stage
