"""An Analysis as a Document keeps it: compressed JSON."""

import json
from typing import Any

from themegraph.model.analysis import Analysis
from themegraph.model.packing import compressed, expanded

# Properties of the Document in their own right, and so not repeated in its stored Analysis.
KEPT_APART = ("id", "title", "date", "metadata", "text")
_LEFT_OUT: dict[str, Any] = dict.fromkeys(KEPT_APART, True) | {
    "segments": {"__all__": {"headings"}}  # which are read from its structure
}

# This is zlib's dictionary. What is stored cannot be read if it changes.
_KNOWN_JSON = (
    b'{"language":"en","warnings":[],"segments":[{"start":0,"end":,"label":"","theme":0,'
    b'"keyphrases":["","key_sentence":"."}],"keywords":[{"word":"","themerank":0.0,"isf":1},'
    b'{"word":"}],"keyphrases":[{"text":"","score":1.0,"mentions":[[]]},{"text":"","score":0.]]}],'
    b'"summary":[{"start":0,"end":,"text":".","rank":1,"score":0.,"keywords":[""]}],'
    b'"themes":[{"id":0,"label":"","words":[""]}],"modularity":0.0}'
)


def pack_analysis(analysis: Analysis) -> bytes:
    """Return what a Document keeps of its Analysis."""
    fields = analysis.model_dump_json(exclude=_LEFT_OUT, exclude_defaults=True)
    return compressed(fields.encode(), _KNOWN_JSON)


def analysis_fields(stored: bytes | str) -> dict[str, Any]:
    """Read what `pack_analysis` gave. Up to format 9, a Document kept the JSON itself."""
    return dict(json.loads(stored if isinstance(stored, str) else expanded(stored, _KNOWN_JSON)))
