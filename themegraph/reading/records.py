"""A JSON object as a Document, for JSON Lines and for the API alike."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import ValidationError

from themegraph.errors import InputError, Option, explain
from themegraph.model.document import Document
from themegraph.reading.dates import DateOrder, date_of


@dataclass(frozen=True)
class Columns:
    """Which columns, or fields, hold what. Those left out are found by their names."""

    text: str | None = None
    id: str | None = None
    date: str | None = None
    title: str | None = None
    date_order: DateOrder | None = None
    """Settles dates such as 01/02/2024, where no other row does."""

    @property
    def chosen(self) -> dict[str, str]:
        """The name given for each role that has one."""
        names = {"text": self.text, "id": self.id, "date": self.date, "title": self.title}
        return {role: name for role, name in names.items() if name}


@dataclass(frozen=True)
class Rejected:
    """A file or a row that cannot be read. The others go on without it."""

    source: str
    """The file's id, and for a row its line, as in "notes.csv:12"."""
    error: InputError
    skipped: bool = False
    """It was only found in a folder, and is no document, so nothing has failed."""


def document_of(record: Mapping[str, object], columns: Columns | None = None) -> Document:
    """The document in a record. Other fields are ignored, or with chosen columns are metadata."""
    columns = columns or Columns()
    fields = {name: record.get(name) for name in Document.model_fields}
    if chosen := columns.chosen:
        if missing := [name for name in chosen.values() if name not in record]:
            raise InputError("unknown_column", f"There is no field {missing[0]!r}. {_has(record)}")
        used = {*chosen.values(), *fields.keys() - chosen.keys()}
        given = record.get("metadata")
        others = {name: value for name, value in record.items() if name not in used}
        fields["metadata"] = others | dict(given) if isinstance(given, Mapping) else given or others
        fields |= {role: record[name] for role, name in chosen.items()}
    if "text" not in record and not columns.text:
        raise InputError(
            "no_text_column",
            f"There is no field 'text'. {_has(record)} Rename one, or give ",
            Option("text_column"),
            ".",
        )
    text, number, date = fields["text"], fields["id"], fields["date"]
    if text is None or (isinstance(text, str) and (not text or text.isspace())):
        raise InputError(
            "empty_text", f"{columns.text or 'text'!r} is empty: there is nothing to analyse."
        )
    if isinstance(number, int | float) and not isinstance(number, bool):
        fields["id"] = str(number).removesuffix(".0")
    if isinstance(date, str):
        fields["date"] = date_of(date, columns.date_order)
    try:
        return Document.model_validate(
            {name: value for name, value in fields.items() if value not in (None, "")}
        )
    except ValidationError as error:
        raise InputError("invalid_document", f"Bad document. {explain(error)}.") from None


def record_of(line: str | bytes) -> dict[str, object]:
    """The JSON object on a line. NaN, which pandas writes for a blank, counts as null."""
    try:
        record = json.loads(line, parse_constant=lambda _: None, strict=False)
    except (ValueError, RecursionError) as error:
        reason = (
            f"{error.msg}, at column {error.colno}"
            if isinstance(error, json.JSONDecodeError)
            else "too deep or too long"
        )
        raise InputError(
            "invalid_json", f"Not valid JSON ({reason}). Each line must be one whole object."
        ) from None
    if not isinstance(record, dict):
        raise InputError("invalid_json", 'Each line must be one object, such as {"text": "..."}.')
    return record


def _has(record: Mapping[str, object]) -> str:
    return f"The fields are: {', '.join(map(repr, list(record)[:20])) or 'none'}."
