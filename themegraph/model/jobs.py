"""Jobs: what the service answers to a submission, and how to ask after one."""

from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import Field

from themegraph import errors
from themegraph.model.document import Value
from themegraph.model.http import (
    Name,
    Paging,
    Reply,
)

Status = Literal["queued", "running", "succeeded", "failed", "cancelled"]
MAX_WAIT_SECONDS = 60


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


class Wait(Value):
    wait: float = Field(0, ge=0, le=MAX_WAIT_SECONDS)
    """Seconds to wait for the job to end."""
