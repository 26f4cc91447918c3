"""A manifest: a CSV file that gives other files their titles, dates and metadata."""

from dataclasses import dataclass, field
from os.path import abspath
from pathlib import Path, PurePosixPath
from typing import Any
from unicodedata import normalize

from themegraph.errors import InputError
from themegraph.reading.records import Columns
from themegraph.reading.sheets import sheet_of
from themegraph.reading.tables import USUAL_NAMES, sheet_fields, text_stream

FILE_COLUMNS = ["file", "path", "filename", "file path", "id", "document", "name"]


@dataclass
class Manifest:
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
    """A manifest with a bad row is refused whole: its files would be stored with wrong details."""
    with path.open("rb") as binary:
        sheet = sheet_of(text_stream(binary, path.name), set(FILE_COLUMNS))
        names = {"file": FILE_COLUMNS} | {r: USUAL_NAMES[r] for r in ("title", "date", "language")}
        roles = {role: column for role in names if (column := sheet.column(*names[role]))}
        for role in ("title", "date"):
            if role in columns.chosen and (column := sheet.column(columns.chosen[role])):
                roles[role] = column
        if "file" not in roles:
            message = (
                f"The manifest {path.name} needs a column called 'file', with each file's path."
            )
            raise InputError("invalid_manifest", message)
        entries: dict[str, dict[str, Any]] = {}
        for line, fields in sheet_fields(sheet, roles, columns):
            if isinstance(fields, InputError):
                raise fields.at(f"{path.name}:{line}")
            key = _key(str(fields["file"]))
            if key in entries:
                message = f"{path.name}:{line}: {key} is listed twice. Keep one of its rows."
                raise InputError("invalid_manifest", message)
            if fields["file"]:
                entries[key] = {k: value for k, value in fields.items() if value and k != "file"}
    return Manifest(path, entries)


def _key(name: str) -> str:
    """Windows writes backslashes, and macOS stores accents apart from their letters."""
    return normalize("NFC", PurePosixPath(name.replace("\\", "/")).as_posix())
