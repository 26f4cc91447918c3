"""Filters and figures in words that a reader with no manual can follow."""

from collections.abc import Container, Sequence

from themegraph.collection.facets import Condition, folded
from themegraph.model.questions.narrowing import Narrowing

_SIGNS = {"=": "", "!=": "not ", "<": "below ", "<=": "at most ", ">": "above ", ">=": "at least "}


def as_choice(condition: Condition) -> str:
    """Say a condition without its key, as "north" or "at least 4"."""
    return _SIGNS[condition.sign] + condition.value.strip()


def in_words(conditions: Sequence[Condition]) -> str:
    """Say the conditions on one key, as "site: north or south". None give an empty text."""
    either = " or ".join(as_choice(own) for own in conditions if own.sign == "=")
    parts = filter(None, [either, *(as_choice(own) for own in conditions if own.sign != "=")])
    return f"{conditions[0].key}: {' and '.join(parts)}" if conditions else ""


def as_dates(ends: tuple[str | None, str | None]) -> str:
    """Say a range of dates, either end of which may be open."""
    since, until = ends
    if since and until:
        return f"in {since}" if since == until else f"{since} to {until}"
    return f"from {since}" if since else f"until {until}" if until else ""


def narrowing_in_words(narrowing: Narrowing, keys: Container[str]) -> str:
    """Say which documents a narrowing lets in, given the collection's folded keys."""
    by_key: dict[str, list[Condition]] = {}
    for condition in (Condition.of(text, keys) for text in narrowing.where):
        by_key.setdefault(folded(condition.key), []).append(condition)
    dates = as_dates((narrowing.since, narrowing.until))
    return "; ".join(filter(None, [*map(in_words, by_key.values()), dates and f"dated {dates}"]))
