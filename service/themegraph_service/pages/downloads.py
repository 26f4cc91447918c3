"""What a page shows, as a file: a table as CSV, and a chart as SVG.

A page sends the file, and not itself, when its address has the file's name as `download`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from flask import Response, request, stream_with_context

from themegraph.export.networks import NOT_XML
from themegraph.export.sheets import sheet_lines
from themegraph.export.topic_rows import every_item
from themegraph.model.http import Page
from themegraph.model.questions.citations import Citation
from themegraph.model.questions.narrowing import Listing, Narrowing
from themegraph.report.wording import narrowing_in_words
from themegraph_service.api.questions import selected
from themegraph_service.pages.asking import question
from themegraph_service.pages.rendering import templates

L = TypeVar("L", bound=Listing)
C = TypeVar("C", bound=Citation)
CITATION_COLUMNS = "text document_id title date speaker page start_time start end".split()


def wants(name: str) -> bool:
    """Tell whether this request is for the file of this name."""
    return request.args.get("download") == name


def sheet(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> Response:
    """Send a table as the file that was asked for. No cell of it can act as a formula."""
    return _attached(stream_with_context(sheet_lines(columns, rows, {})), "text/csv")


def passage_sheet(listing: L, read: Callable[[L], Page[C]], *more_columns: str) -> Response:
    """Send the passages of every page of a list, each with its citation."""
    passages = every_item(lambda paging: read(listing.model_copy(update=vars(paging))))
    return sheet([*more_columns, *CITATION_COLUMNS], map(vars, passages))


def picture(template: str, **values: object) -> Response:
    """Send a chart as the file that was asked for, under its collection's name and its filter."""
    collection, narrowing = (request.view_args or {})["collection"], question(Narrowing)
    selection = selected(collection, narrowing).indexed
    drawn = templates.get_template(f"pictures/{template}").render(
        collection=collection,
        documents=selection.size,
        narrowing=narrowing_in_words(narrowing, selection.catalog.facets),
        **values,
    )
    return _attached(iter([NOT_XML.sub(" ", drawn).strip()]), "image/svg+xml")


def _attached(pieces: Iterator[str], media_type: str) -> Response:
    response = Response(pieces, mimetype=media_type)
    response.headers.set("Content-Disposition", "attachment", filename=request.args["download"])
    return response
