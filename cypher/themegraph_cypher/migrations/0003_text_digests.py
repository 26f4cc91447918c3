"""Gives each Document the digest of its text, and marks those that no reader extracted."""

from itertools import product

from themegraph.model.document import Document
from themegraph.model.submissions import canonical_form, text_digest
from themegraph.reading.versions import PLAIN_TEXT
from themegraph_cypher.documents import StoredDocument
from themegraph_cypher.steps import each_document
from themegraph_cypher.store import Row, Transaction


def _describe(transaction: Transaction, collection: str, rows: list[Row]) -> None:
    changes = []
    for row in rows:
        properties = {"text_digest": text_digest(row["text"])}
        if not row.get("reader") and _came_as_text(StoredDocument(row)):
            properties["reader"] = PLAIN_TEXT
        changes.append({"id": row["id"], "properties": properties})
    transaction.rows("migrations/set_properties", collection=collection, documents=changes)


def _came_as_text(stored: StoredDocument) -> bool:
    """Format 1 did not record this, but a text gives its digest again, and a file's text does not.

    Details may have been added since. A text whose details were changed is taken for a file.
    """
    details = product({None, stored.title}, {None, stored.date}, ({}, stored.metadata))
    texts = (
        Document.model_construct(
            text=stored.text, title=title, date=date, metadata=metadata, options=stored.options
        )
        for title, date, metadata in details
    )
    return any(canonical_form(text)[1] == stored.digest for text in texts)


STEPS = [each_document("recording what each text is known by", _describe)]
