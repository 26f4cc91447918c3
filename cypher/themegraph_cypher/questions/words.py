"""One document's graph, and why a word ranks as it does."""

import numpy as np

from themegraph.arrays import Ints
from themegraph.collection.quotes import sentence_span, tokens_of
from themegraph.errors import NotFoundError
from themegraph.language.parsing import parse_phrase
from themegraph.model.document import Span
from themegraph.model.questions.graph import Explanation, Graph, Inflow
from themegraph_cypher.browser import document_link
from themegraph_cypher.documents import no_such_document, read_document
from themegraph_cypher.questions.citations import cite
from themegraph_cypher.questions.terms import spellings
from themegraph_cypher.store import Cypher, Transaction

MAX_SENTENCES = 200


def graph(
    cypher: Cypher, collection: str, document_id: str, words: int, browser: str | None
) -> Graph:
    for row in cypher.rows("words/graph", collection=collection, id=document_id, words=words):
        return Graph(**row, browser_url=document_link(browser, row["node"]))
    raise no_such_document(collection, document_id)


def explain(transaction: Transaction, collection: str, document_id: str, text: str) -> Explanation:
    document = read_document(transaction, collection, document_id)
    concordance = document.concordance
    readings = [parse_phrase(spelling, document.language) for spelling in (text, text.lower())]
    word = next((name for name in spellings(text, readings) if name in concordance.terms), None)
    if word is None:
        raise NotFoundError(
            "word_not_found", f"{text!r} is not a word of this document, or it is a stop word."
        )
    sentence, own = concordance.sentence, tokens_of(concordance, word)
    holds_word = np.bincount(sentence[own], minlength=len(concordance.sentence_start)) > 0
    near = holds_word[sentence]
    near_words, near_sentences = concordance.word[near], sentence[near]
    number = {term: number for number, term in enumerate(concordance.terms)}

    def spans(sentences: Ints) -> list[Span]:
        return [sentence_span(concordance, s, s) for s in np.unique(sentences)[:MAX_SENTENCES]]

    rows = transaction.rows("words/inflows", collection=collection, id=document_id, word=word)
    matches = list(zip(concordance.start[own].tolist(), concordance.end[own].tolist(), strict=True))
    return Explanation(
        word=word,
        themerank=concordance.themerank[number[word]],
        isf=int(holds_word.sum()),
        flows=[
            Inflow(**row, sentences=spans(near_sentences[near_words == number[row["word"]]]))
            for row in rows
        ],
        sentences=[cite(document, span, matches) for span in spans(sentence[own])],
    )
