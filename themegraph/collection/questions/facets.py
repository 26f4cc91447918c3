"""The metadata keys of a collection, with their commonest values and their ranges."""

import numpy as np

from themegraph.arrays import Bools
from themegraph.collection.catalog import Catalog
from themegraph.collection.facets import FacetIndex
from themegraph.collection.periods import calendar_periods
from themegraph.collection.selection import Selection
from themegraph.model.paging import ranked_page
from themegraph.model.questions.facets import Facet, FacetListing, Facets, FacetValue


def facets(selection: Selection, listing: FacetListing) -> Facets:
    """List what the chosen documents can be narrowed by."""
    catalog, chosen = selection.catalog, selection.chosen
    found = [_facet(index, chosen, listing.values) for index in catalog.facets.values()]
    ranked = sorted((f for f in found if f.documents), key=lambda f: (-f.documents, f.key))
    items, cursor = ranked_page(ranked, listing)
    days = catalog.days.among(chosen)
    periods = calendar_periods(days)
    sizes = periods.totals(np.flatnonzero(chosen)).tolist()
    dates = _outer_dates(catalog, days.dated)
    return Facets(
        items=list(items),
        next=cursor,
        documents=selection.size,
        undated=selection.size - np.count_nonzero(days.dated),
        first_date=min(dates, default=None),
        last_date=max(dates, default=None),
        periods=[
            FacetValue(value=name, documents=size)
            for name, size in zip(periods.names, sizes, strict=True)
            if size
        ],
    )


def _outer_dates(catalog: Catalog, dated: Bools) -> list[str]:
    """The dates that open first and last. Of those that open together, a year precedes a day."""
    documents, days = np.flatnonzero(dated), catalog.days
    if not len(documents):
        return []
    order = (days.first[documents] << 16) - (days.last - days.first)[documents]
    return [catalog.entries[at].date or "" for at in documents[[order.argmin(), order.argmax()]]]


def _facet(index: FacetIndex, chosen: Bools, most: int) -> Facet:
    sizes = index.members @ chosen  # by group
    filled = np.flatnonzero(sizes * index.filled)
    numbers = index.numbers[filled][np.isfinite(index.numbers[filled])]
    ends: list[float] | list[str] = []
    if 2 * len(numbers) > len(filled):
        ends = [float(numbers.min()), float(numbers.max())]
    elif len(filled) and index.dates[filled].all():
        rank = index.rank[filled]
        ends = [index.values[at] for at in filled[[rank.argmin(), rank.argmax()]]]
    return Facet(
        key=index.key,
        documents=np.count_nonzero(index.members.sum(axis=0)[chosen]),
        distinct=np.count_nonzero(sizes),
        values=[
            FacetValue(value=index.values[at], documents=sizes.item(at))
            for at in index.commonest(sizes, most)
        ],
        min=min(ends, default=None),
        max=max(ends, default=None),
    )
