"""Gives each Document an index of all its words, and each scalar metadata value as a property."""

from themegraph.collection.indexing import index_words
from themegraph.errors import InputError
from themegraph.language.parsing import parse
from themegraph.model.document import Document
from themegraph.model.options import Options
from themegraph_cypher.documents import StoredDocument
from themegraph_cypher.metadata import metadata_properties
from themegraph_cypher.steps import each_document
from themegraph_cypher.store import Row, Transaction


def _index(transaction: Transaction, collection: str, rows: list[Row]) -> None:
    documents = [StoredDocument(row) for row in rows]
    metadata = metadata_properties(transaction, [document.metadata for document in documents])
    changes = [
        {
            "id": document.id,
            "properties": own | {"word_index": _word_index(document), "facets": None},
        }
        for document, own in zip(documents, metadata, strict=True)
    ]
    transaction.rows("migrations/set_properties", collection=collection, documents=changes)


def _word_index(stored: StoredDocument) -> bytes:
    """A spaCy pipeline that is no longer installed must not keep the store shut."""
    document = Document.model_construct(text=stored.text, structure=stored.structure)
    options = Options.of({"language": stored.language, **stored.options})
    try:
        tokens = parse(document, options)
    except InputError:
        options = options.model_copy(update={"language": stored.language})
        tokens = parse(document, options)
    return index_words(tokens, options, stored.analysis.keyphrases).pack()


STEPS = [each_document("indexing every word", _index)]
