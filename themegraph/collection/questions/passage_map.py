"""The map of a collection's passages, and the passages in a region of it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools, Ints, place_in_group
from themegraph.collection.citations import cite
from themegraph.collection.facets import FacetIndex, find_facet
from themegraph.collection.selection import Contents, Selection
from themegraph.collection.steering.view import GONE, TopicView
from themegraph.collection.topics.flattening import flattened
from themegraph.collection.topics.material import Material, PassageTable
from themegraph.collection.topics.matrices import NO_TOPIC, renumbered
from themegraph.collection.topics.space import Points, Scope, Space
from themegraph.model.paging import ranked_page
from themegraph.model.questions.passage_map import (
    MAP_SIDE,
    MapColouring,
    MappedPassage,
    MappedPassages,
    MapPoint,
    MapRegion,
    PassageMap,
)

MOST_POINTS = 3000  # more would cover each other, and take long to place
KEPT_MAPS = 64  # each is about 70 kB


class _Shown(NamedTuple):
    passage: Ints
    """By point: its number in the TopicSet."""
    place: Ints
    """By point: its x and y."""
    among: int
    """How many passages the points stand for."""


def passage_map(selection: Selection, view: TopicView, question: MapColouring) -> PassageMap:
    """Place the chosen documents' passages, or an even sample of them."""
    found, placed, catalog = view.found, view.levels[question.level], selection.catalog
    facet = find_facet(catalog.facets, question.key) if question.key else None
    passage, place, among = _shown(selection, view, question.level)
    document = placed.document[passage]
    groups = _groups(facet, document) if facet else [None] * len(passage)
    columns = (place, placed.topic[passage], document, found.start[passage], found.end[passage])
    points = [
        MapPoint(
            x=x,
            y=y,
            topic=None if topic == NO_TOPIC else topic,
            document_id=catalog.ids[number],
            start=start,
            end=end,
            group=group,
        )
        for (x, y, topic, number, start, end), group in zip(
            np.column_stack(columns).tolist(), groups, strict=True
        )
    ]
    return PassageMap(points=points, passages=among)


def region_passages(selection: Selection, view: TopicView, region: MapRegion) -> MappedPassages:
    """List the passages that the map shows in a rectangle."""
    found, placed = view.found, view.levels[region.level]
    passage, place, _ = _shown(selection, view, region.level)
    corners = np.sort([[region.left, region.top], [region.right, region.bottom]], axis=0)
    inside = np.flatnonzero(((corners[0] <= place) & (place <= corners[1])).all(axis=1))
    distance = np.linalg.norm(place[inside] - corners.mean(axis=0), axis=1)
    points, cursor = ranked_page(inside[distance.argsort(kind="stable")].tolist(), region)
    documents = selection.read(placed.document[passage[points]].tolist())
    items = []
    for at, (x, y) in zip(passage[points].tolist(), place[points].tolist(), strict=True):
        if document := documents.get(placed.document.item(at)):
            own = view.topics.get(placed.topic.item(at))
            citation = cite(document, (found.start.item(at), found.end.item(at)))
            named = {"topic": own and own.id, "topic_label": own and own.label}
            items.append(MappedPassage(**vars(citation), x=x, y=y, **named))
    return MappedPassages(items=items, next=cursor, total=len(inside))


def points_of(material: Material, passages: Ints, scope: Scope) -> tuple[Points, Ints]:
    """Return some passages as the topics see them, less what their neighbours in the text lend.

    The points come in the material's order, and beside them is the row of each passage.
    """
    place = material.given.argsort()[passages]
    rows = np.sort(place)
    vectors = None if material.vectors is None else material.vectors[rows]
    plain = Space.of(renumbered(material.document[rows]), material.stems[rows], vectors)
    space = plain.across_documents() if scope == "across" else plain.within_documents()
    return space.alone(np.arange(len(rows))).balanced(space.word_weight), rows.searchsorted(place)


def _shown(selection: Selection, view: TopicView, level: int) -> _Shown:
    """While all the passages fit on the map, narrowing moves none of them."""
    found, placed = view.found, view.levels[level]
    hidden = (placed.topic == NO_TOPIC) & (found.finest != NO_TOPIC)
    chosen, present = placed.among(selection.chosen), placed.document != GONE
    sample = _even_sample(view, present if present.sum() <= MOST_POINTS else chosen)
    place = _places(selection.contents, view, sample)
    shown = (chosen & ~hidden)[sample]
    return _Shown(sample[shown], place[shown], int(np.count_nonzero(chosen & ~hidden)))


def _even_sample(view: TopicView, wanted: Bools) -> Ints:
    """Every nth passage by topic and then by a hash of the text, so topics keep their shares."""
    found, passages = view.found, np.flatnonzero(wanted)
    if len(passages) <= MOST_POINTS:
        return passages
    order = np.lexsort((found.fingerprint[passages], found.finest[passages]))
    picks = (np.arange(MOST_POINTS) + 0.5) * len(passages) / MOST_POINTS
    return np.sort(passages[order[picks.astype(np.intp)]])


@lru_cache(maxsize=KEPT_MAPS)
def _kept_places(_basis: str, _texts: bytes) -> list[Ints]:
    """Room for the places of one sample of one set of topics. It holds on to no collection."""
    return []


def _places(contents: Contents, view: TopicView, sample: Ints) -> Ints:
    if kept := _kept_places(view.found.basis, view.found.fingerprint[sample].tobytes()):
        return kept[0]
    if len(sample) < 2:
        return np.full((len(sample), 2), MAP_SIDE // 2)
    index, document = contents.passages, view.levels[0].document[sample]
    own = index.first[document] + place_in_group(view.found.document)[sample]
    vectors = index.vectors if index.vectors.size else None
    table = PassageTable(index.document, index.records["start"], vectors)
    passages = np.minimum(own, index.first[document + 1] - 1)
    points, row = points_of(Material.of(contents.terms, table), passages, view.found.scope)
    place: Ints = (flattened(points)[row] * MAP_SIDE).round().astype(np.intp)
    if index.ready[document].all():  # or their vectors are being made anew
        kept.append(place)
    return place


def _groups(facet: FacetIndex, documents: Ints) -> list[str | None]:
    sizes = facet.members.sum(axis=1) * facet.filled
    held = (facet.members[:, documents] * sizes[:, None]).tocsc()
    best, valued = held.argmax(axis=0).tolist(), (held.sum(axis=0) > 0).tolist()
    return [facet.values[at] if has else None for at, has in zip(best, valued, strict=True)]
