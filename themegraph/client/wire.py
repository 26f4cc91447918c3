"""What goes over HTTP to submit and manage documents. The service uses these same models."""

import hashlib
from datetime import datetime
from typing import Annotated, Generic, Literal, Self, TypeVar
from urllib.parse import quote

from pydantic import ConfigDict, Field, JsonValue, TypeAdapter, model_validator

from themegraph import errors
from themegraph.document import Document, DocumentId, IsoDate, Metadata, Value
from themegraph.options import Options

T = TypeVar("T")
Name = Annotated[str, Field(min_length=1, max_length=100, pattern=r"^[^\x00-\x1f]*$")]
Status = Literal["queued", "running", "succeeded", "failed", "cancelled"]

MAX_BATCH_DOCUMENTS = 10_000
MAX_WAIT_SECONDS = 60

# An error's HTTP status follows from its kind, except for the codes in STATUS_OF_CODE.
STATUS_OF_KIND: dict[type[errors.ThemegraphError], int] = {
    errors.AccessError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.LimitError: 413,
    errors.InputError: 422,
    errors.UnavailableError: 503,
}
STATUS_OF_CODE = {"malformed_json": 400, "unauthorized": 401, "queue_full": 429, "disk_full": 507}


class Reply(Value):
    """Unknown fields are ignored, so that a client keeps working when the service gains some."""

    model_config = ConfigDict(extra="ignore")


class Problem(Reply):
    """An error, as RFC 9457 has it."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    code: str


class Page(Reply, Generic[T]):
    items: list[T]
    next: str | None
    """Send it back as `cursor` for the next page."""


class Paging(Value):
    cursor: str | None = Field(None, max_length=8000)
    """The `next` of the page before."""
    limit: int = Field(20, ge=1, le=1000)
    """The most items on a page."""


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


def settled(submission: Submission) -> tuple[bytes, str]:
    """A submission as a job stores it, with its options checked, and the digest of that.

    The id is left out. Sending a document with the digest that it already has does no work.
    """
    language = submission.options.get("language") or submission.language
    options = Options.of({**submission.options, "language": language})
    update = {"options": options.model_dump(exclude_defaults=True), "language": None}
    checked = submission.model_copy(update=update)
    stored = checked.model_dump_json(exclude={"id"}, exclude_defaults=True).encode()
    return stored, hashlib.sha256(stored).hexdigest()[:32]


class Failure(Reply):
    code: str
    message: str

    @classmethod
    def of(cls, error: errors.ThemegraphError) -> Self:
        return cls(code=error.code, message=error.message)


class Job(Reply):
    id: str
    status: Status
    collection: str
    document_id: str
    error: Failure | None = None
    outcome: Literal["created", "replaced", "unchanged"] | None = None
    """What a job that succeeded did to its document."""
    warnings: list[str] = []
    attempts: int = 0
    """How often it has killed or hung its worker."""
    submitted: datetime
    finished: datetime | None = None

    @property
    def done(self) -> bool:
        return self.status not in ("queued", "running")


class Refusal(Reply):
    """A line of a batch that became no job."""

    line: int
    error: Failure


class JobsQuery(Paging):
    collection: Name | None = None
    status: list[Status] = []
    """Only jobs in one of these states."""
    id: Annotated[list[str], Field(max_length=100)] = []
    """Only these jobs."""


class BatchQuery(Value):
    part: bool = False
    """The batch is one of several, so it gives way to single documents even if it has one line."""


class Wait(Value):
    wait: float = Field(0, ge=0, le=MAX_WAIT_SECONDS)
    """Seconds to wait for the job to end."""


class Reanalysis(Value):
    outdated: bool = False
    """Only the documents that another version of the analyser made."""
    cursor: str | None = Field(None, max_length=8000)
    """The `next` of the reply before: a call queues at most 1,000 documents."""


class CollectionInfo(Reply):
    name: str
    documents: int
    segments: int
    languages: list[str]


class DocumentInfo(Reply):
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


class KeyRequest(Value):
    name: Name
    write: bool = False
    """Whether the key may submit, change and delete."""
    collections: list[Name] | None = Field(None, max_length=1000)
    """The only collections that the key sees. Left out, it sees all."""


class ApiKey(Reply):
    name: str
    write: bool
    collections: list[str] | None
    key: str | None = None
    """Shown once, when it is made. Only its hash is stored."""


def path_segment(name: str) -> str:
    """Any text as one segment of a path. Bare dots are encoded too, or they would be resolved."""
    return quote(name, safe="") if name.strip(".") else name.replace(".", "%2E")
