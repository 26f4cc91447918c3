"""A map of a collection's passages, on which near means alike."""

from typing import Annotated

from pydantic import Field

from themegraph.model.http import Page, Reply
from themegraph.model.questions.citations import Citation
from themegraph.model.questions.narrowing import Listing, Narrowing, Words
from themegraph.model.questions.topics import AtLevel

MAP_SIDE = 1000
Coordinate = Annotated[int, Field(ge=0, le=MAP_SIDE)]


class MapColouring(AtLevel, Narrowing):
    """What to tell of each passage on the map."""

    key: Words | None = None
    """A metadata key, whose value each point is to have as its `group`."""


class MapPoint(Reply):
    """One passage's place. Only nearness has a meaning, and the axes have none."""

    x: Coordinate
    y: Coordinate
    topic: int | None
    document_id: str
    start: int
    end: int
    group: str | None = None
    """Its document's value of the key. Of a list's values, it is the commonest."""


class PassageMap(Reply):
    """The passages of the documents that count, less those of hidden topics."""

    points: list[MapPoint]
    passages: int
    """How many there are. If there are fewer points, those are an even sample."""
    stale: bool = False
    """Whether the collection has changed since the topics were found."""


class MapRegion(AtLevel, Listing):
    """A rectangle of the map, with its edges."""

    left: Coordinate = 0
    top: Coordinate = 0
    right: Coordinate = MAP_SIDE
    bottom: Coordinate = MAP_SIDE


class MappedPassage(Citation):
    """A passage of the map, whole."""

    x: Coordinate
    y: Coordinate
    topic: int | None
    topic_label: str | None


class MappedPassages(Page[MappedPassage]):
    """The passages in a region, from its middle outwards."""

    total: int
