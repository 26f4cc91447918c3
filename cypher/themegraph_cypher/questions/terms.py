"""A collection's keyphrases, and what the graph knows of one term."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import NamedTuple

from themegraph.errors import NotFoundError
from themegraph.language.tokens import Tokens
from themegraph.model.http import Page
from themegraph.model.questions.citations import Hit
from themegraph.model.questions.narrowing import Listing
from themegraph.model.questions.terms import RankedTerm, TermProfile
from themegraph_cypher.paging import ranked_page
from themegraph_cypher.questions.citations import QUOTED_WORDS, quote_term
from themegraph_cypher.questions.search import best_matches, documents_with, hits
from themegraph_cypher.questions.selection import Selection

MAX_KEYPHRASES = 2000
CENTRAL_DOCUMENTS = 10
LINKS = 20


class Tally(NamedTuple):
    term: str
    documents: int
    score: float


def keyphrases(selection: Selection, listing: Listing) -> Page[RankedTerm]:
    tallies, cursor = ranked_page(_keyphrase_tallies(selection), listing)
    return Page(items=illustrated(selection, tallies, as_words=False), next=cursor)


def illustrated(selection: Selection, tallies: Sequence[Tally], as_words: bool) -> list[RankedTerm]:
    """Each term with a sentence from the document in which it is most central."""
    names = [tally.term for tally in tallies]
    rows = selection.rows("terms/central", names=names, words=as_words, limit=1)
    best = {row["name"]: row["best"][0] for row in rows if row["best"]}
    documents = selection.documents(place["id"] for place in best.values())
    ranked = []
    for tally in tallies:
        place = best.get(tally.term, {})
        document = documents.get(place.get("id", ""))
        passage = quote_term(document, tally.term) if document else None
        text = place.get("text") or tally.term
        ranked.append(RankedTerm(**tally._asdict(), text=text, passage=passage))
    return ranked


@lru_cache(maxsize=32)
def _keyphrase_tallies(selection: Selection) -> list[Tally]:
    (row,) = selection.rows("terms/keyphrases", limit=MAX_KEYPHRASES)
    tallies = [
        Tally(term, documents, round(points * selection.specificity(term), 6))
        for term, documents, points in row["terms"]
    ]
    return sorted(tallies, key=lambda tally: (-tally.score, tally.term))


@lru_cache(maxsize=256)
def term_profile(selection: Selection, text: str) -> TermProfile:
    name = find_term(selection, text)
    with ThreadPoolExecutor(1) as beside:  # for a common word each query reads thousands of Words
        links = beside.submit(selection.rows, "terms/links", name=name, limit=LINKS)
        rows = selection.rows("terms/central", names=[name], words=True, limit=CENTRAL_DOCUMENTS)
    if not (name and rows and rows[0]["documents"]):
        return _passing_mentions(selection, text)
    linked = {row["kind"]: row["terms"] for row in links.result()}
    documents = selection.documents(place["id"] for place in rows[0]["best"])
    return TermProfile(
        term=name,
        documents=rows[0]["documents"],
        passages=[
            Hit(**vars(quote_term(document, name, QUOTED_WORDS)), score=place["score"])
            for place in rows[0]["best"]
            if (document := documents.get(place["id"]))
        ],
        neighbours=linked.get("neighbours")
        or selection.rows("terms/mentioned_with", name=name, limit=LINKS),
        flows_in=linked.get("flows_in", []),
        flows_out=linked.get("flows_out", []),
    )


def find_term(selection: Selection, text: str) -> str | None:
    """The name of the Term that a user means, in whatever case and inflection."""
    names = spellings(text, selection.parsed(text) + selection.parsed(text.lower()))
    found = {row["name"] for row in selection.rows("terms/find", names=names)}
    return next((name for name in names if name in found), None)


def spellings(text: str, readings: list[Tokens]) -> list[str]:
    """What a term may be called, likeliest first."""
    keys = [tokens.key(0, len(tokens)) for tokens in readings]
    return list(dict.fromkeys([text, text.lower(), *keys, text.upper()]))


def no_such_term(text: str) -> NotFoundError:
    return NotFoundError("term_not_found", f"No document here has {text!r}. Try a search for it.")


def _passing_mentions(selection: Selection, text: str) -> TermProfile:
    """A term that is central nowhere has no place in the graph, but can still be found."""
    queries = selection.queries(text)
    ids = documents_with(selection, queries)
    if not ids:
        raise no_such_term(text)
    among = Selection(selection.store, selection.collection, ids)
    passages = hits(among, best_matches(among, queries, CENTRAL_DOCUMENTS), queries, QUOTED_WORDS)
    return TermProfile(
        term=text, documents=len(ids), passages=passages, neighbours=[], flows_in=[], flows_out=[]
    )
