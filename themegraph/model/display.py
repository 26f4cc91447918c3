"""How a value asks to be shown in a notebook, without knowing who draws it."""

from collections.abc import Callable
from typing import Any

html_views: dict[str, Callable[[Any], str]] = {}
"""By the name of a value's class. The package's `__init__` fills it, with views from `report`."""
