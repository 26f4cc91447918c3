"""Reading files, folders and tables into Documents, with no server."""

from os import PathLike
from pathlib import Path
from typing import Literal

from themegraph.errors import InputError, as_keyword, spelled
from themegraph.model.document import Document
from themegraph.model.tables import Columns
from themegraph.reading.entries import File, Note, Rejected
from themegraph.reading.sources import find, with_rows


class Documents(list[Document]):
    """What `read` found. `notes` says which columns were chosen, and what was passed over."""

    def __init__(self) -> None:
        super().__init__()
        self.notes: list[str] = []


def read(
    *paths: str | PathLike[str], errors: Literal["raise", "skip"] = "raise", **columns: object
) -> Documents:
    """Read files, folders, archives and tables, for `analyze_many` or `topics`.

    A file or a row that cannot be read raises an error that names it, or with `errors="skip"` is
    named in `notes`. A blank row is always only noted. The other keywords choose a table's columns:
    `text_column` (a name or a list), `all_text_columns`, `id_column`, `date_column`,
    `title_column`, `date_order` and `sheet`.
    """
    if errors not in ("raise", "skip"):
        raise InputError("invalid_option", 'Give errors as "raise" or "skip".')
    documents = Documents()
    for entry in with_rows(find(map(Path, paths), Columns.of(columns))):
        found = _opened(entry) if isinstance(entry, File) else entry
        if isinstance(found, Note):
            documents.notes.append(spelled(found.parts, as_keyword))
        elif not isinstance(found, Rejected):
            documents.append(found)
        elif found.hides_text and errors == "raise":
            raise found.placed_error
        else:
            documents.notes.append(found.placed_error.message)
    return documents


def _opened(file: File) -> Document | Rejected:
    try:
        return file.read()
    except InputError as error:
        return Rejected(file.id, error)
