"""A table's rows as documents, once it is known what each column holds."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from themegraph.errors import InputError, Option
from themegraph.model.document import Document
from themegraph.model.tables import DateOrder
from themegraph.reading.columns import Roles
from themegraph.reading.dates import date_of, order_of
from themegraph.reading.entries import Note, Rejected, TableRow
from themegraph.reading.records import Record, document_of, is_blank, missing_text_field

PART = "#"
"""In an id, this comes before a row's number, and before its sheet or its question."""


@dataclass
class Grid:
    """The rows of one sheet, or of one JSON file."""

    name: str
    records: Callable[[], Iterable[Record]]
    """Yields the rows from the first, each time that it is called."""
    columns: list[str]
    date_order: DateOrder | None
    roles: Roles | None = None
    """None until they are found, and for JSON whose fields are a Document's own."""
    row_of: Mapping[int, int] = field(default_factory=dict)
    """By line, where a spreadsheet gives the row another number."""
    subheader_lines: Sequence[int] = ()
    tab: str | None = None
    """The sheet's name, in a workbook that has several."""
    is_json: bool = False

    def row_at(self, line: int) -> int:
        """Return the number that a spreadsheet shows for the row that starts on a line."""
        return self.row_of.get(line, line)

    def entries(self, table: str, numbers: Iterator[int]) -> Iterator[TableRow | Rejected | Note]:
        """Say how the rows are read, and yield them. Each takes the next of `numbers`."""
        yield from self._notes()
        order = self.date_order or order_of(self._dates())
        line_of: dict[str, int] = {}
        undated: InputError | None = None
        for line, record in self.records():
            source, number = f"{self.name}:{line}", next(numbers)
            try:
                if isinstance(record, InputError):
                    raise record
                fields, problem = self._dated(self._fields(record), order)
                undated = undated or problem
                documents = self._documents(fields, record)
                key = next(iter(documents.values())).id
                if key and line_of.setdefault(key, line) != line:
                    raise self._repeated(key, line_of[key])
            except InputError as error:
                yield Rejected(source, error, row=self.row_at(line))
                continue
            stem = f"{key}{PART}{self.tab}" if key and self.tab else key or f"{table}{PART}{number}"
            for part, document in documents.items():
                named = document.model_copy(update={"id": stem + part})
                yield TableRow(named, source, key, self.row_at(line))
        if undated:
            yield Note((f"{self.name}: Some rows are left without a date. ", *undated.parts))

    def _notes(self) -> Iterator[Note]:
        if self.roles:
            yield Note((f"{self.name}: ", *self.roles.described()))
        if self.subheader_lines:
            last = self.row_at(self.subheader_lines[-1])
            yield Note(
                (f"{self.name}: The header goes on to row {last}. The data start after it.",)
            )

    @property
    def _date_column(self) -> str:
        return self.roles.others.get("date", "") if self.roles else "date"

    def _dates(self) -> Iterator[str]:
        for _, record in self.records() if self._date_column else ():
            if isinstance(record, Mapping) and isinstance(
                cell := record.get(self._date_column), str
            ):
                yield cell

    def _fields(self, record: Mapping[str, object]) -> dict[str, object]:
        """A Document's fields, but for the text. Columns that have no role are its metadata."""
        if not self.roles:
            return dict(record)
        roles = self.roles
        kept = {"language", "metadata", "structure", "warnings", "options"} if self.is_json else ()
        fields = {name: record.get(name) for name in kept}
        fields |= {role: record.get(column) for role, column in roles.others.items()}
        used = {*kept, *roles.texts, *roles.others.values()}
        used -= {self._date_column} if roles.date_is_guess else set()
        metadata = {name: cell for name, cell in record.items() if name not in used and cell != ""}
        given = fields.get("metadata") or {}
        sheet = {"sheet": self.tab} if self.tab else {}
        return fields | {"metadata": sheet | metadata | given if isinstance(given, dict) else given}

    def _dated(
        self, fields: dict[str, object], order: DateOrder | None
    ) -> tuple[dict[str, object], InputError | None]:
        """An answer is worth more than its date: a cell that is no date moves to the metadata."""
        cell = fields.get("date")
        if not isinstance(cell, str | int):
            return fields, None
        try:
            return fields | {"date": date_of(str(cell), order)}, None
        except InputError as error:
            if error.code == "ambiguous_date" and not (self.roles and self.roles.date_is_guess):
                raise
            metadata, warnings = fields.get("metadata") or {}, fields.get("warnings") or []
            if not (isinstance(metadata, dict) and isinstance(warnings, list)):
                raise
            warning = f"{str(cell)[:40]!r} cannot be read as one date, so the document has none."
            changes = {
                "date": None,
                "metadata": metadata | {self._date_column: cell},
                "warnings": [*warnings, warning],
            }
            return fields | changes, error

    def _documents(
        self, fields: dict[str, object], record: Mapping[str, object]
    ) -> dict[str, Document]:
        """A document for each answer in a row, by what its id ends with."""
        if not self.roles:
            return {"": document_of(fields)}
        texts = self.roles.texts
        if not any(column in record for column in texts):
            raise missing_text_field(record, texts[0])
        answered = [column for column in texts if not is_blank(record.get(column))]
        if not answered:
            named = " and ".join(repr(column[:40]) for column in texts)
            raise InputError("empty_text", f"There is nothing to analyse in {named}.")
        documents = {column: document_of(fields | {"text": record[column]}) for column in answered}
        if len(texts) == 1:
            return {"": documents[texts[0]]}
        return {
            f"{PART}{column[:200]}": document.model_copy(
                update={"metadata": document.metadata | {"question": column}}
            )
            for column, document in documents.items()
        }

    def _repeated(self, key: str, line: int) -> InputError:
        place = f"on line {line}" if self.is_json else f"in row {self.row_at(line)}"
        return InputError(
            "duplicate_id",
            f"The id {key!r} is also {place}. Give each row its own, or choose another ",
            Option("id_column"),
            ".",
        )
