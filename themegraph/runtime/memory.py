"""Keeping a long-lived process as small as what it holds."""

import ctypes
import sys


def give_back_memory() -> None:
    """Return freed memory to the system. glibc keeps it unless it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
