"""The documents nearest to one: Lucene finds candidates, and their profiles rank them."""

import re
from functools import lru_cache

import numpy as np

from themegraph.collection.profiles import Background, similarities, stem_code
from themegraph.language.terms import stems_of
from themegraph.model.http import Page
from themegraph.model.questions.narrowing import Listing
from themegraph.model.questions.search import SimilarDocument
from themegraph_cypher.collection import scope_of
from themegraph_cypher.documents import StoredDocument, read_document
from themegraph_cypher.paging import ranked_page
from themegraph_cypher.questions.citations import quote
from themegraph_cypher.questions.search import lucene_settings
from themegraph_cypher.questions.selection import Selection

SAMPLE_DOCUMENTS = 400  # enough to tell common stems from telling ones
QUERY_STEMS = 80
CANDIDATE_SEGMENTS = 500
CANDIDATES = 100  # and so the most documents listed
SHARED_TERMS = 8


def similar(selection: Selection, document_id: str, listing: Listing) -> Page[SimilarDocument]:
    document = read_document(selection.store, selection.collection.name, document_id)
    profile = b"".join(
        row["profile"] for row in selection.rows("documents/profile", id=document_id)
    )
    background = _background(selection.whole)
    weight = background.weights(profile)
    spelling = _spellings(document)
    telling = sorted(spelling, key=lambda stem: (-weight.get(stem_code(stem), 0), stem))
    others = _candidates(selection, document, telling, weight, background)

    scores = similarities(profile, list(others.values()), background).tolist()
    ranking = sorted(zip(others, scores, strict=True), key=lambda item: (-item[1], item[0]))
    page, cursor = ranked_page([item for item in ranking if item[1] > 0], listing)
    stored = selection.documents(other for other, _ in page)
    codes = {stem_code(stem): stem for stem in spelling}
    items = []
    for other, score in page:
        if other in stored:
            theirs = background.weights(others[other])
            common = theirs.keys() & weight.keys() & codes.keys()
            best = sorted(common, key=lambda code: (-theirs[code] * weight[code], code))
            shared = [codes[code] for code in best[:SHARED_TERMS]]
            items.append(
                SimilarDocument(
                    document_id=other,
                    title=stored[other].title,
                    score=score,
                    shared_terms=list(dict.fromkeys(spelling[stem] for stem in shared)),
                    passage=quote(stored[other], shared, words=1),
                )
            )
    return Page(items=items, next=cursor)


def _candidates(
    selection: Selection,
    document: StoredDocument,
    stems: list[str],
    weight: dict[int, float],
    background: Background,
) -> dict[str, bytes]:
    """Profiles by id. A range scores as its boost alone, so no other collection sways it."""
    scope = scope_of(selection.collection.name)
    plain = [stem for stem in stems if re.fullmatch(r"\w+", stem)]
    # A stem that the sample shows in no other document is likely to find none: those go last.
    spread = background.spread(np.array([stem_code(stem) for stem in plain], dtype=np.int64))
    chosen = [plain[place] for place in np.argsort(spread < 2, kind="stable")[:QUERY_STEMS]]
    rare = [stem for stem in plain[: QUERY_STEMS // 2] if stem not in chosen]
    clauses = [
        f"[{scope}{stem} TO {scope}{stem}]^{weight.get(stem_code(stem), 0) + 0.01:.4f}"
        for stem in chosen + rare
    ]
    if not clauses:
        return {}
    rows = selection.rows(
        "search/similar",
        id=document.id,
        lucene=" ".join(clauses),
        settings=lucene_settings(selection, CANDIDATE_SEGMENTS + len(document.analysis.segments)),
        segments=CANDIDATE_SEGMENTS,
        limit=CANDIDATES,
    )
    return {row["id"]: row["profile"] for row in rows if row["profile"]}


def _spellings(document: StoredDocument) -> dict[str, str]:
    """The document's stems, each with the first of its plainest terms that has it."""
    spelling: dict[str, str] = {}
    stems = {term: stems_of(term, document.language) for term in document.concordance.terms}
    for term in sorted(stems, key=lambda term: len(stems[term])):
        for stem in stems[term]:
            spelling.setdefault(stem, term)
    return spelling


@lru_cache(maxsize=16)
def _background(selection: Selection) -> Background:
    rows = selection.rows("documents/sample", limit=SAMPLE_DOCUMENTS, profiles=True)
    return Background.of([row["profile"] for row in rows if row["profile"]])
