"""Times as transcripts write them: "1:25", "[00:01:10]" and "0:0:8.0 --> 0:0:15.51"."""

import re

_CLOCK = r"(?:\d{1,2}:\d{1,2}:\d{1,2}|\d{1,3}:\d\d)(?:[.,]\d{1,3})?"
_TIMES = rf"{_CLOCK}(?: ?(?:-->|[-–]) ?{_CLOCK})?"
BRACKETED_STAMP = rf"(?:\[{_TIMES}\]|\({_TIMES}\))"
STAMP = rf"(?:{BRACKETED_STAMP}|{_TIMES})"
INLINE_STAMP = re.compile(rf"\[{_TIMES}\]|\(\d\d:\d\d:\d\d\)|#\d\d:\d\d:\d\d-\d#")
"""The forms that are plainly a timestamp even in the middle of a sentence."""

_ANY_CLOCK = re.compile(_CLOCK)


def seconds_in(label: str) -> list[float]:
    """Return each time in a label, in seconds. Two numbers are minutes and seconds."""
    return [_seconds(clock) for clock in _ANY_CLOCK.findall(label)]


def _seconds(clock: str) -> float:
    parts = reversed(clock.replace(",", ".").split(":"))
    return round(sum(float(part) * 60.0**place for place, part in enumerate(parts)), 3)
