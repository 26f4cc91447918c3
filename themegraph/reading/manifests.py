"""A manifest: a CSV file that gives other files their titles, dates and metadata."""

from dataclasses import dataclass, field
from os.path import abspath
from pathlib import Path, PurePosixPath
from typing import Any
from unicodedata import normalize

from themegraph.errors import InputError
from themegraph.model.tables import Columns, DateOrder
from themegraph.reading.columns import USUAL_NAMES
from themegraph.reading.dates import date_of, order_of
from themegraph.reading.sheets import sheet_of, text_stream

FILE_COLUMNS = ["file", "path", "filename", "file path", "id", "document", "name"]


@dataclass
class Manifest:
    """The details that a manifest gives, and which of them have found their files."""

    path: Path
    entries: dict[str, dict[str, Any]]
    """A document's fields, by the file name as the manifest spells it."""
    used: set[str] = field(default_factory=set)

    def fields_of(self, file_id: str, path: Path) -> dict[str, Any]:
        """A file's entry: the one with its whole path, or else with the longest end of its path."""
        parts = Path(abspath(path)).parts  # noqa: PTH100 - a link is listed under its own name
        ends = (PurePosixPath(*parts[i:]).as_posix() for i in range(len(parts)))
        for key in map(_key, (*ends, file_id)):
            if key in self.entries:
                self.used.add(key)
                return self.entries[key]
        return {}


def read_manifest(path: Path, columns: Columns) -> Manifest:
    """Read a manifest. One with a bad row is refused whole, or files would get wrong details."""
    with path.open("rb") as binary:
        sheet = sheet_of(text_stream(binary, path.name), set(FILE_COLUMNS))
        records = list(sheet.records())
    names = {"file": FILE_COLUMNS} | {r: USUAL_NAMES[r] for r in ("title", "date", "language")}
    roles = {role: column for role in names if (column := sheet.column(*names[role]))}
    for role in ("title", "date"):
        if role in columns.chosen and (column := sheet.column(columns.chosen[role])):
            roles[role] = column
    if "file" not in roles:
        message = f"The manifest {path.name} needs a column called 'file', with each file's path."
        raise InputError("invalid_manifest", message)
    dates = (row.get(roles.get("date", ""), "") for _, row in records if isinstance(row, dict))
    order = columns.date_order or order_of(dates)
    entries: dict[str, dict[str, Any]] = {}
    for line, row in records:
        try:
            if isinstance(row, InputError):
                raise row
            if (key := _key(row[roles["file"]])) in entries:
                raise InputError(
                    "invalid_manifest", f"{key} is listed twice. Keep one of its rows."
                )
            if row[roles["file"]]:
                entries[key] = _details(row, roles, order)
        except InputError as error:
            raise error.at(f"{path.name}:{line}") from None
    return Manifest(path, entries)


def _details(row: dict[str, str], roles: dict[str, str], order: DateOrder | None) -> dict[str, Any]:
    details: dict[str, Any] = {role: row[column] for role, column in roles.items()}
    details["metadata"] = {k: cell for k, cell in row.items() if cell and k not in roles.values()}
    details["date"] = date_of(details.get("date", ""), order)
    return {name: value for name, value in details.items() if value and name != "file"}


def _key(name: str) -> str:
    """Windows writes backslashes, and macOS stores accents apart from their letters."""
    return normalize("NFC", PurePosixPath(name.replace("\\", "/")).as_posix())
