"""JSON objects as Documents, for JSON files and for the API alike."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import TextIO

from pydantic import ValidationError

from themegraph.errors import InputError, Option, explain
from themegraph.model.document import MAX_FILE_BYTES, Document
from themegraph.reading.dates import date_of
from themegraph.reading.refusals import check_size

Record = tuple[int, Mapping[str, object] | InputError]
"""A row's line, or its place in an array, and its fields or what is wrong with them."""

_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)
"""NaN, which pandas writes for a blank, counts as null."""
_OPENS_AN_OBJECT = re.compile(r"\s*\{")


def document_of(record: Mapping[str, object]) -> Document:
    """Return the document in a record. Fields that a Document does not have are ignored."""
    if "text" not in record:
        raise missing_text_field(record, "text")
    fields = {name: record.get(name) for name in Document.model_fields}
    text, number, date = fields["text"], fields["id"], fields["date"]
    if is_blank(text):
        raise InputError("empty_text", "'text' is empty: there is nothing to analyse.")
    if isinstance(number, int | float) and not isinstance(number, bool):
        fields["id"] = str(number).removesuffix(".0")
    if isinstance(date, str):
        fields["date"] = date_of(date)
    try:
        return Document.model_validate(
            {name: value for name, value in fields.items() if value not in (None, "")}
        )
    except ValidationError as error:
        raise InputError("invalid_document", f"Bad document. {explain(error)}.") from None


def is_blank(value: object) -> bool:
    """Say whether a field is null, or holds nothing but spaces."""
    return value is None or (isinstance(value, str) and (not value or value.isspace()))


def missing_text_field(record: Mapping[str, object], name: str) -> InputError:
    """Make the error for a record that lacks the field of its text."""
    fields = ", ".join(map(repr, list(record)[:20])) or "none"
    message = f"There is no field {name!r}. The fields are: {fields}. Rename one, or give "
    return InputError("no_text_column", message, Option("text_column"), ".")


def record_of(line: str | bytes) -> dict[str, object]:
    """Parse the JSON object on a line."""
    try:
        record = json.loads(line, parse_constant=lambda _: None, strict=False)
    except (ValueError, RecursionError) as error:
        message = f"Not valid JSON ({_reason(error)}). Each line must be one whole object."
        raise InputError("invalid_json", message) from None
    if not isinstance(record, dict):
        raise InputError("invalid_json", 'Each line must be one object, such as {"text": "..."}.')
    return record


def json_lines(stream: TextIO) -> Iterator[Record]:
    """Yield the record on each line, from the start of the file."""
    stream.seek(0)
    for line, content in enumerate(iter(lambda: stream.readline(MAX_FILE_BYTES + 1), ""), 1):
        check_size(len(content), f"Line {line}")
        # Files that were joined end to end have a byte-order mark where each began.
        if content := content.strip().lstrip("\ufeff").rstrip("\x1a"):
            try:
                yield line, record_of(content)
            except InputError as error:
                yield line, error


def json_array(stream: TextIO, name: str) -> list[Record] | None:
    """Return the records of a JSON file, or None if it turns out to be JSON Lines.

    They are an array of objects or of texts, alone or as the only such array in an object.
    """
    source = stream.read(MAX_FILE_BYTES + 1).lstrip("\ufeff")
    try:
        value, end = _DECODER.raw_decode(source, len(source) - len(source.lstrip()))
    except (ValueError, RecursionError) as error:
        check_size(len(source), name, "Save it as JSON Lines, which may be of any size.")
        line = f" of line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        message = f"{name} is not valid JSON ({_reason(error)}{line}). Mend it, or save it again."
        raise InputError("invalid_json", message) from None
    if isinstance(value, dict) and _OPENS_AN_OBJECT.match(source, end):
        return None
    if source[end:].strip().strip("\x1a"):
        raise InputError("invalid_json", f"{name} goes on after its JSON ends. Make it one array.")
    return [(place, _item(item)) for place, item in enumerate(_items(value, name), 1)]


def _items(value: object, name: str) -> list[object]:
    if isinstance(value, list):
        return value
    if isinstance(value, dict) and "text" in value:
        return [value]
    inner = value.values() if isinstance(value, dict) else ()
    arrays = [v for v in inner if isinstance(v, list) and v and isinstance(v[0], dict)]
    if len(arrays) != 1:
        message = f'{name} is not one array of documents, such as [{{"text": "..."}}]. Make it one.'
        raise InputError("no_text_column", message)
    return arrays[0]


def _item(item: object) -> Mapping[str, object] | InputError:
    if isinstance(item, dict):
        return item
    if item is None or isinstance(item, str):
        return {"text": item}
    return InputError("invalid_json", 'Each item must be an object, such as {"text": "..."}.')


def _reason(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg}, at column {error.colno}"
    return "too deep or too long"
