"""Counts and times as the window and the command line both write them."""

from datetime import datetime


def counted(count: int, one: str, many: str = "") -> str:
    """As in "1 take" and "1,200 takes"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def local_time(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S}"
