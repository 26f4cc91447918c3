"""Jobs: what the service answers to a submission, and how to ask after one."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import Field

from themegraph import errors
from themegraph.model.document import Value
from themegraph.model.http import Name, Page, Paging, Parts, Reply, as_field

Status = Literal["queued", "running", "succeeded", "failed", "cancelled"]
MAX_WAIT_SECONDS = 60


class Message(Reply):
    """Something that the service tells a person."""

    message: str
    parts: Parts = []

    @staticmethod
    def saying(parts: Sequence[errors.Part]) -> "Message":
        """Make a message of words and options."""
        return Message(message=errors.spelled(parts, as_field), parts=list(parts))


class Failure(Message):
    """Why a job failed, or why a document became no job."""

    code: str

    @classmethod
    def of(cls, error: errors.ThemegraphError) -> Self:
        """Describe an error as the API does."""
        message = errors.spelled(error.parts, as_field)
        return cls(code=error.code, message=message, parts=list(error.parts))

    def as_error(self) -> errors.InputError:
        """Return the error that this describes, for another interface to raise or to spell."""
        return errors.InputError(self.code, *(self.parts or [self.message]))


class Job(Reply):
    """The work of analysing and storing one document."""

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
    digest: str | None = None
    """That of its input. A job that analyses a stored document again has none."""
    table: str | None = None
    """The file that its document is a row of."""
    text_digest: str | None = None
    """What that row is known by."""
    submitted: datetime
    finished: datetime | None = None

    @property
    def done(self) -> bool:
        """Whether the job has ended, well or not."""
        return self.status not in ("queued", "running")


class Refusal(Reply):
    """A line of a batch that became no job."""

    line: int
    error: Failure


class ReanalysisPage(Page[Job]):
    """The jobs that analyse stored documents again, and what they cannot bring up to date."""

    send_again: list[str] = []
    """The ids of the files whose reader has changed. Their old extraction is all that is stored."""


class JobsQuery(Paging):
    """Which jobs to list."""

    collection: Name | None = None
    status: list[Status] = []
    """Only jobs in one of these states."""
    id: Annotated[list[str], Field(max_length=100)] = []
    """Only these jobs."""
    current: bool = False
    """Only those that still tell how things are: not a failure that was dismissed or whose document
    has been sent again, nor a success whose document has since been replaced or deleted."""


class Wait(Value):
    """How long a request may wait for a job."""

    wait: float = Field(0, ge=0, le=MAX_WAIT_SECONDS)
    """Seconds to wait for the job to end."""
