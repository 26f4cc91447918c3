"""Files, folders and standard input, as the documents in them."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from stat import S_ISDIR

from themegraph.errors import InputError
from themegraph.model.document import Document
from themegraph.model.tables import Columns
from themegraph.reading.contents import HIDDEN, contents
from themegraph.reading.entries import File, Found, Note, Rejected, TableFile, TableRow
from themegraph.reading.formats import read_bytes
from themegraph.reading.manifests import Manifest, read_manifest
from themegraph.reading.refusals import unreadable_file
from themegraph.reading.tables import JSON_ARRAY, read_table

STANDARD_INPUT = "stdin"

_JSON_OBJECT = re.compile(rb'\s*\{\s*"')


def find(
    paths: Iterable[Path], columns: Columns | None = None, manifest: Path | None = None
) -> Iterator[Found]:
    """Yield every file and table under the paths: in the order given, and by name in a folder.

    A bad manifest raises InputError before anything is yielded.
    """
    columns = columns or Columns()
    try:
        listed = read_manifest(manifest, columns) if manifest else Manifest(Path(), {})
    except OSError as error:
        raise unreadable_file(Path(manifest or ""), error) from None
    origins: dict[str, Path] = {}
    visited = {(manifest.resolve(), "")} if manifest else set()
    for file_id, path, problem in (entry for named in paths for entry in _files(Path(named))):
        if problem:
            yield Rejected(file_id, problem)
        elif not visited & {(real := path.resolve(), file_id), (real, "")}:
            visited.add((real, file_id))
            try:
                for found in contents(file_id, path, columns, in_folder="/" in file_id):
                    if isinstance(found, File):
                        place = path if found.source is path else Path(found.id)
                        found = replace(found, **listed.fields_of(found.id, place))
                    yield _unless_repeated(found, path, origins)
            except OSError as error:
                yield Rejected(file_id, unreadable_file(path, error))
    for name in sorted(listed.entries.keys() - listed.used):
        unused = InputError(
            "not_found", f"The manifest lists {name}, which is not among the files."
        )
        yield Rejected(listed.path.name, unused, skipped=True)


def find_in_stream(data: bytes, columns: Columns | None = None) -> TableFile | Document | Rejected:
    """Read standard input: JSON, or CSV if a text column is chosen, or else one document."""
    columns = columns or Columns()
    opening = data[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    if _JSON_OBJECT.match(opening):
        return read_table(io.BytesIO(data), STANDARD_INPUT, columns)
    if JSON_ARRAY.match(opening):
        return read_table(io.BytesIO(data), f"{STANDARD_INPUT}.json", columns)
    if columns.text_column or columns.all_text_columns:
        return read_table(io.BytesIO(data), f"{STANDARD_INPUT}.csv", columns)
    try:
        return read_bytes(data, STANDARD_INPUT)
    except InputError as error:
        return Rejected(STANDARD_INPUT, error)


def with_rows(found: Iterable[Found | Document]) -> Iterator[File | Document | Rejected | Note]:
    """Put each table's rows in its place, for a caller that stores nothing.

    Where two tables use one id, both rows are kept, and the later one's gets its table's name.
    """
    ids: set[str | None] = set()
    for item in found:
        for entry in item.entries if isinstance(item, TableFile) else [item]:
            if isinstance(item, TableFile) and isinstance(entry, TableRow):
                document = entry.document
                while document.id in ids:
                    document = document.model_copy(update={"id": f"{item.name}/{document.id}"})
                ids.add(document.id)
                yield document
            elif not isinstance(entry, TableRow):
                yield entry


def id_of(named: Path) -> str:
    """Return what the ids at or under a named path start with. A link goes by its own name."""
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
                    children = sorted(_children(path), reverse=True)
                    pending += [(f"{raw_id}/{child.name}", child) for child in children]
            elif path is named or path.is_file():
                yield file_id, path, None
        except OSError as error:
            yield file_id, path, unreadable_file(path, error)


def _children(folder: Path) -> Iterator[Path]:
    """A Maildir's own folders have hidden names, and all else in it is its server's business."""
    if _is_maildir(folder):
        return (c for c in folder.iterdir() if c.name in ("cur", "new") or _is_maildir(c))
    return (child for child in folder.iterdir() if not HIDDEN.fullmatch(child.name))


def _is_maildir(folder: Path) -> bool:
    return all((folder / name).is_dir() for name in ("cur", "new", "tmp"))


def _unless_repeated(found: Found, path: Path, origins: dict[str, Path]) -> Found:
    if not isinstance(found, File):
        return found
    if found.id in origins:
        message = f"{path} and {origins[found.id]} both give the id {found.id!r}. "
        error = InputError("duplicate_id", f"{message}Name the folder that holds them both.")
        return Rejected(found.id, error)
    origins[found.id] = path
    return found
