"""Users' text, made safe for a terminal."""

import re

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line, without the control characters that could move the cursor or reorder it."""
    return _CONTROLS.sub("\ufffd", " ".join(text.split()))
