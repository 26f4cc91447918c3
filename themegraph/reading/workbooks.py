"""Excel and OpenDocument workbooks, as the rows of their sheets."""

import json
import subprocess
import sys
from dataclasses import dataclass, field

from themegraph.errors import LimitError
from themegraph.reading import cells
from themegraph.reading.archives import ZIP_OPENING, Archive, is_locked
from themegraph.reading.refusals import check_size, damaged_file, encrypted_file

_FORMAT_NAME = "Excel or OpenDocument"


@dataclass(frozen=True)
class Worksheet:
    """A sheet of a workbook."""

    name: str
    hidden: bool
    rows: list[tuple[int, list[str]]] = field(default_factory=list)
    """The number and the cells of each row that is not blank."""


def worksheets(data: bytes, name: str) -> list[Worksheet]:
    """Read every sheet of a workbook. A formula gives the value that was saved with it."""
    check_size(len(data), name, "Save its sheets as CSV.")
    if is_locked(data):
        raise encrypted_file(name)
    if data.startswith(ZIP_OPENING):
        archive = Archive(data, name, _FORMAT_NAME)
        archive.check_room(e for e in archive.entries if e.filename.endswith((".xml", ".bin")))
    done = subprocess.run([sys.executable, "-P", cells.__file__], input=data, capture_output=True)
    if done.returncode == cells.LOCKED:
        raise encrypted_file(name)
    if done.returncode == cells.TOO_LARGE or b"memory allocation" in done.stderr:
        raise LimitError(
            "archive_too_large",
            f"The cells of {name} are past the limit of {cells.MAX_MEMORY_BYTES // 2**30} GB in "
            "memory. Clear any stray cells far from the table, or save its sheets as CSV.",
        )
    if done.returncode:
        raise damaged_file(name, _FORMAT_NAME)
    sheets: list[Worksheet] = []
    for item in map(json.loads, done.stdout.splitlines()):
        if isinstance(item, dict):
            sheets.append(Worksheet(**item))
        elif any(item[1]):
            sheets[-1].rows.append((item[0], item[1]))
    return sheets
