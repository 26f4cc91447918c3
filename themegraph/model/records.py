"""What the service lists: collections, documents and API keys."""

from pydantic import Field

from themegraph.model.document import Metadata, Value
from themegraph.model.http import Name, Reply


class CollectionInfo(Reply):
    """A collection's size, and its languages from the commonest down."""

    name: str
    documents: int
    segments: int
    languages: list[str]


class DocumentInfo(Reply):
    """A stored document, without its text."""

    id: str
    title: str | None
    date: str | None
    metadata: Metadata
    language: str
    words: int
    segments: int
    keyphrases: list[str]
    warnings: list[str]
    digest: str
    analyser: str
    """The version of the code that analysed it."""
    reader: str | None = None
    """The reader that extracted it, and its version. A store of format 1 did not record this."""
    send_again: bool = False
    """Whether its reader has changed. Files are not kept, so only its sender can update it."""
    table: str | None = None
    """The file that it is a row of. A store of format 1 did not record this."""
    text_digest: str | None = None
    """What a row is known by when its table is sent again."""
    opening: str | None = Field(None, exclude_if=lambda opening: opening is None)
    """The first 300 characters of a short text, if the list was asked for `openings`."""


class KeyRequest(Value):
    """The name and the rights of a new API key."""

    name: Name
    write: bool = False
    """Whether the key may submit, change and delete."""
    collections: list[Name] | None = Field(None, max_length=1000)
    """The only collections that the key sees. Left out, it sees all."""


class ApiKey(Reply):
    """A named API key and its rights."""

    name: str
    write: bool
    collections: list[str] | None
    key: str | None = None
    """Shown once, when it is made. Only its hash is stored."""
