"""A codebook from a table: a row for each code."""

import io
import re

from themegraph.errors import InputError
from themegraph.model.codebook import Codebook
from themegraph.reading.refusals import check_size
from themegraph.reading.sheets import sheet_of, text_stream

COLUMNS = {
    "name": ["name", "code name", "label", "topic", "theme", "category", "code"],
    "description": ["description", "definition"],
    "terms": ["terms", "keywords", "term", "keyword"],
    "examples": ["examples", "example"],
}
_BETWEEN_TERMS = re.compile(r"[,;|\n]")
_BETWEEN_EXAMPLES = re.compile(r"[|\n]")  # a sentence may have commas and semicolons of its own


def read_codebook(data: bytes, name: str) -> Codebook:
    """Read the codes in a CSV or TSV file. Rows with the same name add to one code.

    A bad row refuses the whole file, since the texts of its code would be given to the others.
    """
    check_size(len(data), name)
    sheet = sheet_of(text_stream(io.BytesIO(data), name), set(COLUMNS["name"]))
    columns = {role: column for role in COLUMNS if (column := sheet.column(*COLUMNS[role]))}
    if "name" not in columns:
        raise InputError(
            "invalid_codebook",
            f"The codebook {name} needs a header row with a column called 'name'. "
            "It may also have 'description', 'terms' and 'examples'.",
        )
    rows_by_name: dict[str, list[dict[str, str]]] = {}
    for line, row in sheet.records():
        if isinstance(row, InputError):
            raise row.at(f"{name}:{line}")
        cells = {role: row[columns[role]] if role in columns else "" for role in COLUMNS}
        if not cells["name"]:
            raise InputError("invalid_codebook", f"{name}:{line}: The code has no name. Give one.")
        rows_by_name.setdefault(cells["name"].casefold(), []).append(cells)
    if not rows_by_name:
        raise InputError("invalid_codebook", f"{name} has no codes. Add a row for each.")
    try:
        return Codebook.of([_code(rows) for rows in rows_by_name.values()])
    except InputError as error:
        raise error.at(name) from None


def _code(rows: list[dict[str, str]]) -> dict[str, object]:
    def items(role: str, between: re.Pattern[str]) -> list[str]:
        found = (item.strip() for row in rows for item in between.split(row[role]))
        return list(dict.fromkeys(filter(None, found)))

    descriptions = dict.fromkeys(row["description"] for row in rows)
    return {
        "name": rows[0]["name"],
        "description": " ".join(descriptions).strip() or None,
        "terms": items("terms", _BETWEEN_TERMS),
        "examples": items("examples", _BETWEEN_EXAMPLES),
    }
