"""One file's bytes as one Document, whatever its format."""

import re
from importlib import import_module

from themegraph.errors import InputError
from themegraph.model.document import Document
from themegraph.reading.archives import OLE_OPENING, ZIP_OPENING, Archive, is_locked
from themegraph.reading.refusals import (
    check_size,
    encrypted_file,
    many_documents,
    suffix_of,
    unknown_format,
)

READERS = {
    **dict.fromkeys([".txt", ".text", ""], "text"),
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "webpage"),
    **dict.fromkeys([".docx", ".docm", ".dotx"], "word"),
    **dict.fromkeys([".pptx", ".pptm", ".ppsx"], "powerpoint"),
    **dict.fromkeys([".odt", ".ott", ".odp"], "opendocument"),
    **dict.fromkeys([".srt", ".vtt"], "subtitles"),
    ".pdf": "pdf",
    ".rtf": "rtf",
    ".rst": "restructured",
    ".epub": "epub",
    ".eml": "mail",
}
"""The module that reads each suffix. Each has `read(data, name) -> Extraction`."""
SHEET_SUFFIXES = frozenset([".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"])
TABLE_SUFFIXES = SHEET_SUFFIXES | {".json", ".jsonl", ".ndjson"}
BUNDLE_SUFFIXES = frozenset([".zip", ".mbox"])
"""These hold other files, as a folder does."""
UNREAD_DOCUMENTS = frozenset([".doc", ".ppt", ".pps", ".pages", ".fodt", ".fodp", ".msg", ".pst"])
"""Unlike a picture, one of these in a folder is a document that the user would miss."""

MAIL_OPENING = re.compile(
    rb"(?:From \S.*\n)?(?=(?:.+\n){0,200}?(?i:from):)(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*){2}"
)
"""Two headers, and a sender before the first blank line."""

_OPENINGS = {
    "pdf": re.compile(rb"\s*%PDF-\d"),
    "rtf": re.compile(rb"\s*\{\\rtf"),
    "subtitles": re.compile(rb"WEBVTT|\s*\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->"),
    "webpage": re.compile(rb"(?i)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)"),
}
_ZIPPED_READERS = {
    "word/": "word",
    "ppt/": "powerpoint",
    "META-INF/container.xml": "epub",
    "content.xml": "opendocument",
}
"""The reader of an archive that has an entry whose name starts so."""


def read_bytes(data: bytes, name: str) -> Document:
    """Return the document in a file. `name` gives its format, where the bytes do not."""
    from themegraph.reading.passages import assemble

    check_size(len(data), name)
    if not data:
        raise InputError("empty_text", f"{name} is empty.")
    reader = import_module(f"themegraph.reading.{reader_of(data, name)}")
    document = assemble(reader.read(data, name))
    if not document.text:
        raise InputError("empty_text", f"{name} has no text in it.")
    return document


def holds_many(name: str) -> bool:
    """Say whether a name is that of a table, an archive or a mailbox."""
    return suffix_of(name) in TABLE_SUFFIXES | BUNDLE_SUFFIXES


def reader_of(data: bytes, name: str) -> str:
    """Name the module that reads a file.

    What a file opens with outweighs its name, since downloads are often misnamed.
    """
    suffix = suffix_of(name)
    opening = data[:1024].removeprefix(b"\xef\xbb\xbf")
    for reader, pattern in _OPENINGS.items():
        if pattern.match(opening):
            return reader
    if opening.startswith(ZIP_OPENING) and (zipped := _zipped_reader(data, name)):
        return zipped
    if is_locked(data):
        raise encrypted_file(name)
    if holds_many(name):
        raise many_documents(name)
    if suffix not in READERS or opening.startswith((ZIP_OPENING, OLE_OPENING)):
        raise unknown_format(name)
    return READERS[suffix]


def _zipped_reader(data: bytes, name: str) -> str | None:
    suffix = suffix_of(name)
    archive = Archive(data, name, suffix[1:].upper() if suffix in READERS and suffix else "zip")
    if "xl/workbook.xml" in archive or b"opendocument.spreadsheet" in data[:200]:
        raise many_documents(name)
    names = [entry.filename for entry in archive.entries]
    found = (r for start, r in _ZIPPED_READERS.items() if any(n.startswith(start) for n in names))
    return next(found, None)
