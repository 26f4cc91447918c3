"""Which documents are on a page of the list: those of a name, in the order that was asked for."""

import re
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools, Ints
from themegraph.collection.catalog import Catalog
from themegraph.collection.facets import find_facet
from themegraph.collection.selection import Selection
from themegraph.model.paging import keyed_page, place_of, ranked_page
from themegraph.model.questions.documents import BY_METADATA, DocumentListing

MISSING = -1  # the rank of a document that lacks what is sorted by
KEPT_ORDERS = 4  # Each keeps its catalog alive, which may be of an earlier revision.

_DIGITS = re.compile(r"([0-9]+)")


class ListedIds(NamedTuple):
    """The ids on one page, the cursor of the next, and how many there are on all of them."""

    ids: list[str]
    next: str | None
    total: int


def listed_ids(selection: Selection, listing: DocumentListing) -> ListedIds:
    """Find a page. By id, its cursor names a document, so deleting on the way skips none."""
    catalog, chosen = selection.catalog, selection.chosen
    if name := (listing.name or "").strip().casefold():
        chosen = chosen & _named(catalog, name)
    total = int(np.count_nonzero(chosen))
    if listing.by_id:
        first = bisect_right(catalog.ids, place_of(listing.cursor, ""))
        numbers = first + np.flatnonzero(chosen[first:])[: listing.limit + 1]
        return ListedIds(*keyed_page([catalog.ids[n] for n in numbers], listing.limit, str), total)
    order = _order(catalog, listing.sort, listing.descending)
    page, cursor = ranked_page(order[chosen[order]].tolist(), listing)
    return ListedIds([catalog.ids[number] for number in page], cursor, total)


def _named(catalog: Catalog, name: str) -> Bools:
    return np.strings.find(_searchable_names(catalog), name) >= 0


@lru_cache(maxsize=1)
def _searchable_names(catalog: Catalog) -> np.ndarray:
    names = [f"{entry.id}\n{entry.title or ''}".casefold() for entry in catalog.entries]
    return np.array(names, np.dtypes.StringDType())


@lru_cache(maxsize=KEPT_ORDERS)
def _order(catalog: Catalog, sort: str, descending: bool) -> Ints:
    """The documents' numbers. Those that tie stand by name."""
    if sort == "name" and not descending:
        return _in_natural_order([entry.title or entry.id for entry in catalog.entries])
    by_name = _order(catalog, "name", False)
    if sort == "name":
        return by_name[::-1]
    rank = _ranks(catalog, sort)[by_name]
    return by_name[np.lexsort((-rank if descending else rank, rank == MISSING))]


def _ranks(catalog: Catalog, sort: str) -> Ints:
    """By document: a number from 0 that orders it, or MISSING."""
    if sort == "id":
        return np.arange(len(catalog))
    if sort == "words":
        return catalog.words
    if sort == "date":
        days = catalog.days
        return np.where(days.dated, days.first - days.first.min(initial=0), MISSING)
    facet = find_facet(catalog.facets, sort.removeprefix(BY_METADATA))
    words = np.argsort(_in_natural_order(facet.values))
    groups = np.lexsort((words, facet.numbers))  # NaN comes last, so numbers come before words
    by_rank = facet.members[groups[facet.filled[groups]]].tocoo()
    ranks = np.full(len(catalog), MISSING)
    np.maximum.at(ranks, by_rank.col, by_rank.row)
    return ranks


def _in_natural_order(names: list[str]) -> Ints:
    keys = [_natural(name) for name in names]
    return np.array(sorted(range(len(keys)), key=keys.__getitem__), np.intp)


def _natural(name: str) -> str:
    """A key that puts "Row 2" before "row 10": each number is led by its length."""
    return _DIGITS.sub(lambda digits: f"{len(digits[0]):04}{digits[0]}", name.casefold())
