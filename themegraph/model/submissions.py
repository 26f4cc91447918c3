"""Documents on their way to the service, and changes to stored ones."""

import hashlib
from collections.abc import Mapping
from typing import Annotated, Self, TypeVar, cast

from pydantic import ConfigDict, Field, JsonValue, TypeAdapter, model_validator

from themegraph.errors import LimitError
from themegraph.model.document import Document, DocumentId, IsoDate, Metadata, Value
from themegraph.model.options import Options

MAX_BATCH_DOCUMENTS = 10_000


class Details(Value):
    """What can change without analysing a document again. Fields left out stay as they are."""

    title: str | None = None
    date: IsoDate | None = None
    metadata: Metadata = {}

    @model_validator(mode="after")
    def _check_as_a_document_would(self) -> Self:
        Document(text="", title=self.title, metadata=self.metadata)
        return self


class Upload(Details):
    """A file for a worker to read. Details given here win over the file's own."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    filename: Annotated[str, Field(min_length=1, max_length=1000)]
    content: bytes
    """Base64, in JSON."""
    id: DocumentId | None = None
    language: str | None = None
    options: dict[str, JsonValue] = {}


Submission = Document | Upload
SUBMISSION: TypeAdapter[Submission] = TypeAdapter(Submission, config=ConfigDict(defer_build=True))


S = TypeVar("S", bound=Submission)


def with_options(submission: S, options: Mapping[str, JsonValue]) -> S:
    """Return a submission with these options over its own."""
    return cast(S, submission.model_copy(update={"options": {**submission.options, **options}}))


def canonical_form(submission: Submission) -> tuple[bytes, str]:
    """A submission as a job stores it, with its options checked, and the digest of that.

    The id is left out. Sending a document with the digest that it already has does no work.
    """
    language = submission.options.get("language") or submission.language
    options = Options.of({**submission.options, "language": language})
    update = {"options": options.model_dump(exclude_defaults=True), "language": None}
    checked = submission.model_copy(update=update)
    stored = checked.model_dump_json(exclude={"id"}, exclude_defaults=True).encode()
    return stored, hashlib.sha256(stored).hexdigest()[:32]


def text_digest(text: str) -> str:
    """Return what a table's row is known by, whatever a spreadsheet did to its spaces."""
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:16]


def check_batch_size(documents: int) -> None:
    """Refuse a batch of more documents than the limit."""
    if documents > MAX_BATCH_DOCUMENTS:
        message = f"At most {MAX_BATCH_DOCUMENTS:,} documents go in at once. Split the file."
        raise LimitError("batch_too_large", message)


class BatchQuery(Value):
    """What the lines of a batch are part of."""

    part: bool = False
    """The batch is one of several, so it gives way to single documents even if it has one line."""
    table: DocumentId | None = None
    """The file that the lines are rows of. One whose id came from elsewhere, with another text,
    then fails as a job."""
    replace: bool = False
    """Let the rows of `table` replace such documents."""


class Reanalysis(Value):
    """Which stored documents to analyse again."""

    outdated: bool = False
    """Only the documents that another version of the analyser made."""
    cursor: str | None = Field(None, max_length=8000)
    """The `next` of the reply before: a call queues at most 1,000 documents."""
