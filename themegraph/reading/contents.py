"""What one file holds: a document, a table, or other files. It may be on disk or in a request."""

import io
import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO
from zipfile import ZipInfo

from themegraph.errors import InputError
from themegraph.model.document import MAX_FILE_BYTES
from themegraph.model.tables import Columns
from themegraph.reading.archives import Archive
from themegraph.reading.entries import File, Found, Note, Rejected, TableFile, TableRow
from themegraph.reading.formats import (
    MAIL_OPENING,
    READERS,
    TABLE_SUFFIXES,
    UNREAD_DOCUMENTS,
    holds_many,
)
from themegraph.reading.mailboxes import MBOX_OPENING, maildir_id, messages
from themegraph.reading.refusals import (
    check_size,
    damaged_file,
    encrypted_file,
    suffix_of,
    unknown_format,
)
from themegraph.reading.tables import read_table

HIDDEN = re.compile(r"\..*|~\$.*|#.*#|.*~|__MACOSX|Thumbs\.db|desktop\.ini", re.DOTALL)
"""The names that systems and editors keep for themselves."""
OPENING_BYTES = 2**15
"""Enough for the headers of a message that has passed through many servers."""

_UTF8_NAME = 0x800


def contents(name: str, source: Path | bytes, columns: Columns, in_folder: bool) -> Iterator[Found]:
    """Yield what a file holds. One that was only found `in_folder` may be passed over."""
    suffix = suffix_of(name)
    if not (in_folder or holds_many(name) or (not suffix and _is_regular(source))):
        yield File(name, source)  # unopened, since it may be a pipe
        return
    with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as stream:
        opening = stream.read(OPENING_BYTES)
        stream.seek(0)
        try:
            if suffix in TABLE_SUFFIXES:
                table = read_table(stream, name, columns)
                yield _unless_figures(table, opening) if in_folder else table
            elif suffix == ".zip":
                yield from _members(name, stream, columns)
            elif suffix == ".mbox" or (not suffix and MBOX_OPENING.match(opening)):
                if opening and not (MBOX_OPENING.match(opening) or MAIL_OPENING.match(opening)):
                    raise damaged_file(name, "mbox")
                yield from (File(*message) for message in messages(stream, name))
            elif (not suffix or suffix not in READERS) and _is_in_maildir(name, opening):
                yield File(maildir_id(name) or name, source)
            elif not in_folder or (suffix in READERS and (suffix or _is_text(opening))):
                yield File(name, source)
            else:
                yield _unread(name)
        except InputError as error:
            yield Rejected(name, error)


def _is_regular(source: Path | bytes) -> bool:
    return isinstance(source, bytes) or source.is_file()


def _is_in_maildir(name: str, opening: bytes) -> bool:
    return bool(maildir_id(name) and MAIL_OPENING.match(opening))


def _is_text(opening: bytes) -> bool:
    return bool(opening) and b"\0" not in opening[:512]


def _unread(name: str) -> Rejected:
    return Rejected(name, unknown_format(name), skipped=suffix_of(name) not in UNREAD_DOCUMENTS)


def _unless_figures(table: TableFile, opening: bytes) -> TableFile:
    """In a folder, a table with no column of text holds figures, and JSON may hold settings."""
    harmless = {"no_text_column"}
    if suffix_of(table.name) == ".json":
        harmless |= {"empty_text"} if b"[" in opening[:8] else {"invalid_json", "unknown_column"}

    def entries() -> Iterator[TableRow | Rejected | Note]:
        for entry in table.entries:
            if isinstance(entry, Rejected) and entry.source == table.name:
                entry = Rejected(entry.source, entry.error, entry.error.code in harmless)
            yield entry

    return TableFile(table.name, entries(), table.ids_replace)


def _members(name: str, stream: BinaryIO, columns: Columns) -> Iterator[Found]:
    """A zip archive is read as a folder is. Nothing in it is ever written to disk."""
    data = stream.read(MAX_FILE_BYTES + 1)
    check_size(len(data), name, "Unpack it, and give the folder.")
    archive = Archive(data, name, "zip")
    files = [(path, entry) for entry in archive.entries if (path := _path_of(entry))]
    wanted = {entry for path, entry in files if _may_hold_text(path)}
    archive.check_room(wanted)
    if any(entry.flag_bits & 1 for entry in wanted):
        raise encrypted_file(name)
    for path, entry in sorted(files, key=lambda file: file[0].split("/")):
        member = f"{name}/{path}"
        try:
            if suffix_of(path) == ".zip":
                message = f"{member} is an archive within an archive. Unpack the outer one."
                raise InputError("nested_archive", message)
            if entry not in wanted:
                yield _unread(member)
                continue
            check_size(entry.file_size, member)
            yield from contents(member, archive.read(entry), columns, in_folder=True)
        except InputError as error:
            yield Rejected(member, error)


def _may_hold_text(path: str) -> bool:
    return suffix_of(path) in READERS or holds_many(path) or bool(maildir_id(path))


def _path_of(entry: ZipInfo) -> str | None:
    """None for a folder, a link or a hidden file."""
    path = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS and Linux write UTF-8 without saying so
            path = path.encode("cp437").decode()
    parts = [part for part in re.split(r"[/\\]", path) if part not in ("", ".", "..")]
    is_file = not (path.endswith(("/", "\\")) or stat.S_ISLNK(entry.external_attr >> 16))
    return "/".join(parts) if is_file and not any(map(HIDDEN.fullmatch, parts)) else None
