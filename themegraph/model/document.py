"""A Document: a text, and what a reader found out about its layout.

Every offset counts code points in `Document.text`.
"""

import datetime
import json
import re
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    WithJsonSchema,
    model_validator,
)

from themegraph.errors import InputError, LimitError

MAX_FILE_BYTES = 128 * 2**20
MAX_WORDS = 2_500_000
MAX_CHARACTERS = 25_000_000
MAX_METADATA_BYTES = 2**20
MAX_MARKUP_CHARACTERS = 2100  # room for the longest URL that browsers have long agreed on

_ISO_DATE = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2})([Tt ].+)?)?)?")


def iso_date(value: object) -> str:
    """An ISO 8601 year, month or day, checked. A timestamp gives its day."""
    spelling = str(value).strip()
    parts = _ISO_DATE.fullmatch(spelling)
    if not parts:
        raise ValueError(f"{spelling[:40]!r} is not a date; write 2024, 2024-03 or 2024-03-31")
    year, month, day, time = parts.groups()
    datetime.date(int(year), int(month or 1), int(day or 1))
    if time:
        datetime.datetime.fromisoformat(spelling.upper())
    return spelling[:10]


def check_length(text: str) -> None:
    """Refuse a text that is past the limits."""
    if len(text) > MAX_CHARACTERS:
        raise too_long(f"{MAX_CHARACTERS:,} characters")
    if len(text) > 2 * MAX_WORDS and _count_words(text) > MAX_WORDS:
        raise too_long(f"{MAX_WORDS:,} words")


def too_long(limit: str) -> LimitError:
    """Return the error for a text that is past a limit."""
    return LimitError("text_too_long", f"The text is past the limit of {limit}. Split it in parts.")


def _count_words(text: str) -> int:
    """A stretch at a time, so that no list of all the words is built."""
    stretch = 2**20
    starts = range(0, len(text), stretch)
    cut = sum(not (text[at - 1].isspace() or text[at].isspace()) for at in starts[1:])
    return sum(len(text[at : at + stretch].split()) for at in starts) - cut


_PAIR = {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2}
Span = Annotated[tuple[int, int], WithJsonSchema(_PAIR)]  # Few tools read OpenAPI's own tuples.
MarkKind = Literal["number", "citation", "credit", "boilerplate"]
Metadata = dict[str, JsonValue]
DocumentId = Annotated[str, Field(min_length=1, max_length=1000)]
IsoDate = Annotated[str, BeforeValidator(iso_date)]


class Value(BaseModel):
    """A frozen record. Unknown fields are refused, so that a misspelt one cannot pass unseen."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        defer_build=True,
    )


class Block(Value):
    """A paragraph, a heading, or an aside, which stays in the text and out of the results."""

    start: int
    end: int
    kind: Literal["paragraph", "heading", "aside"] = "paragraph"
    level: int = Field(default=0, ge=0, le=100)
    """A heading's depth, from 1. The document's own title has 0."""
    speaker: str | None = None


class Cue(Value):
    """When the text from `offset` on is spoken, in seconds."""

    offset: int
    start: float
    end: float


class Mark(Value):
    """A stretch that is parsed with the rest, but is not what the text is about."""

    start: int
    end: int
    kind: MarkKind
    """A heading's `number` and a `citation`'s names give no keyphrase. A sentence that holds
    `boilerplate` is not quoted in a summary, and one that holds a `credit` gives neither."""


class Wrapping(Value):
    """What a Markdown file had around a stretch: a link's brackets and target, or a code fence."""

    start: int
    end: int
    opening: str = Field(max_length=MAX_MARKUP_CHARACTERS)
    closing: str = Field(max_length=MAX_MARKUP_CHARACTERS)


class Structure(Value):
    """The layout of a text. Each list is in reading order, and only marks may overlap."""

    blocks: list[Block]
    muted: list[Span] = []
    """Stretches inside blocks that analysis skips: speaker labels, timestamps, citation marks."""
    pages: list[int] = []
    """The offset at which each page starts."""
    cues: list[Cue] = []
    marks: list[Mark] | None = None
    """Left out, they are found from the text and its blocks."""
    wrappings: list[Wrapping] = []
    """Analysis never sees these. The `segments` export puts them back."""

    def check_within(self, length: int) -> None:
        """Raise ValueError unless everything lies in order within a text of this length."""
        _check_order("blocks", ((block.start, block.end) for block in self.blocks), length)
        _check_order("muted", self.muted, length)
        _check_order("pages", ((start, start) for start in self.pages), length)
        _check_order("cues", ((cue.offset, cue.offset) for cue in self.cues), length)
        _check_order("wrappings", ((one.start, one.end) for one in self.wrappings), length)
        for i, mark in enumerate(self.marks or ()):
            if not 0 <= mark.start <= mark.end <= length:
                raise ValueError(
                    f"structure.marks.{i}: offsets must rise, within the text's length of {length}"
                )
        if self.pages and self.pages[0]:
            raise ValueError("structure.pages: the first page must start at 0")
        if not all(0 <= cue.start <= cue.end for cue in self.cues):
            raise ValueError(
                "structure.cues: a cue starts before 0 seconds, or ends before it starts"
            )


class Document(Value):
    """One text to analyse."""

    text: str
    id: DocumentId | None = None
    title: str | None = None
    language: str | None = None
    date: IsoDate | None = None
    """ISO 8601: a year, a month or a day. A timestamp is cut to its day."""
    metadata: Metadata = {}
    structure: Structure | None = None
    """Left out, it is inferred from the text."""
    warnings: list[str] = []
    options: dict[str, JsonValue] = {}
    """The options that the document brings, as exported ones do, to be checked by `Options.of`."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_length(self.text)
        _encoded("text", self.text)
        _encoded("title", self.title or "")
        _encoded("language", self.language or "")
        _encoded("warnings", "".join(self.warnings))
        if self.options:
            _encoded("options", json.dumps(self.options, ensure_ascii=False))
        if self.metadata:
            metadata = json.dumps(self.metadata, ensure_ascii=False, allow_nan=False)
            if len(_encoded("metadata", metadata)) > MAX_METADATA_BYTES:
                limit = f"{MAX_METADATA_BYTES // 2**20} MB"
                raise LimitError(
                    "metadata_too_large", f"The metadata is past the limit of {limit}."
                )
        if self.structure:
            self.structure.check_within(len(self.text))
            _encoded("structure", "".join(block.speaker or "" for block in self.structure.blocks))
        return self


def _check_order(field: str, spans: Iterable[Span], length: int) -> None:
    position = 0
    for i, (start, end) in enumerate(spans):
        if not position <= start <= end <= length:
            raise ValueError(
                f"structure.{field}.{i}: offsets must rise, without overlap, "
                f"from 0 to the text's length of {length}"
            )
        position = end


def _encoded(field: str, value: str) -> bytes:
    try:
        return value.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            "invalid_text",
            f"The {field} has half a character, U+{ord(value[error.start]):04X}, at offset "
            f"{error.start}. It was cut or decoded wrongly: save it again as UTF-8.",
        ) from None
