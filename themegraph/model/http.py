"""What every route shares: names, pages of items, and errors with their HTTP statuses."""

from typing import Annotated, Generic, TypeVar
from urllib.parse import quote

from pydantic import ConfigDict, Field

from themegraph import errors
from themegraph.model.document import Value

T = TypeVar("T")
Name = Annotated[
    str,
    Field(min_length=1, max_length=100, pattern=r"^[^\x00-\x1f]*$"),
    errors.advised("leave out tabs, line breaks and other control characters"),
]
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


Parts = Annotated[
    list[errors.Part],
    Field(
        exclude_if=lambda parts: all(isinstance(part, str) for part in parts),
        description="The message as words and options, if it names any, for a client to spell.",
    ),
]


def as_field(option: errors.Option) -> str:
    """Spell an option as a field or a parameter of a request: `date_order=dmy`."""
    return f"{option.name}={option.value}" if option.value else option.name


class Problem(Reply):
    """An error, as RFC 9457 has it."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    code: str
    parts: Parts = []


class Page(Reply, Generic[T]):
    """Some items of a list."""

    items: list[T]
    next: str | None
    """Send it back as `cursor` for the next page."""


class Paging(Value):
    """Which page of a list to give."""

    cursor: str | None = Field(None, max_length=8000)
    """The `next` of the page before."""
    limit: int = Field(20, ge=1, le=1000)
    """The most items on a page."""


def path_segment(name: str) -> str:
    """Any text as one segment of a path. Bare dots are encoded too, or they would be resolved."""
    return quote(name, safe="") if name.strip(".") else name.replace(".", "%2E")
