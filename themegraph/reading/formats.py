"""One file's bytes as one Document, whatever its format."""

import re
from importlib import import_module
from pathlib import PurePath

from themegraph.errors import InputError, LimitError
from themegraph.model.document import MAX_FILE_BYTES, Document

READERS = {
    **dict.fromkeys([".txt", ".text", ".rst", ""], "text"),
    **dict.fromkeys([".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "webpage"),
    **dict.fromkeys([".docx", ".docm", ".dotx"], "word"),
    **dict.fromkeys([".srt", ".vtt"], "subtitles"),
    ".pdf": "pdf",
}
"""The module that reads each suffix. Each has `read(data, name) -> Draft`."""
TABLE_SUFFIXES = frozenset([".csv", ".tsv", ".tab", ".jsonl", ".ndjson"])

_SUFFIX = re.compile(r"\.(?:[a-z][a-z0-9]{0,7}|7z)")
_OPENINGS = {
    "pdf": re.compile(rb"\s*%PDF-\d"),
    "word": re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0"),
    "subtitles": re.compile(rb"WEBVTT|\s*\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->"),
    "webpage": re.compile(rb"(?i)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)"),
}


def read_bytes(data: bytes, name: str) -> Document:
    """The document in a file. `name` gives its format, where the bytes do not, and is in errors."""
    from themegraph.reading.passages import assemble

    check_size(len(data), name)
    if not data:
        raise InputError("empty_text", f"{name} is empty.")
    reader = import_module(f"themegraph.reading.{reader_of(data, name)}")
    document = assemble(reader.read(data, name))
    if not document.text:
        raise InputError("empty_text", f"{name} has no text in it.")
    return document


def suffix_of(name: str) -> str:
    """A name's suffix in lower case. The ".2024" of "Minutes 1.3.2024" is none."""
    suffix = PurePath(name).suffix.lower()
    return suffix if _SUFFIX.fullmatch(suffix) else ""


def check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        limit = f"{MAX_FILE_BYTES // 2**20} MB"
        raise LimitError("file_too_large", f"{name} is past the limit of {limit} a file. Split it.")


def unknown_format(name: str) -> InputError:
    return InputError(
        "unknown_format",
        f"{name} is not in a format that themegraph reads. "
        "Save it as PDF, DOCX, HTML, Markdown, SRT, WebVTT or plain text (.txt).",
    )


def damaged_file(name: str, format_name: str) -> InputError:
    return InputError(
        "damaged_file",
        f"{name} is damaged, or is not a {format_name} file. Download or save it again.",
    )


def encrypted_file(name: str) -> InputError:
    return InputError(
        "encrypted_file", f"{name} needs a password to open. Save a copy without the password."
    )


def reader_of(data: bytes, name: str) -> str:
    """Name the module that reads a file.

    What a file opens with outweighs its name, since downloads are often misnamed.
    """
    suffix = suffix_of(name)
    opening = data[:1024].removeprefix(b"\xef\xbb\xbf")
    for reader, pattern in _OPENINGS.items():
        if pattern.match(opening):
            return reader
    if suffix in TABLE_SUFFIXES:
        raise InputError(
            "table_of_documents",
            f"{name} holds a document a row, and one document is expected here. "
            "Give it as a table.",
        )
    if suffix not in READERS or opening.startswith(b"{\\rtf"):
        raise unknown_format(name)
    return READERS[suffix]
