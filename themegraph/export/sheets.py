"""CSV for a spreadsheet: rows about documents, each followed by its document's metadata."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

from themegraph.model.document import Metadata

QUOTE_COLUMNS = (
    "topic topic_label text document_id title date speaker page start_time end_time "
    "segment label start end score"
).split()
DOCUMENT_COLUMNS = "topic topic_label document_id title date main share segments".split()
TOPIC_COLUMNS = (
    "topic topic_label level parent code terms segments passages share main_topic_of "
    "split earlier later z direction"
).split()
BREAKDOWN_COLUMNS = "topic topic_label key group group_documents documents share mean".split()
PAIR_COLUMNS = "topic topic_label other other_label documents lift correlation".split()
MAX_METADATA_COLUMNS = 1000  # the rest of the keys share one column, as JSON
_REST = "other_metadata"
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")  # a table's numbers arrive as text


def sheet_lines(
    columns: Sequence[str], rows: Iterable[Mapping[str, object]], metadata: Mapping[str, Metadata]
) -> Iterator[str]:
    """Write a header and the rows. `metadata` is by the rows' `document_id`.

    A key that is the name of one of the columns gets "metadata." before it.
    """
    uses = Counter(key for own in metadata.values() for key in own)
    keys = sorted(key for key, _ in uses.most_common(MAX_METADATA_COLUMNS))
    rest = uses.keys() - set(keys)
    names = [f"metadata.{key}" if key.casefold() in (*columns, _REST) else key for key in keys]
    # Without the mark, Excel does not read UTF-8.
    yield "\ufeff" + _line([*columns, *names, *[_REST] * bool(rest)], csv.QUOTE_MINIMAL)
    for row in rows:
        own = metadata.get(str(row.get("document_id")), {})
        others = [{key: own[key] for key in own if key in rest} or None] * bool(rest)
        yield _line([*map(row.get, columns), *map(own.get, keys), *others], csv.QUOTE_NONNUMERIC)


def _line(cells: Iterable[object], quoting: Literal[0, 2]) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=quoting).writerow(map(_inert, cells))
    return line.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula. An apostrophe keeps it text."""
    if isinstance(cell, list | dict):
        return json.dumps(cell, ensure_ascii=False)
    if isinstance(cell, str) and (cell[:1] in "\t\r\n" or cell.lstrip()[:1] in "=+-@＝＋－＠"):
        return f"'{cell}" if cell.strip() and not _NEGATIVE_NUMBER.fullmatch(cell) else cell
    return cell
