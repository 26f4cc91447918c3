"""Where a reader finds a stretch of the text in its source: the page, the time, the speaker."""

from bisect import bisect_right
from datetime import timedelta
from operator import attrgetter
from typing import TypedDict

from themegraph.model.analysis import Passage
from themegraph.model.document import Structure
from themegraph.model.limits import MAX_CUE_SECONDS


class Location(TypedDict):
    """The fields of a Passage."""

    start: int
    end: int
    page: int | None
    start_time: float | None
    end_time: float | None


def location_of(structure: Structure, start: int, end: int) -> Location:
    """Return a stretch's offsets, with its page or its times if the source has them."""
    page = max(bisect_right(structure.pages, start), 1) if structure.pages else None
    start_time = end_time = None
    if cues := structure.cues:
        first, last = (
            cues[max(bisect_right(cues, offset, key=attrgetter("offset")) - 1, 0)]
            for offset in (start, end - 1)
        )
        start_time, end_time = first.start, last.end
    return Location(start=start, end=end, page=page, start_time=start_time, end_time=end_time)


def speaker_at(structure: Structure, offset: int) -> str | None:
    """Return who is speaking at an offset, if the text is a transcript."""
    block = bisect_right(structure.blocks, offset, key=attrgetter("start")) - 1
    return structure.blocks[block].speaker if block >= 0 else None


def place_name(passage: Passage) -> str:
    """Its page or its time, as a reader would cite it, or nothing if the source has neither."""
    if passage.start_time is not None and passage.start_time <= MAX_CUE_SECONDS:
        return str(timedelta(seconds=int(passage.start_time))).removeprefix("0:")
    return f"p. {passage.page}" if passage.page else ""
