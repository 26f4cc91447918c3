"""The limits on what comes with a text, which every listing and answer repeats.

They are checked when something is submitted, and not by the models, so that what was stored before
a limit existed still opens.
"""

import json
from collections.abc import Iterable

from pydantic import JsonValue

from themegraph.errors import InputError, LimitError
from themegraph.model.document import Document, Structure
from themegraph.model.submissions import Details, Upload

MAX_TITLE_CHARACTERS = 10_000
MAX_NAME_CHARACTERS = 1000  # of a speaker or a language, as of an id
MAX_WARNINGS = 1000
MAX_WARNING_CHARACTERS = 100_000  # of all a document's warnings together
MAX_OPTIONS_CHARACTERS = 2**20  # as JSON, which leaves room for 100,000 stop words
MAX_METADATA_DEPTH = 32  # Common JSON parsers stop at 64, and a reply adds levels of its own.
MAX_CUE_SECONDS = 10**10  # Unix times fit, which some recorders write.
SPARE_PARTS = 1000  # More blocks, pages or cues than characters can only be empty ones.


def check_limits(given: Document | Upload | Details) -> None:
    """Raise an InputError that names the field, if any is past its limit."""
    _check_size("title", len(given.title or ""), MAX_TITLE_CHARACTERS, "characters")
    if _depth(given.metadata) > MAX_METADATA_DEPTH:
        raise InputError(
            "invalid_document",
            f"The metadata is nested more than {MAX_METADATA_DEPTH} levels deep. Flatten it.",
        )
    if isinstance(given, Document | Upload):
        _check_size("language", len(given.language or ""), MAX_NAME_CHARACTERS, "characters")
        options = json.dumps(given.options, ensure_ascii=False)
        _check_size("options", len(options), MAX_OPTIONS_CHARACTERS, "characters")
    if isinstance(given, Document):
        _check_size("warnings", len(given.warnings), MAX_WARNINGS, "items")
        _check_size("warnings", sum(map(len, given.warnings)), MAX_WARNING_CHARACTERS, "characters")
        if given.structure:
            _check_structure(given.structure, len(given.text))


def _check_structure(structure: Structure, length: int) -> None:
    for name in ("blocks", "muted", "pages", "cues", "marks"):
        parts = getattr(structure, name) or ()
        _check_size(f"structure.{name}", len(parts), length + SPARE_PARTS, "items for this text")
    longest = max((len(block.speaker or "") for block in structure.blocks), default=0)
    _check_size("speaker", longest, MAX_NAME_CHARACTERS, "characters")
    if any(cue.end > MAX_CUE_SECONDS for cue in structure.cues):
        raise InputError(
            "invalid_document",
            f"A cue ends after {MAX_CUE_SECONDS:,} seconds. Give times in seconds from the start.",
        )


def _check_size(field: str, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise LimitError(
            "field_too_large", f"`{field}` is past the limit of {limit:,} {unit}. Shorten it."
        )


def _depth(value: JsonValue) -> int:
    """How many lists and objects lie inside one another."""
    depth, level = 0, [value]
    while containers := [item for item in level if isinstance(item, dict | list)]:
        depth, level = depth + 1, [inner for item in containers for inner in _members(item)]
    return depth


def _members(container: dict[str, JsonValue] | list[JsonValue]) -> Iterable[JsonValue]:
    return container.values() if isinstance(container, dict) else container
