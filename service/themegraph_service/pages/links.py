"""The addresses that lead from a number to just the passages that it counts."""

from typing import Any

from flask import request

from themegraph.collection.facets import Condition, folded
from themegraph.collection.periods import day_after, day_before, part_of_period
from themegraph.model.questions.compare import Contrast
from themegraph.model.questions.narrowing import Narrowing
from themegraph.model.questions.trends import Series
from themegraph_service.api.questions import selected
from themegraph_service.pages.asking import question
from themegraph_service.pages.rendering import given, templates, within


def dates_of(period: str) -> dict[str, Any]:
    """Return the `since` and `until` that narrow this page further, to one period of a trend."""
    now = ([None, *given(end)][-1] for end in ("since", "until"))
    return dict(zip(("since", "until"), part_of_period(period, *now), strict=True))


def series_url(series: Series, period: str | None = None) -> str:
    """Return the address of a term's or a topic's passages, in one period or in all."""
    dates = dates_of(period) if period else {}
    if series.topic is None:
        return within("term", term=series.name, **dates)
    return within("topic", topic_id=series.topic, **dates)


def ticked(key: str) -> dict[str, str]:
    """Return this page's `=` conditions on a key, each with its value as `folded` spells it."""
    conditions = {text: Condition.of(text, [folded(key)]) for text in question(Narrowing).where}
    return {
        text: folded(own.value)
        for text, own in conditions.items()
        if (folded(own.key), own.sign) == (folded(key), "=")
    }


def only_group(key: str, value: str) -> list[str]:
    """Return the `where` that narrows this page further, to one value of a key."""
    alternatives = ticked(key)
    others = [text for text in given("where") if text not in alternatives]
    return [*others, str(Condition(key, "=", value))]


def other_group(documents: int) -> dict[str, Any] | None:
    """Return the narrowing of a comparison's other group, given how many documents that has.

    No narrowing says "all the rest". The opposite of the first group's does, if it finds as many.
    """
    asked, collection = question(Contrast), (request.view_args or {})["collection"]
    if asked.other.narrows:
        return vars(asked.other)
    keys = selected(collection, Narrowing()).indexed.catalog.facets
    conditions = [Condition.of(text, keys) for text in asked.where]
    opposites = [Narrowing(where=[str(own.opposite) for own in conditions])] if conditions else []
    if asked.since:
        opposites.append(Narrowing(until=day_before(asked.since)))
    if asked.until:
        opposites.append(Narrowing(since=day_after(asked.until)))
    fitting = (own for own in opposites if selected(collection, own).size == documents)
    return next(map(vars, fitting), None)


_GLOBALS = (dates_of, day_before, only_group, other_group, series_url)
templates.globals.update({function.__name__: function for function in _GLOBALS})
