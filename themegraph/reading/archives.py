"""Zip archives, opened within stated limits. Office files and EPUB books are such archives too."""

import io
import posixpath
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree
from lxml.etree import _Element as Element

from themegraph.errors import InputError, LimitError
from themegraph.reading.refusals import damaged_file, encrypted_file

ZIP_OPENING = b"PK\x03\x04"
OLE_OPENING = b"\xd0\xcf\x11\xe0"
"""The container of old Office files, and of new ones that have a password."""

MAX_ENTRIES = 20_000
MAX_UNPACKED_BYTES = 256 * 2**20
"""For all that is read from one archive. Pictures are never unpacked, so they do not count."""
MAX_ELEMENTS = 4_000_000
"""For all the XML that is parsed from one archive. In a tree, each takes some hundred bytes."""

_DIRECTORY_ENTRY = b"PK\x01\x02"
_DAMAGE = (BadZipFile, etree.XMLSyntaxError, zlib.error, EOFError, NotImplementedError, ValueError)
_SEALED = {"resolve_entities": False, "no_network": True, "load_dtd": False}
"""The parser opens nothing that the XML names."""


class Archive:
    """A zip archive in memory. `format_name` is what errors call it, such as "PPTX"."""

    def __init__(self, data: bytes, name: str, format_name: str) -> None:
        self.name, self._format_name = name, format_name
        self._unpacked = self._elements = 0
        too_many = self._past(f"{MAX_ENTRIES:,} entries")
        # Listing millions takes many seconds. The count may include archives stored in this one.
        if data.count(_DIRECTORY_ENTRY) > 10 * MAX_ENTRIES:
            raise too_many
        with self._refusing_damage():
            self._zip = ZipFile(io.BytesIO(data))
        self.entries = self._zip.infolist()
        if len(self.entries) > MAX_ENTRIES:
            raise too_many

    def __contains__(self, part: str) -> bool:
        return part in self._zip.NameToInfo

    def check_room(self, entries: Iterable[ZipInfo]) -> None:
        """Refuse the archive if unpacking these entries would take it past the limit."""
        if self._unpacked + sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
            raise self._past(f"{MAX_UNPACKED_BYTES // 2**20} MB when unpacked")

    def read(self, part: str | ZipInfo) -> bytes:
        """Unpack an entry, and no more of it than the size that the archive declares."""
        if isinstance(part, str) and part not in self:
            raise damaged_file(self.name, self._format_name)
        entry = self._zip.getinfo(part) if isinstance(part, str) else part
        if entry.flag_bits & 1:
            raise encrypted_file(self.name)
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack without bound
            message = f"{self.name} is packed by an unusual method. Unpack it, or zip it again."
            raise InputError("unknown_format", message)
        self.check_room([entry])
        self._unpacked += entry.file_size
        with self._refusing_damage(), self._zip.open(entry) as packed:
            return packed.read(entry.file_size + 1)

    def markup(self, part: str) -> bytes:
        """Unpack an entry that is to be parsed as XML or HTML."""
        data = self.read(part)
        self._elements += data.count(b"<") - data.count(b"</")
        if self._elements > MAX_ELEMENTS:
            raise self._past(f"{MAX_ELEMENTS:,} XML elements")
        return data

    def xml(self, part: str, optional: bool = False) -> Element:
        """Parse an entry. An optional one that is absent gives an empty element."""
        if optional and part not in self:
            return etree.Element("absent")
        parser = etree.XMLParser(remove_comments=True, remove_pis=True, **_SEALED)
        data = self.markup(part)
        with self._refusing_damage():
            root = etree.fromstring(data, parser)
        etree.strip_tags(root, etree.Entity)
        return root

    def related(self, part: str, kind: str = "") -> dict[str, str]:
        """Return the entries that a part of an Office file refers to, by id: all, or of a kind."""
        folder, name = posixpath.split(part)
        targets = {
            link.get("Id"): posixpath.join("/", folder, link.get("Target", ""))
            for link in self.xml(f"{folder}/_rels/{name}.rels", optional=True)
            if not kind or link.get("Type", "").endswith(f"/{kind}")
        }
        return {id: posixpath.normpath(target).lstrip("/") for id, target in targets.items()}

    def _past(self, limit: str) -> LimitError:
        message = f"{self.name} is past the limit of {limit}. Split it."
        return LimitError("archive_too_large", message)

    @contextmanager
    def _refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE:
            raise damaged_file(self.name, self._format_name) from None


def is_locked(data: bytes) -> bool:
    """Say whether a file is a Word, Excel or PowerPoint file that has a password."""
    return data.startswith(OLE_OPENING) and "EncryptedPackage".encode("utf-16-le") in data
