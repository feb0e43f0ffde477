"""Lengths and dates as the window writes them. Dates are in local time."""

from datetime import datetime


def clock(time_s: float, decimals: int) -> str:
    """As in "4.25 s", "12:04.25" or "1:12:04.25"."""
    minutes, seconds = divmod(round(max(time_s, 0.0), decimals), 60)
    if not minutes:
        return f"{seconds:.{decimals}f} s"
    hours, minutes = divmod(int(minutes), 60)
    padded = f"{seconds:0{decimals + 3 if decimals else 2}.{decimals}f}"
    return f"{hours}:{minutes:02}:{padded}" if hours else f"{minutes}:{padded}"


def day(at: datetime) -> str:
    return f"{at.astimezone():%Y-%m-%d}"


def time_of_day(at: datetime) -> str:
    return f"{at.astimezone():%H:%M:%S}"


def day_or_time(at: datetime) -> str:
    """The time if it was today, and otherwise the day."""
    return f"{at.astimezone():today %H:%M}" if day(at) == day(datetime.now()) else day(at)
