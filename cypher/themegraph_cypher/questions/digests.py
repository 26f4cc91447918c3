"""A summary across documents: of a collection, a topic or a query."""

from collections import defaultdict
from itertools import accumulate

from themegraph.collection.pooled_summary import Source, summarize_across
from themegraph.errors import InputError
from themegraph.model.document import Span
from themegraph.model.http import Page
from themegraph.model.questions.citations import Hit
from themegraph.model.questions.summary import Digest
from themegraph_cypher.questions.citations import cite
from themegraph_cypher.questions.search import Match, best_matches
from themegraph_cypher.questions.selection import Selection
from themegraph_cypher.questions.topics import find_topic, members

SEGMENTS = 40
DOCUMENTS = 60
WORDS_READ = 300_000


def summary(selection: Selection, question: Digest) -> Page[Hit]:
    """Sentences, best first."""
    if question.q is not None and question.topic is not None:
        raise InputError("invalid_parameter", "Give q or topic, not both.")
    if question.q is not None:
        focus = {
            term for tokens in selection.parsed(question.q) for term in tokens.terms[: tokens.words]
        }
        chosen = _by_document(best_matches(selection, selection.queries(question.q), SEGMENTS))
    elif question.topic is not None:
        find_topic(selection, question.topic)
        focus, chosen = set(), _by_document(members(selection, question.topic, SEGMENTS))
    else:
        focus, chosen = set(), dict.fromkeys(_sample(selection), (None, 1.0))
    documents = list(selection.documents(chosen).values())
    sources = [
        Source(document.text, document.structure, document.concordance, *chosen[document.id])
        for document in documents
    ]
    items = [
        Hit(**vars(cite(documents[source], (sentence.start, sentence.end))), score=sentence.score)
        for source, sentence in summarize_across(sources, question.words, focus)
    ]
    return Page(items=items, next=None)


def _by_document(matches: list[Match]) -> dict[str, tuple[list[Span] | None, float]]:
    """Each document's matching segments, and its best score as a share of the best of all."""
    found = defaultdict(list)
    for match in matches:
        found[match.document_id].append(match)
    return {
        document: ([match.span for match in own], own[0].score / (matches[0].score or 1) or 1)
        for document, own in found.items()
    }


def _sample(selection: Selection) -> list[str]:
    rows = selection.rows("documents/sample", limit=DOCUMENTS, profiles=False)
    before = accumulate((row["words"] for row in rows), initial=0)
    return [row["id"] for row, words in zip(rows, before, strict=False) if words < WORDS_READ]
