"""Tables: how to read one, and what the service says of one that it was sent."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, ValidationError

from themegraph.errors import InputError, explain
from themegraph.model.document import Value
from themegraph.model.http import Page, Reply
from themegraph.model.jobs import Failure, Job, Message, Refusal

DateOrder = Literal["dmy", "mdy"]
OnConflict = Literal["refuse", "keep-both", "replace"]
"""What to do with a row whose id came from another file, with another text."""
NO_COLUMN = "none"
"""Given for the id, the date or the title, it says that no column is to be taken for that."""
OPENING_CHARACTERS = 80
"""Enough of a row's text for a person to know it by."""


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value or []


class Columns(Value):
    """Which columns of a table, or fields of its JSON, hold what. Those left out are found."""

    text_column: Annotated[list[str], BeforeValidator(_listed)] = []
    """A table's column of texts. With several, each of their cells is a document."""
    all_text_columns: bool = False
    """Make a document of each cell in every column of prose, such as a survey's open questions."""
    id_column: str | None = None
    """A table's column of ids, or none."""
    date_column: str | None = None
    """A table's column of dates, or none."""
    title_column: str | None = None
    """A table's column of titles, or none."""
    date_order: DateOrder | None = None
    """How to read 01/02/2024, where no other row shows it."""
    sheet: str | None = None
    """The only sheet of a workbook to read."""

    @classmethod
    def of(cls, values: Mapping[str, object]) -> Self:
        """Make the choices from a caller's keywords, or raise an error that names the bad one."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise InputError("invalid_option", f"Bad option. {explain(error)}.") from None

    @property
    def chosen(self) -> dict[str, str]:
        """The column that was named for each role but the text."""
        names = {"id": self.id_column, "date": self.date_column, "title": self.title_column}
        return {role: name for role, name in names.items() if name}

    @property
    def declined(self) -> set[str]:
        """The roles that no column is to have."""
        return {role for role, name in self.chosen.items() if name == NO_COLUMN}


class GoneRow(Reply):
    """A stored row that its table no longer has."""

    id: str
    table: str
    opening: str
    """The start of its text. It is empty while the row is still queued."""


class RefusedRows(Reply):
    """The rows of one sheet that are refused for one cause, or a refused file of an archive."""

    source: str
    """The file, with its sheet in brackets if it has several."""
    rows: list[int]
    """Numbered as a spreadsheet shows them, where the header is usually row 1."""
    error: Failure
    """That of the first."""
    alike: bool
    """Whether the others have the very same message."""


class SampleRow(Reply):
    """One of a table's first rows."""

    row: int
    cells: list[str]
    """By column. A long one is cut short."""


class TablePreview(Reply):
    """How a table would be read. The columns and rows are those of its first sheet with texts."""

    sheets: list[str]
    """Those in view, if the workbook has several."""
    columns: list[str]
    rows: list[SampleRow]
    chosen: Columns
    """The columns that were named or found, and the sheet that they are in."""
    documents: int
    """How many the whole table gives."""
    refused: list[RefusedRows]
    notes: list[Message]
    problem: Failure | None
    """Why it cannot be read as it is, such as that its text may be in either of two columns."""


class BatchPage(Page[Job | Refusal]):
    """A job or a refusal for each document of a batch, and what else its sender should know."""

    notes: list[Message] = Field([], exclude_if=lambda notes: not notes)
    """Which columns were chosen, and what was passed over."""
    refused: list[RefusedRows] = Field([], exclude_if=lambda groups: not groups)
    """The refusals of a file's rows again, by cause."""
    gone: list[GoneRow] = Field([], exclude_if=lambda rows: not rows)
    """The stored rows that the table no longer has. They are deleted only with `prune`."""
    pruned: bool = Field(False, exclude_if=lambda pruned: not pruned)
    """Whether the rows in `gone` were deleted."""
