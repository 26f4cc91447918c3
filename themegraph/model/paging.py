"""Cursors: where the next page starts, in a form that is safe in a URL."""

import base64
import json
from collections.abc import Callable, Sequence
from typing import TypeVar

from themegraph.errors import InputError
from themegraph.model.http import Paging

T = TypeVar("T")
Place = TypeVar("Place", int, str)


def place_of(cursor: str | None, start: Place) -> Place:
    """What the cursor holds, or `start` without one."""
    if not cursor:
        return start
    try:
        place = json.loads(base64.urlsafe_b64decode(cursor + "==").decode())
        json.dumps(place, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        place = None
    if type(place) is not type(start) or (isinstance(place, int) and not 0 <= place < 2**62):
        raise InputError("invalid_cursor", "Bad cursor. Send back the `next` of the page before.")
    return place


def cursor_at(place: int | str) -> str:
    """Return the cursor of a page that starts at this place."""
    encoded = json.dumps(place, ensure_ascii=False).encode()
    return base64.urlsafe_b64encode(encoded).decode().rstrip("=")


def keyed_page(
    items: list[T], limit: int, key: Callable[[T], int | str]
) -> tuple[list[T], str | None]:
    """A page and its cursor, from a query that was asked for one item more than the limit."""
    return items[:limit], cursor_at(key(items[limit - 1])) if len(items) > limit else None


def ranked_page(items: Sequence[T], paging: Paging) -> tuple[Sequence[T], str | None]:
    """A page of a ranking, and its cursor."""
    start = place_of(paging.cursor, 0)
    end = start + paging.limit
    return items[start:end], cursor_at(end) if end < len(items) else None
