"""The files inside a Word document's archive, within a limit on what they unpack to."""

import posixpath
from typing import IO
from zipfile import ZipFile

from lxml import etree
from lxml.etree import _Element as Element

from themegraph.errors import LimitError
from themegraph.reading.refusals import encrypted_file
from themegraph.reading.word.body import SEALED

MAX_UNPACKED_BYTES = 256 * 2**20
MAX_SIDE_PART_BYTES = 16 * 2**20
"""For a part that is held whole in memory, as the styles and the properties are."""


class Parts:
    """An open archive, and the name of its file for errors."""

    def __init__(self, archive: ZipFile, name: str, unpacked: int = 0) -> None:
        self.archive, self.name, self.unpacked = archive, name, unpacked
        self.names = sorted(set(archive.namelist()))

    def open(self, part: str, limit: int = MAX_UNPACKED_BYTES) -> IO[bytes]:
        """Open a part. zipfile unpacks no more than the size declared, so that size is checked."""
        entry = self.archive.getinfo(part)
        if entry.flag_bits & 1:
            raise encrypted_file(self.name)
        self.unpacked += entry.file_size
        if entry.file_size > limit or self.unpacked > MAX_UNPACKED_BYTES:
            megabytes = (limit if entry.file_size > limit else MAX_UNPACKED_BYTES) // 2**20
            raise LimitError(
                "archive_too_large",
                f"In {self.name}, {part} unpacks past the limit of {megabytes} MB. Split the file.",
            )
        return self.archive.open(entry)

    def tree(self, part: str) -> Element:
        """Return a small part's root element, or an empty one if there is no such part."""
        if part not in self.archive.NameToInfo:
            return etree.Element("absent")
        with self.open(part, MAX_SIDE_PART_BYTES) as xml:
            return etree.parse(xml, etree.XMLParser(**SEALED)).getroot()

    def related(self, part: str, kind: str) -> dict[str, str]:
        """Return the parts of one kind that a part refers to, by id. Other files are not parts."""
        folder, name = posixpath.split(part)
        targets = {
            link.get("Id"): posixpath.join("/", folder, link.get("Target", ""))
            for link in self.tree(f"{folder}/_rels/{name}.rels")
            if link.get("Type", "").endswith(f"/{kind}")
        }
        return {key: posixpath.normpath(target).lstrip("/") for key, target in targets.items()}
