"""What callers pass as many documents: a list, a pandas Series, or a column of a DataFrame."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from themegraph.errors import InputError, Option, ThemegraphError
from themegraph.model.document import Document
from themegraph.model.options import Options
from themegraph.pipeline import analyze_document
from themegraph.reading.columns import text_columns
from themegraph.reading.entries import File
from themegraph.reading.records import document_of
from themegraph.reading.sheets import SAMPLE_ROWS
from themegraph.runtime.batches import BATCH_CHARACTERS, attempt, past_errors
from themegraph.runtime.parallel import in_processes

R = TypeVar("R")
Work = Callable[[list[Document]], Sequence[R | ThemegraphError]]
"""From a batch of documents to a result for each, or else the error that refused it."""


def is_pandas(value: object, kind: str) -> bool:
    """Say whether a value is a "Series" or a "DataFrame". This never imports pandas."""
    return "pandas" in sys.modules and isinstance(value, getattr(sys.modules["pandas"], kind))


def check_many(texts: object, function: str) -> None:
    """Refuse what can be iterated but would not yield texts, such as a frame's column names."""
    if isinstance(texts, str | bytes | Document):
        mend = "Use analyze for one."
    elif hasattr(texts, "columns"):
        mend = 'Give it the column of texts, such as frame["text"], not the whole table.'
    elif isinstance(texts, Mapping):
        mend = "Give it the mapping's values()."
    elif not isinstance(texts, Iterable):
        mend = f"It was given a {type(texts).__name__}."
    else:
        return
    raise InputError("invalid_input", f"{function} takes a list of texts. {mend}")


def text_cells(frame: Any, column: str | None) -> Any:
    """Return a DataFrame's column of texts: the one named, or else as for a CSV file."""
    names = list(map(str, frame.columns))
    if column is None:
        cells = frame.head(SAMPLE_ROWS).itertuples(index=False)
        sample = [
            {
                name: cell if isinstance(cell, str) else ""
                for name, cell in zip(names, row, strict=True)
            }
            for row in cells
        ]
        column = text_columns(names, sample, "The frame")[0]
    elif str(column) not in names:
        message = f"The frame has no column {column!r}. Give one of {', '.join(names[:30])} as "
        raise InputError("unknown_column", message, Option("text_column"), ".")
    return frame.iloc[:, names.index(str(column))]


def named_rows(texts: Any) -> Iterator[tuple[str, object]]:
    """Yield each row with a name to find it by: its index in a Series, or its place from 0."""
    for label, row in texts.items() if is_pandas(texts, "Series") else enumerate(texts):
        has_id = isinstance(row, Document) and row.id is not None
        yield f"Row {label} ({row.id})" if has_id else f"Row {label}", row


def document_in(row: object) -> Document:
    """Return the document in a row, or raise the InputError that says why there is none."""
    if isinstance(row, Document):
        return row
    if isinstance(row, File):
        return row.read()
    if isinstance(row, str):
        return document_of({"text": row})
    if row is None or str(row) in ("nan", "<NA>", "NaT"):
        raise InputError("empty_text", "The text is missing: there is nothing to analyse.")
    raise InputError(
        "invalid_input", f"The text must be a string or a Document, not {type(row).__name__}."
    )


def each_document(
    work: Work[R], rows: Iterable[object], processes: int
) -> Iterator[R | ThemegraphError]:
    """Yield for each row, in order, what `work` makes of its document, or else the error."""
    if not isinstance(processes, int) or processes < 1:
        raise InputError("invalid_option", "Give ", Option("processes"), " as 1 or more.")
    return in_processes(partial(_read_and_work, work), rows, _characters, processes, load_english)


def load_english() -> None:
    """Load all that analysing English needs, so that processes forked from now on share it."""
    text = "The tide comes in. Waders leave the mudflats with the tide.\n\nThe tide goes out."
    analyze_document(Document(text=text), Options())


def _read_and_work(work: Work[R], rows: list[object]) -> list[R | ThemegraphError]:
    return past_errors(work, [attempt(document_in, row) for row in rows])


def _characters(row: object) -> int:
    text = row.text if isinstance(row, Document) else row
    return len(text) if isinstance(text, str) else BATCH_CHARACTERS // 2 * isinstance(row, File)
