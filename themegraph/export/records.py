"""JSON Lines: whole documents, and segments for a retrieval index."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from themegraph.layout.markup import marked_up
from themegraph.model.analysis import Analysis
from themegraph.model.document import Structure, Wrapping

_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def document_line(analysis: Analysis, structure: Structure, options: Mapping[str, object]) -> str:
    """Write an Analysis, with the structure and options that let `ingest` reach it again."""
    layout = structure.model_dump(exclude_defaults=True)
    return json_line(**analysis.model_dump(), structure=layout, options=options)


def segment_lines(
    collection: str,
    analysis: Analysis,
    wrappings: Sequence[Wrapping],
    vectors: Sequence[list[float]] = (),
) -> Iterator[str]:
    """Write each segment. Its id follows from its text, so it outlasts an edit elsewhere."""
    seen: Counter[str] = Counter()
    for position, segment in enumerate(analysis.segments):
        text = marked_up(analysis.text, wrappings, segment.start, segment.end)
        seen[text.strip()] += 1
        identity = json.dumps([collection, analysis.id, text.strip(), seen[text.strip()]])
        yield json_line(
            type="segment",
            id=hashlib.sha256(identity.encode()).hexdigest()[:32],
            document_id=analysis.id,
            title=analysis.title,
            date=analysis.date,
            metadata=analysis.metadata,
            segment=position,
            **segment.model_dump(),
            text=text,
            **({"vector": vectors[position]} if vectors else {}),
        )


def json_line(**fields: object) -> str:
    """Write one line. Line separators are escaped, since some readers break at them."""
    return json.dumps(fields, ensure_ascii=False).translate(_SEPARATORS) + "\n"
