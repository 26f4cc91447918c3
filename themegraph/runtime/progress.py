"""Progress bars, on a terminal or in a notebook."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def tracked(items: Iterable[T], doing: str, total: int | None = None) -> Iterator[T]:
    """Yield the items, with a bar on standard error if a person is watching and the job is slow."""
    if not (sys.stderr and sys.stderr.isatty()) and "ipykernel" not in sys.modules:
        yield from items
        return
    from tqdm import tqdm

    yield from tqdm(items, doing, total, leave=False, unit="", delay=0.3)
