"""What a worker does with the jobs that it has claimed."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from themegraph.errors import ThemegraphError, UnavailableError
from themegraph.model.document import Document
from themegraph.model.limits import MAX_TITLE_CHARACTERS, check_limits
from themegraph.model.submissions import SUBMISSION, Submission, Upload
from themegraph.pipeline import prepare_all
from themegraph.reading.entries import read_upload
from themegraph.reading.placement import id_conflict
from themegraph.reading.versions import reader_version
from themegraph_cypher.attempts import Claim, ClaimLostError, fail, requeue, succeed
from themegraph_cypher.documents import StoredDocument, read_document, read_documents
from themegraph_cypher.failures import OUT_OF_MEMORY
from themegraph_cypher.store import Store, Transaction
from themegraph_cypher.transactions import others_hold_memory
from themegraph_cypher.writing import Draft, write_documents

_TOO_LARGE = ThemegraphError(
    OUT_OF_MEMORY,
    "Neo4j has too little memory to write this document, even with nothing else to do. Split it, "
    "or raise THEMEGRAPH_NEO4J_HEAP and retry the job.",
)

logger = logging.getLogger(__name__)


class _Source(NamedTuple):
    """A job's document, and the version of the reader that has just read it, if one has."""

    document: Document
    reader: str | None


def ingest(store: Store, claims: Sequence[Claim]) -> None:
    """End each job, or put it back. An outage is raised, and leaves the jobs to the caller."""
    started = time.monotonic()
    sources: dict[Claim, _Source] = {}
    unchanged = []
    for claim in claims:
        with _failing_alone(store, claim):
            if claim.conflicts:  # a document's jobs run one at a time, so this stays true
                raise id_conflict(claim.document_id, claim.stored_table)
            if claim.same_input and claim.current:
                unchanged.append({"id": claim.id, "outcome": "unchanged"})
            else:
                sources[claim] = _source(store, claim)
    if unchanged:
        with suppress(ClaimLostError):  # The others have ended all the same.
            succeed(store, claims[0].token, unchanged)
    if len(sources) > 1:
        try:
            _analyse(store, sources, started)
            return
        except Exception as error:
            if isinstance(error, UnavailableError) and error.code != OUT_OF_MEMORY:
                raise
            logger.info("A shared transaction failed. Its jobs now run one by one.")
    for claim, source in sources.items():
        with _failing_alone(store, claim):
            _analyse(store, {claim: source}, started)


def _source(store: Store, claim: Claim) -> _Source:
    if claim.input:
        submission = SUBMISSION.validate_json(claim.input)
        document, reader = _document(submission), reader_version(submission)
    else:
        document, reader = read_document(store, claim.collection, claim.document_id).document, None
    if claim.same_input:
        for stored in read_documents(store, claim.collection, [claim.document_id]).values():
            document = _with_details_of(stored, document)
    return _Source(document.model_copy(update={"id": claim.document_id}), reader)


def _analyse(store: Store, sources: dict[Claim, _Source], started: float) -> None:
    drafts: dict[Claim, Draft] = {}
    batch = prepare_all([source.document for source in sources.values()])
    for (claim, source), prepared in zip(sources.items(), batch, strict=True):
        with _failing_alone(store, claim):
            if isinstance(prepared, ThemegraphError):
                raise prepared
            drafts[claim] = Draft(
                claim.document_id, prepared, claim.digest, source.reader, claim.table
            )
    if drafts:
        _commit(store, drafts, started)


def _with_details_of(stored: StoredDocument, document: Document) -> Document:
    """Reading the same input again must not undo the details that a user has changed since.

    A title that is one of the stored headings was the old reader's choice, so the new one's wins.
    """
    headings = (block for block in stored.structure.blocks if block.kind == "heading")
    was_read = stored.title in [stored.text[h.start : h.end].strip("#=-~ ") for h in headings]
    details = {
        "title": (was_read and document.title) or stored.title or document.title,
        "date": stored.date or document.date,
        "metadata": document.metadata | stored.metadata,
    }
    return document.model_copy(update=details)


def _document(submission: Submission) -> Document:
    if not isinstance(submission, Upload):
        return submission
    document = read_upload(submission)
    if document.title:  # The reader chose it, so a long one is cut and not held against the file.
        document = document.model_copy(update={"title": document.title[:MAX_TITLE_CHARACTERS]})
    check_limits(document)
    return document


def _commit(store: Store, drafts: dict[Claim, Draft], started: float) -> None:
    first = next(iter(drafts))

    def write(transaction: Transaction) -> None:
        replaced = write_documents(transaction, first.collection, list(drafts.values()))
        endings = [
            {
                "id": claim.id,
                "outcome": "replaced" if draft.id in replaced else "created",
                "warnings": draft.prepared.tokens.warnings,
            }
            for claim, draft in drafts.items()
        ]
        succeed(transaction, first.token, endings)

    store.transact(write)
    seconds = round(time.monotonic() - started, 3)
    for claim in drafts:
        logger.info("Succeeded.", extra={"job": claim.id, "seconds": seconds})


@contextmanager
def _failing_alone(store: Store, claim: Claim) -> Iterator[None]:
    """Whatever goes wrong with this job touches no other."""
    try:
        yield
    except ClaimLostError:
        logger.info("Cancelled or taken over. Nothing was written.", extra={"job": claim.id})
    except ThemegraphError as error:
        if error.code == OUT_OF_MEMORY and not others_hold_memory(store):
            requeue(store, [claim.id], claim.token, _TOO_LARGE)
        elif isinstance(error, UnavailableError) and error.code != "download_failed":
            raise
        else:
            fail(store, claim.id, claim.token, error)
    except Exception as error:
        logger.exception("An attempt went wrong.", extra={"job": claim.id})
        blame = ThemegraphError(
            "internal_error",
            f"The analysis stopped on {getattr(error, 'code', type(error).__name__)}. "
            "The worker's log has the details, under this job's id.",
        )
        requeue(store, [claim.id], claim.token, blame)
