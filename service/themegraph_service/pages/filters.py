"""The filters that narrow a page, offered from the collection's own keys, values and dates."""

from collections.abc import Sequence
from typing import NamedTuple

from flask import redirect, request
from flask.typing import ResponseReturnValue

from themegraph.collection.facets import BLANKS, Condition, as_number, folded
from themegraph.errors import InputError
from themegraph.model.questions.facets import Facet, FacetListing, Facets, FacetValue
from themegraph.model.questions.narrowing import Narrowing
from themegraph.report.wording import as_choice, as_dates, in_words
from themegraph_service.api.questions import list_facets
from themegraph_service.operations import validated
from themegraph_service.pages.asking import ask
from themegraph_service.pages.rendering import given, here, pages, templates

MOST_KEYS, MOST_VALUES = 60, 100  # more would make every page heavy; a rarer value can be typed
LONGEST_VALUE = 200  # characters; what is longer is prose, and no group
LONGEST_SCALE = 12  # numbers; a key with more gets a range, and no list
TYPED = ("=", ">=", "<=")
"""A field that takes a typed value is named by the parameter, one of these, and a key."""


class FilterChoice(NamedTuple):
    """One box to tick."""

    condition: Condition
    documents: int | None
    """How many it lets in beside the other keys' filters. None for one that was typed."""
    chosen: bool


class KeyFilter(NamedTuple):
    """The filter on one metadata key."""

    key: str
    choices: list[FilterChoice]
    span: tuple[object, object] | None = None
    """The least and the greatest value, if a range is to be asked for."""
    unlisted: int = 0
    """How many values have no box."""

    @property
    def chosen(self) -> list[Condition]:
        """The conditions that now hold on the key."""
        return [choice.condition for choice in self.choices if choice.chosen]


class Filters(NamedTuple):
    """All that a page can be narrowed by."""

    documents: int
    """How many the filters now let in."""
    total: int
    periods: list[FacetValue]
    keys: list[KeyFilter]


def filters(prefix: str = "") -> Filters:
    """Offer the filters of this request's collection, whose parameters start with `prefix`.

    A key's values are counted under all the filters but its own, so more of them can be added.
    """
    everything = _facets(Narrowing())
    keys = {folded(facet.key): facet for facet in everything.items}
    dates = {end: sent[-1] for end in ("since", "until") if (sent := given(prefix + end))}
    try:
        asked = validated(Narrowing, {**dates, "where": given(f"{prefix}where")}, "parameter")
    except InputError:  # The page says why, and offers to clear it.
        asked = Narrowing()
    conditions = [Condition.of(text, keys) for text in asked.where]

    def counted(**changes: object) -> Facets:
        narrowing = asked.model_copy(update=changes)
        try:
            return _facets(narrowing) if narrowing.narrows else everything
        except InputError:  # an unknown key, which is listed so that it can be taken off
            return everything

    now, offered = counted(), []
    for name in dict.fromkeys([*keys, *(folded(own.key) for own in conditions)]):
        own = [condition for condition in conditions if folded(condition.key) == name]
        found = counted(where=[str(one) for one in conditions if one not in own]) if own else now
        facet = next((one for one in found.items if folded(one.key) == name), None)
        if facet and (
            own or keys.get(name, facet).distinct > 1 or facet.documents < found.documents
        ):
            offered.append(_key_filter(facet, own))
        elif own:
            offered.append(KeyFilter(own[0].key, [FilterChoice(one, None, True) for one in own]))
    periods = (counted(since=None, until=None) if dates else now).periods
    return Filters(now.documents, everything.documents, periods, offered)


@pages.before_request
def write_typed_conditions() -> ResponseReturnValue | None:
    """Send a form's typed values on as `where` conditions, so that no page need know of them."""
    changes: dict[str, list[str]] = {}
    for field in request.args if request.endpoint and request.method == "GET" else ():
        name, sign, key = [*field.split(" ", 2), "", ""][:3]
        if name.endswith("where") and sign in TYPED:
            typed = [str(Condition(key, sign, value.strip())) for value in given(field)]
            changes |= {field: [], name: [*changes.get(name, given(name)), *typed]}
    return redirect(here(**changes), 303) if changes else None


def _facets(narrowing: Narrowing) -> Facets:
    listing = FacetListing(**vars(narrowing), limit=MOST_KEYS, values=MOST_VALUES)
    return ask(list_facets, (request.view_args or {})["collection"], listing)


def _key_filter(facet: Facet, chosen: Sequence[Condition]) -> KeyFilter:
    ranged = facet.min is not None and facet.distinct > LONGEST_SCALE
    values = [
        own
        for own in ([] if ranged else facet.values)
        if own.value not in BLANKS and len(own.value) <= LONGEST_VALUE
        if own.documents > 1 or facet.distinct <= MOST_VALUES
    ]
    if facet.min is not None:
        values.sort(key=lambda own: (as_number(own.value) or 0, own.value))
    ticked = {folded(own.value): own for own in chosen if own.sign == "="}
    listed = [
        FilterChoice(
            Condition(facet.key, "=", own.value), own.documents, folded(own.value) in ticked
        )
        for own in values
    ]
    covered = [ticked.get(folded(own.value)) for own in values]
    typed = [FilterChoice(own, None, True) for own in chosen if own not in covered]
    span = (facet.min, facet.max) if ranged else None
    unlisted = facet.distinct - len(values) if facet.distinct > MOST_VALUES else 0
    return KeyFilter(facet.key, typed + listed, span, unlisted)


templates.globals["filters"] = filters
templates.filters = templates.filters | {f.__name__: f for f in (as_choice, as_dates, in_words)}
