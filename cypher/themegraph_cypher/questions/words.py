"""One document's graph, and why a word ranks as it does."""

from themegraph.collection.questions.explanation import IncomingFlow, explanation, word_meant
from themegraph.model.questions.graph import Explanation, Graph
from themegraph_cypher.browser import document_link
from themegraph_cypher.documents import no_such_document, read_document, read_whole
from themegraph_cypher.store import Cypher, Row


def graph(
    cypher: Cypher, collection: str, document_id: str, words: int, browser: str | None
) -> Graph:
    """Read a document's highest-ranking Words, and the edges among them."""

    def read(reader: Cypher) -> list[Row]:
        return reader.rows("words/graph", collection=collection, id=document_id, words=words)

    for row in read_whole(cypher, collection, [document_id], read):
        return Graph(**row, browser_url=document_link(browser, row["node"]))
    raise no_such_document(collection, document_id)


def explain(cypher: Cypher, collection: str, document_id: str, text: str) -> Explanation:
    """Explain a word's ThemeRank from the edges that are stored."""

    def read(reader: Cypher) -> Explanation:
        document = read_document(reader, collection, document_id).analysed
        word = word_meant(document, text)
        return explanation(document, word, inflows(reader, collection, document_id, word))

    return read_whole(cypher, collection, [document_id], read)


def inflows(cypher: Cypher, collection: str, document_id: str, word: str) -> list[IncomingFlow]:
    """Read the edges that add up to a word's ThemeRank."""
    rows = cypher.rows("words/inflows", collection=collection, id=document_id, word=word)
    return [IncomingFlow(**row) for row in rows]
