"""Files, folders and standard input, as the documents in them."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from stat import S_ISDIR

from themegraph.errors import InputError
from themegraph.model.document import MAX_FILE_BYTES, Document, Metadata
from themegraph.reading.formats import READERS, check_size, read_bytes, suffix_of, unknown_format
from themegraph.reading.manifests import Manifest, read_manifest
from themegraph.reading.tables import Columns, Rejected, is_table, read_rows

__all__ = ["Columns", "File", "Rejected", "read_stream", "walk"]

STANDARD_INPUT = "stdin"
UNREAD_DOCUMENTS = frozenset([".doc", ".odt", ".rtf", ".pages", ".epub", ".ppt", ".pptx", ".odp"])
"""Unlike a picture, one of these in a folder is a document that the user would miss."""

_HIDDEN = re.compile(r"\..*|~\$.*|#.*#|.*~|__MACOSX|Thumbs\.db|desktop\.ini", re.DOTALL)
_JSON_OBJECT = re.compile(rb'\s*\{\s*"')


@dataclass(frozen=True)
class File:
    """A file of one document, not yet read. Its details come from the manifest."""

    id: str
    path: Path
    title: str | None = None
    date: str | None = None
    language: str | None = None
    metadata: Metadata = field(default_factory=dict)

    def content(self) -> bytes:
        try:
            check_size(self.path.stat().st_size, self.id)
            with self.path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)  # a pipe has no size to ask for
        except OSError as error:
            raise _unreadable(self.path, error) from None
        check_size(len(data), self.id)
        return data

    def read(self) -> Document:
        document = read_bytes(self.content(), self.id)
        details = {
            name: getattr(self, name) for name in ("id", "title", "date", "language", "metadata")
        }
        return document.model_copy(update={name: value for name, value in details.items() if value})


Found = File | Document | Rejected


def walk(
    paths: Iterable[Path], columns: Columns | None = None, manifest: Path | None = None
) -> Iterator[Found]:
    """Everything under the paths: in the order given, and by name within a folder.

    A bad manifest raises InputError before anything is yielded.
    """
    columns = columns or Columns()
    try:
        listed = read_manifest(manifest, columns) if manifest else Manifest(Path(), {})
    except OSError as error:
        raise _unreadable(Path(manifest or ""), error) from None
    origins: dict[str, Path] = {}
    visited = {(manifest.resolve(), "")} if manifest else set()
    for file_id, path, problem in (entry for named in paths for entry in _files(Path(named))):
        in_folder = "/" in file_id
        if problem:
            yield Rejected(file_id, problem)
        elif not visited & {(real := path.resolve(), file_id), (real, "")}:
            visited.add((real, file_id))
            for found in _found_in(file_id, path, in_folder, columns, listed):
                yield _unless_repeated(found, path, origins)
    for name in sorted(listed.entries.keys() - listed.used):
        unused = InputError(
            "not_found", f"The manifest lists {name}, which is not among the files."
        )
        yield Rejected(listed.path.name, unused, skipped=True)


def read_stream(data: bytes, columns: Columns | None = None) -> Iterator[Document | Rejected]:
    """Standard input: JSON Lines, or CSV if a text column is chosen, or else one document."""
    opening = data[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    if _JSON_OBJECT.match(opening):
        yield from read_rows(data, STANDARD_INPUT, columns)
    elif columns and columns.text:
        yield from read_rows(data, f"{STANDARD_INPUT}.csv", columns)
    else:
        try:
            yield read_bytes(data, STANDARD_INPUT)
        except InputError as error:
            yield Rejected(STANDARD_INPUT, error)


def id_of(named: Path) -> str:
    """What the ids at or under a named path start with. A link goes by its own name."""
    return Path(os.path.abspath(named)).name  # noqa: PTH100


def _files(named: Path) -> Iterator[tuple[str, Path, InputError | None]]:
    """The id and path of each file at or under a path, and the reason if it cannot be reached."""
    pending = [(id_of(named), named)]
    # A link back up to a folder that holds this one would bring in all its other contents.
    folders = set(Path(os.path.realpath(named)).parents)
    while pending:
        raw_id, path = pending.pop()
        file_id = os.fsencode(raw_id).decode(errors="backslashreplace")
        try:
            if S_ISDIR(path.stat().st_mode):
                if (real := path.resolve()) not in folders:
                    folders.add(real)
                    shown = (child for child in path.iterdir() if not _HIDDEN.fullmatch(child.name))
                    pending += [(f"{raw_id}/{c.name}", c) for c in sorted(shown, reverse=True)]
            elif path is named or path.is_file():
                yield file_id, path, None
        except OSError as error:
            yield file_id, path, _unreadable(path, error)


def _found_in(
    file_id: str, path: Path, in_folder: bool, columns: Columns, manifest: Manifest
) -> Iterator[Found]:
    suffix = suffix_of(file_id)
    try:
        if is_table(file_id):
            with path.open("rb") as table:
                for row in read_rows(table, file_id, columns):
                    figures = isinstance(row, Rejected) and row.error.code == "no_text_column"
                    if (
                        isinstance(row, Rejected)
                        and figures
                        and in_folder
                        and row.source == file_id
                    ):
                        yield Rejected(file_id, row.error, skipped=True)
                    else:
                        yield row
        elif not in_folder or (suffix in READERS and (suffix or _is_text(path))):
            yield File(file_id, path, **manifest.fields_of(file_id, path))
        else:
            yield Rejected(file_id, unknown_format(file_id), skipped=suffix not in UNREAD_DOCUMENTS)
    except OSError as error:
        yield Rejected(file_id, _unreadable(path, error))


def _is_text(path: Path) -> bool:
    with path.open("rb") as file:
        return b"\0" not in (opening := file.read(512)) and bool(opening)


def _unless_repeated(found: Found, path: Path, origins: dict[str, Path]) -> Found:
    if isinstance(found, Rejected) or not found.id:
        return found
    if found.id in origins:
        message = f"{path} and {origins[found.id]} both give the id {found.id!r}. " + (
            "Name the folder that holds them both." if isinstance(found, File) else "Change one."
        )
        return Rejected(found.id, InputError("duplicate_id", message))
    origins[found.id] = path
    return found


def _unreadable(path: Path, error: OSError) -> InputError:
    if isinstance(error, FileNotFoundError):
        return InputError("file_not_found", f"There is no file or folder {path}.")
    return InputError("unreadable_file", f"{path} cannot be read: {error.strerror}.")
