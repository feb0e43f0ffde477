"""Exit statuses."""

from enum import IntEnum


class Status(IntEnum):
    OK = 0  # accepted, or done
    REJECTED = 1  # or unknown
    BAD_INPUT = 2
    NOT_JUDGED = 3
    LOCKED_OUT = 4
    FAULT = 5


FOR_OUTCOME = {"accept": Status.OK, "reject": Status.REJECTED, "retry": Status.NOT_JUDGED}
