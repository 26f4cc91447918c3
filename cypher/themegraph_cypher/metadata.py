"""A Document's details as properties, so that Cypher can use each scalar metadata value."""

import json
from collections.abc import Sequence
from itertools import islice

from themegraph.model.document import Metadata
from themegraph_cypher.store import Cypher, Row

PREFIX = "metadata."
# Neo4j never frees a property key. A key past these limits is kept in `metadata` alone.
MAX_KEYS_A_STORE = 10_000
MAX_KEYS_A_DOCUMENT = 500
MAX_KEY_CHARACTERS = 500


def metadata_properties(cypher: Cypher, documents: Sequence[Metadata]) -> list[Row]:
    """Return each document's `metadata` as JSON, and a property for each of its scalar values."""
    wanted = list(map(_scalars, documents))
    keys = set(cypher.rows("documents/metadata_keys")[0]["keys"]) if any(wanted) else set()
    for key in (key for own in wanted for key in own):
        if len(keys) < MAX_KEYS_A_STORE:
            keys.add(key)
    return [
        {key: value for key, value in own.items() if key in keys}
        | {"metadata": json.dumps(metadata, ensure_ascii=False)}
        for metadata, own in zip(documents, wanted, strict=True)
    ]


def _scalars(metadata: Metadata) -> Row:
    """Neo4j's integers have 64 bits, so a longer one becomes its digits."""
    scalars = (
        (PREFIX + key, str(value) if isinstance(value, int) and abs(value) >= 2**63 else value)
        for key, value in metadata.items()
        if isinstance(value, str | int | float) and len(key) <= MAX_KEY_CHARACTERS
        if "\0" not in key
    )
    return dict(islice(scalars, MAX_KEYS_A_DOCUMENT))
