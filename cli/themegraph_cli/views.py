"""Tables and quotations, as lines for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import click

from themegraph_cli.terminal import paragraph, printable

if TYPE_CHECKING:
    from themegraph.model.questions.citations import Citation

Lines = Iterator[str]

STALE = "The collection has changed since. A worker is refreshing the topics."


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Lay rows out in columns, under a bold header."""
    cells = [
        [printable("" if cell is None else str(cell)) for cell in row] for row in (header, *rows)
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    first, *rest = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
    return "\n".join([click.style(first, bold=True), *rest])


def quotation(citation: "Citation | None") -> Lines:
    """Quote a passage, and say where it is from."""
    from themegraph.model.locations import place_name

    if citation:
        yield paragraph(f"“{citation.text}”", "    ")
        place = place_name(citation) or f"characters {citation.start}–{citation.end}"
        source = [citation.speaker, citation.title, citation.document_id, citation.date, place]
        yield click.style(paragraph(", ".join(filter(None, source)), "    — "), dim=True)


def share(part: float | None) -> str:
    """Write a share from 0 to 1 as a percentage."""
    return "" if part is None else f"{part:.1%}"
