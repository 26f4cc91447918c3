"""What is found in a folder, an archive or a table, before any of it is analysed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from themegraph.errors import InputError, Part
from themegraph.model.document import MAX_FILE_BYTES, Document, Metadata
from themegraph.model.submissions import Upload
from themegraph.reading.formats import read_bytes
from themegraph.reading.refusals import check_size, unreadable_file


@dataclass(frozen=True)
class Rejected:
    """A file or a row that cannot be read. The others go on without it."""

    source: str
    """The file's id, and for a row its line, as in "notes.csv:12"."""
    error: InputError
    skipped: bool = False
    """It was only found in a folder, and is no document, so nothing has failed."""
    row: int | None = None
    """A row's number, as a spreadsheet shows it."""

    @property
    def hides_text(self) -> bool:
        """Whether it may hold a stored document, which must then not be taken for gone."""
        is_blank_row = self.error.code == "empty_text" and self.row is not None
        return not (self.skipped or is_blank_row)

    @property
    def placed_error(self) -> InputError:
        """The error, opening with the file or the row that it is about."""
        named = self.error.message.startswith(self.source)
        return self.error if named else self.error.at(self.source)


@dataclass(frozen=True)
class Note:
    """Something that a user should know of how a file was read, such as the columns chosen."""

    parts: tuple[Part, ...]


@dataclass(frozen=True)
class File:
    """A file of one document, not yet read. Its details come from the manifest."""

    id: str
    source: Path | bytes = field(repr=False)
    """Where it is, or its bytes if it came out of an archive or a mailbox."""
    title: str | None = None
    date: str | None = None
    language: str | None = None
    metadata: Metadata = field(default_factory=dict)

    def content(self) -> bytes:
        """Return the file's bytes, unless they are past the limit."""
        if isinstance(self.source, bytes):
            return self.source
        try:
            check_size(self.source.stat().st_size, self.id)
            with self.source.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)  # a pipe has no size to ask for
        except OSError as error:
            raise unreadable_file(self.source, error) from None
        check_size(len(data), self.id)
        return data

    def upload(self) -> Upload:
        """Return the file as it is sent to the service."""
        names = ("id", "title", "date", "language", "metadata")
        details = {name: getattr(self, name) for name in names}
        return Upload(filename=self.id, content=self.content(), **details)

    def read(self) -> Document:
        """Read the file here and now."""
        return read_upload(self.upload())


@dataclass(frozen=True)
class TableRow:
    """A document from a table."""

    document: Document
    """Its id is the table's own, or else the table's name and the row's number."""
    source: str
    """The table and the line, as in "notes.csv:12"."""
    key: str | None
    """The id that the table itself gives the row."""
    row: int
    """Its number, as a spreadsheet shows it."""

    def rejected(self, error: InputError) -> Rejected:
        """Return this row as one that cannot be used."""
        return Rejected(self.source, error, row=self.row)


@dataclass(frozen=True, eq=False)
class TableFile:
    """A file with a document a row. Go through its entries before asking for the next file."""

    name: str
    entries: Iterator[TableRow | Rejected | Note]
    ids_replace: bool
    """Whether a row replaces a stored document of the same id from any file, as in JSON."""


Found = File | TableFile | Rejected


def read_upload(upload: Upload) -> Document:
    """Read a file. The details that came with it win over its own."""
    document = read_bytes(upload.content, upload.filename)
    given = upload.model_dump(include={"id", "title", "date", "language", "options"})
    given["metadata"] = document.metadata | upload.metadata
    return document.model_copy(update={name: value for name, value in given.items() if value})
