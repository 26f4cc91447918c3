"""The documents nearest to one: Lucene finds candidates, and their profiles rank them."""

from functools import lru_cache

from themegraph.collection.profiles import Background
from themegraph.collection.questions.similar import Likeness
from themegraph.model.http import Page
from themegraph.model.questions.narrowing import Listing
from themegraph.model.questions.search import SimilarDocument
from themegraph_cypher.documents import StoredDocument, read_document
from themegraph_cypher.questions.search import lucene_settings
from themegraph_cypher.questions.selection import StoredSelection

SAMPLE_DOCUMENTS = 400  # enough to tell common stems from telling ones
CANDIDATE_SEGMENTS = 500
CANDIDATES = 100  # and so the most documents listed


def similar(
    selection: StoredSelection, document_id: str, listing: Listing
) -> Page[SimilarDocument]:
    """Find the selected documents that are most like one document of the collection."""
    document = read_document(selection.store, selection.collection.name, document_id)
    rows = selection.rows("documents/profile", id=document_id)
    profile = b"".join(row["profile"] for row in rows)
    likeness = Likeness(document.analysed, profile, _background(selection.whole))
    others = _candidates(selection, document, likeness.telling_stems())
    return likeness.nearest(others, listing, selection.analysed)


def _candidates(
    selection: StoredSelection, document: StoredDocument, weights: dict[str, float]
) -> dict[str, bytes]:
    """Profiles by id. A range scores as its boost alone, so no other collection sways it."""
    if not weights:
        return {}
    scope = selection.collection.scope
    clauses = (
        f"[{scope}{stem} TO {scope}{stem}]^{weight + 0.01:.4f}" for stem, weight in weights.items()
    )
    rows = selection.rows(
        "search/similar",
        id=document.id,
        lucene=" ".join(clauses),
        settings=lucene_settings(selection, CANDIDATE_SEGMENTS + len(document.analysis.segments)),
        segments=CANDIDATE_SEGMENTS,
        limit=CANDIDATES,
    )
    return {row["id"]: row["profile"] for row in rows if row["profile"]}


@lru_cache(maxsize=16)
def _background(selection: StoredSelection) -> Background:
    rows = selection.rows("documents/sample", limit=SAMPLE_DOCUMENTS)
    return Background.of([row["profile"] for row in rows if row["profile"]])
