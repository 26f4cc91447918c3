"""A collection's codebook: shown, edited in a form, or taken from a file."""

from flask import Response, redirect, request
from flask.typing import ResponseReturnValue

from themegraph.collection.questions.topics import topic_sizes
from themegraph.errors import InputError
from themegraph.model.codebook import Code, Codebook
from themegraph.reading.codebooks import read_codebook
from themegraph_service.api import topics as operations
from themegraph_service.api.questions import COLLECTION
from themegraph_service.pages.asking import ask
from themegraph_service.pages.downloads import sheet, wants
from themegraph_service.pages.rendering import pages, within
from themegraph_service.pages.topic_tabs import tab, topics_in_view
from themegraph_service.pages.wording import worded

FIELDS = tuple(Code.model_fields)
LISTS = ("terms", "examples")  # in a form and a file, these have one item a line
CodeRow = dict[str, str]


@pages.get(f"{COLLECTION}/codebook")
def codebook(collection: str) -> Response:
    """Show the codes, each with the passages that it has."""
    rows = _stored_rows(collection)
    return sheet(FIELDS, rows) if wants("codebook.csv") else _page(collection, rows)


@pages.post(f"{COLLECTION}/codebook")
def save_codebook(collection: str) -> ResponseReturnValue:
    """Replace the codebook by a file's or the form's. What was typed is kept if it is refused."""
    columns = map(request.form.getlist, FIELDS)
    typed = [dict(zip(FIELDS, row, strict=True)) for row in zip(*columns, strict=False)]
    rows = [row for row in typed if "".join(row.values()).strip()]
    try:
        if file := request.files.get("file"):
            rows = _stored_rows(collection)
            codes = read_codebook(file.read(), file.filename or "The file")
        elif "name" in request.form:
            codes = Codebook.of([_code(row) for row in rows])
        else:
            rows = _stored_rows(collection)
            raise InputError("invalid_codebook", "Choose a CSV file.")
    except InputError as error:
        return _page(collection, rows, worded(error)), 422
    ask(operations.set_codebook, collection, codes)
    return redirect(within("codebook"), 303)


def _page(collection: str, rows: list[CodeRow], refusal: str | None = None) -> Response:
    selection, view = topics_in_view(collection)
    sizes = {own.topic.label: own for own in topic_sizes(view, selection.chosen, 0)}
    coded = {label: own for label, own in sizes.items() if own.topic.code}
    return tab("codebook.html", collection, rows=rows, sizes=coded, refusal=refusal)


def _stored_rows(collection: str) -> list[CodeRow]:
    codes = map(vars, ask(operations.read_codebook, collection).codes)
    return [
        {name: "\n".join(code[name]) if name in LISTS else code[name] or "" for name in FIELDS}
        for code in codes
    ]


def _code(row: CodeRow) -> dict[str, object]:
    if not row["name"].strip():
        raise InputError("invalid_codebook", "A code has no name. Give it one, or remove it.")
    lists = {name: [line for line in row[name].splitlines() if line.strip()] for name in LISTS}
    return {"name": row["name"], "description": row["description"].strip() or None, **lists}
