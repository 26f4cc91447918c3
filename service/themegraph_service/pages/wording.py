"""Errors as a page words them: with its own fields, and with advice that a browser can follow."""

from themegraph.errors import Option, ThemegraphError, spelled

FIELD_LABELS = {
    "since": "From",
    "until": "Until",
    "where": "Filter",
    "mean": "Mean of",
    "language": "Language",
}
"""What the pages call each field that a message may name."""

_INSTEAD = {
    "collection_not_found": "There is no collection of this name. It may have been deleted.",
    "document_not_found": "There is no document here. It was deleted, or is still being analysed.",
    "invalid_cursor": "This address is cut short or out of date. Start again from the first page.",
}
"""By an error's code: the API's own advice is for programs."""


def worded(error: ThemegraphError) -> str:
    """Return an error's message for a person who is looking at a page."""
    return _INSTEAD.get(error.code) or spelled(error.parts, _as_label)


def _as_label(option: Option) -> str:
    label = FIELD_LABELS.get(option.name, option.name.replace("_", " ").capitalize())
    return f"“{label}: {option.value}”" if option.value else f"“{label}”"
