"""Stored documents: reading, listing and describing them."""

import json
from collections.abc import Callable, Iterable
from functools import cached_property

from pydantic import JsonValue

from themegraph.collection.selection import AnalysedDocument
from themegraph.errors import NotFoundError
from themegraph.layout.outline import headings_of
from themegraph.model.analysis import Analysis
from themegraph.model.concordance import Concordance
from themegraph.model.document import Document, Metadata, Structure
from themegraph.model.http import Page, Paging
from themegraph.model.limits import check_limits
from themegraph.model.paging import keyed_page, place_of
from themegraph.model.records import DocumentInfo
from themegraph.model.submissions import Details
from themegraph.reading.versions import PLAIN_TEXT, current_readers
from themegraph.runtime.version import analyser
from themegraph_cypher.analyses import KEPT_APART, analysis_fields
from themegraph_cypher.collection import lock_collection, record_change
from themegraph_cypher.metadata import metadata_properties
from themegraph_cypher.store import Cypher, Row, Store, T, Transaction

SHORT_WORDS = 300  # A longer text is better known by its keyphrases than by its opening.


class StoredDocument:
    """A Document node. Each packed property is unpacked when first used."""

    def __init__(self, row: Row) -> None:
        self._row = row
        self.id: str = row["id"]
        self.digest: str = row["digest"]
        self.text: str = row["text"]
        self.title: str | None = row.get("title")  # a node has no property for a null
        self.date: str | None = row.get("date")
        self.language: str = row["language"]

    @cached_property
    def metadata(self) -> Metadata:
        """What its sender said about it."""
        return dict(json.loads(self._row["metadata"]))

    @cached_property
    def options(self) -> dict[str, JsonValue]:
        """The options that it was sent with."""
        return dict(json.loads(self._row["options"]))

    @cached_property
    def structure(self) -> Structure:
        """Its layout."""
        return Structure.model_validate_json(self._row["structure"])

    @cached_property
    def concordance(self) -> Concordance:
        """Its sentences and words."""
        return Concordance.unpack(self._row["concordance"])

    @cached_property
    def analysis(self) -> Analysis:
        """Its Analysis, with the details as they are now and the headings of its structure."""
        fields = analysis_fields(self._row["analysis"])
        segments = fields["segments"]
        spans = [(segment["start"], segment["end"]) for segment in segments]
        outline = headings_of(self.text, self.structure, spans)
        for segment, headings in zip(segments, outline, strict=True):
            segment["headings"] = headings
        return Analysis(**fields, **{name: getattr(self, name) for name in KEPT_APART})

    @cached_property
    def analysed(self) -> AnalysedDocument:
        """All that it takes to quote it."""
        return AnalysedDocument(self.analysis, self.structure, self.concordance)

    @property
    def document(self) -> Document:
        """What there is to analyse again, less the layout that today's rules can work out."""
        return Document(
            **{name: getattr(self, name) for name in KEPT_APART},
            structure=None if self._row["reader"] == PLAIN_TEXT else self.structure,
            options=self.options,
            warnings=self.analysis.warnings,
        )


def read_documents(
    cypher: Cypher, collection: str, ids: Iterable[str]
) -> dict[str, StoredDocument]:
    """Read those of these documents that exist, each as it was before a commit or after it."""
    ids = sorted(set(ids))

    def read(reader: Cypher) -> list[Row]:
        return reader.rows("documents/read", collection=collection, ids=ids)

    rows = read_whole(cypher, collection, ids, read) if ids else []
    return {row["document"]["id"]: StoredDocument(row["document"]) for row in rows}


def read_whole(cypher: Cypher, collection: str, ids: list[str], read: Callable[[Cypher], T]) -> T:
    """Return what `read` finds at a time when none of these documents changes."""
    return cypher.unchanged(
        lambda reader: reader.rows("documents/versions", collection=collection, ids=ids), read
    )


def read_document(cypher: Cypher, collection: str, document_id: str) -> StoredDocument:
    """Fetch one document, or raise NotFoundError."""
    found = read_documents(cypher, collection, [document_id])
    if not found:
        raise no_such_document(collection, document_id)
    return found[document_id]


def list_documents(
    cypher: Cypher, collection: str, paging: Paging, outdated: bool = False
) -> Page[DocumentInfo]:
    """List a page of documents by id: all of them, or the outdated ones."""
    after = place_of(paging.cursor, "")
    infos = _infos(cypher, collection, after=after, limit=paging.limit + 1, outdated=outdated)
    items, cursor = keyed_page(infos, paging.limit, lambda info: info.id)
    return Page(items=items, next=cursor)


def read_infos(
    cypher: Cypher, collection: str, ids: list[str], openings: bool
) -> list[DocumentInfo]:
    """List those of these documents that exist, in this order."""
    return _infos(cypher, collection, ids=ids, short=SHORT_WORDS if openings else 0)


def _infos(cypher: Cypher, collection: str, **wanted: object) -> list[DocumentInfo]:
    nothing = {"after": "", "limit": 0, "outdated": False, "ids": [], "short": 0}
    versions = {"analyser": analyser(), "readers": current_readers()}
    rows = cypher.rows("documents/list", collection=collection, **versions, **(nothing | wanted))
    found = [row["document"] for row in rows if None not in map(row["document"].get, _ALWAYS)]
    return [DocumentInfo(**{**row, "metadata": json.loads(row["metadata"])}) for row in found]


_SOMETIMES = {"title", "date", "reader", "table", "text_digest", "opening"}
_ALWAYS = DocumentInfo.model_fields.keys() - _SOMETIMES  # but halfway through a commit


def describe_document(store: Store, name: str, document_id: str, details: Details) -> Details:
    """Set the details that were given. Metadata is merged key by key, and null removes a key."""
    check_limits(details)
    store.require_room()

    def describe(transaction: Transaction) -> Details:
        collection = lock_collection(transaction, name)
        old = read_document(transaction, name, document_id)
        metadata = {
            key: value
            for key, value in (old.metadata | details.metadata).items()
            if value is not None or key not in details.metadata
        }
        given = details.model_dump(include=details.model_fields_set)
        new = Details(**{"title": old.title, "date": old.date, **given, "metadata": metadata})
        (properties,) = metadata_properties(transaction, [new.metadata])
        properties |= {"title": new.title, "date": new.date}
        transaction.rows(
            "documents/describe", collection=name, id=document_id, properties=properties
        )
        record_change(transaction, collection, [document_id])
        return new

    return store.transact(describe)


def no_such_document(collection: str, document_id: str) -> NotFoundError:
    """Return the error for a document that is not there."""
    return NotFoundError(
        "document_not_found",
        f"There is no document {document_id!r} in {collection!r}. If it was just submitted, "
        "wait for its job.",
    )
