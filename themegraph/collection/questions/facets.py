"""The metadata keys of a collection, with their commonest values and their ranges."""

import heapq

import numpy as np

from themegraph.collection.facets import BLANKS, FacetIndex
from themegraph.collection.selection import Selection
from themegraph.model.document import iso_date
from themegraph.model.paging import ranked_page
from themegraph.model.questions.facets import Facet, Facets, FacetValue
from themegraph.model.questions.narrowing import Listing

VALUES_A_KEY = 20


def facets(selection: Selection, listing: Listing) -> Facets:
    """List what the chosen documents can be narrowed by."""
    catalog, chosen = selection.catalog, set(np.flatnonzero(selection.chosen).tolist())
    found = [_facet(index, chosen) for index in catalog.facets.values()]
    ranked = sorted((f for f in found if f.documents), key=lambda f: (-f.documents, f.key))
    items, cursor = ranked_page(ranked, listing)
    dates = [date for number in chosen if (date := catalog.entries[number].date)]
    return Facets(
        items=list(items),
        next=cursor,
        documents=len(chosen),
        undated=len(chosen) - len(dates),
        first_date=min(dates, default=None),
        last_date=max(dates, default=None),
    )


def _facet(index: FacetIndex, chosen: set[int]) -> Facet:
    holders = [(group, chosen.intersection(group.documents)) for group in index.groups.values()]
    groups = [(group, group.value, len(own)) for group, own in holders if own]
    commonest = heapq.nsmallest(VALUES_A_KEY, groups, key=lambda row: (-row[2], row[1]))
    filled = [(group.number, value) for group, value, _ in groups if value not in BLANKS]
    numbers = [float(number) for number, _ in filled if number is not None]
    ordered: list[float] | list[str] = numbers
    if 2 * len(numbers) <= len(filled):
        values = [value for _, value in filled]
        ordered = values if all(map(_is_date, values)) else []
    return Facet(
        key=index.key,
        documents=len(set().union(*(own for _, own in holders))),
        distinct=len(groups),
        values=[FacetValue(value=value, documents=documents) for _, value, documents in commonest],
        min=min(ordered, default=None),
        max=max(ordered, default=None),
    )


def _is_date(value: str) -> bool:
    try:
        return bool(iso_date(value))
    except ValueError:
        return False
