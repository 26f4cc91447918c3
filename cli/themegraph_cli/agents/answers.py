"""The API's answers, made short enough for a model to read."""

import json
from collections.abc import Set
from typing import Any

from pydantic import JsonValue

from themegraph.errors import LimitError

MAX_ANSWER_CHARACTERS = 20_000  # about 6,000 tokens
MAX_QUOTE_CHARACTERS = 1500
DIGITS = 3  # significant ones, in a score or a share
FOR_PAGES = frozenset(["matches", "browser_url"])
"""Fields that serve only to highlight and to link."""


def short_answer(answer: JsonValue, without: Set[str]) -> str:
    """Write an answer as compact JSON without these fields, or refuse one that is still long."""
    text = json.dumps(
        _pruned(answer, without | FOR_PAGES), ensure_ascii=False, separators=(",", ":")
    )
    if len(text) > MAX_ANSWER_CHARACTERS:
        raise LimitError(
            "answer_too_long",
            f"The answer has {len(text):,} characters, and the most is {MAX_ANSWER_CHARACTERS:,}. "
            "Ask for less: a smaller limit, fewer words or characters, or a longer interval.",
        )
    return text


def with_one_quote_each(topics: dict[str, Any]) -> dict[str, Any]:
    """Keep only the most typical passage of each topic."""
    items = [topic | {"passages": topic["passages"][:1]} for topic in topics["items"]]
    return topics | {"items": items}


def by_period(trends: dict[str, Any]) -> dict[str, Any]:
    """Lay trends out with a row for each period. A model cannot line up long lists by counting."""
    columns = {"period": trends["periods"], "all documents": trends["documents"]}
    for series in trends["series"]:
        is_term = series["topic"] is None
        name = series["name"] if is_term else f"{series['name']} (topic {series['topic']})"
        for measure in ("documents", "mentions_per_10k_words" if is_term else "text_share"):
            columns[f"{name}: {measure}"] = series[measure]
    return {
        "columns": list(columns),
        "rows": [list(row) for row in zip(*columns.values(), strict=True) if row[1]],
        "passages": [series["passage"] for series in trends["series"] if series["passage"]],
        **{name: trends[name] for name in ("interval", "undated", "warnings")},
    }


def _pruned(value: JsonValue, without: Set[str], depth: int = 0) -> JsonValue:
    """Empty fields are left out, but for the answer's own, so that finding nothing shows."""
    match value:
        case dict():
            return {
                name: _as_given(inner) if name == "metadata" else _pruned(inner, without, depth + 1)
                for name, inner in value.items()
                if name not in without
                and inner is not None
                and (inner not in ([], {}) or not depth)
            }
        case list():
            return [_pruned(item, without, depth) for item in value]
        case float() if abs(value) < 1:
            return float(f"{value:.{DIGITS}g}")
        case float():
            return round(value, DIGITS)
    return _cut(value) if depth > 1 else value


def _as_given(metadata: Any) -> JsonValue:
    """A user's own numbers are not rounded, and no key is dropped."""
    return {key: _cut(value) for key, value in metadata.items()}


def _cut(value: JsonValue) -> JsonValue:
    is_long = isinstance(value, str) and len(value) > MAX_QUOTE_CHARACTERS
    return f"{value:.{MAX_QUOTE_CHARACTERS}}…" if is_long else value
