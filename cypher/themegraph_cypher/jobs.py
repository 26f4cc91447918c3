"""Jobs, as their submitters see them. Neo4j is their only record: Redis just wakes the workers."""

import json
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from themegraph.errors import ConflictError, InputError, LimitError, NotFoundError, UnavailableError
from themegraph.model.http import Page
from themegraph.model.jobs import Failure, Job, JobsQuery
from themegraph.model.limits import check_limits
from themegraph.model.paging import keyed_page, place_of
from themegraph.model.submissions import Submission, Upload, canonical_form, text_digest
from themegraph_cypher.collection import create_collection
from themegraph_cypher.store import Row, Store, Transaction

# A batch's job waits as if it had come this much later, so single documents overtake it, and yet
# a stream of them cannot hold it back for ever.
BULK_PATIENCE_SECONDS = 3600
MAX_ID_BYTES = 2000  # percent-encoded, it still fits in a request line


@dataclass(frozen=True)
class Order:
    """What a job is to do."""

    document_id: str
    input: bytes = b""
    """Empty, to analyse the stored document again."""
    digest: str | None = None
    text_digest: str | None = None
    table: str | None = None
    """The file that the document is a row of."""
    replace: bool = False
    """Whether that row may replace another text that came from elsewhere."""

    @classmethod
    def of(cls, submission: Submission, table: str | None = None, replace: bool = False) -> Self:
        """Check a submission. Without an id a file goes by its name, and a text by its digest."""
        check_limits(submission)
        stored, digest = canonical_form(submission)
        unnamed = submission.filename if isinstance(submission, Upload) else digest[:16]
        document_id = submission.id or unnamed
        if len(document_id.encode()) > MAX_ID_BYTES:
            raise InputError("invalid_document", f"An id has at most {MAX_ID_BYTES:,} bytes.")
        if isinstance(submission, Upload):
            return cls(document_id, stored, digest)
        return cls(document_id, stored, digest, text_digest(submission.text), table, replace)


def submit(store: Store, collection: str, orders: Sequence[Order], bulk: bool) -> list[Job]:
    """Commit a job for each order, or for none if the queue has no room."""
    if not orders:
        return []
    jobs: list[Row] = [
        {
            "id": uuid.uuid4().hex,
            "collection": collection,
            **vars(order),
            "size": len(order.input),
            "load": len(order.input),
        }
        for order in orders
    ]

    def enqueue(transaction: Transaction) -> datetime:
        transaction.rows("jobs/lock_queue")
        create_collection(transaction, collection)
        ids = [order.document_id for order in orders]
        (lined_up,) = transaction.rows("jobs/lined_up", collection=collection, ids=list(set(ids)))
        return _enqueue(store, transaction, jobs, _firsts(ids, set(lined_up["ids"])), bulk)

    submitted = store.transact(enqueue)
    return [Job(**job, status="queued", submitted=submitted) for job in jobs]


def retry(store: Store, job_id: str) -> None:
    """Queue a failed job again, as the newest submission of its document."""

    def enqueue(transaction: Transaction) -> None:
        transaction.rows("jobs/lock_queue")
        for job in transaction.rows("jobs/retriable", id=job_id):
            if job["status"] != "failed":
                raise ConflictError(
                    "not_failed",
                    f"Only a failed job can be retried, and this one is {job['status']}.",
                )
            if job["superseded"] or not job["has_input"]:
                raise ConflictError(
                    "superseded",
                    "This job's document has since been sent again or deleted. Submit it anew.",
                )
            _enqueue(store, transaction, [{"id": job_id, "load": job["size"]}], [False], bulk=False)
            transaction.rows("jobs/give_turns", lines=[job])

    store.transact(enqueue)


def _firsts(document_ids: list[str], lined_up: set[str]) -> list[bool]:
    """Whether each new job is first in its document's line. One document's jobs run in order."""
    firsts = []
    for document_id in document_ids:
        firsts.append(document_id not in lined_up)
        lined_up.add(document_id)
    return firsts


def _enqueue(
    store: Store, transaction: Transaction, jobs: list[Row], is_first: list[bool], bulk: bool
) -> datetime:
    store.require_room()
    max_jobs, max_bytes = store.settings.max_queued_jobs, store.settings.max_queued_bytes
    load = sum(job["load"] for job in jobs)
    if len(jobs) > max_jobs or load > max_bytes:
        raise LimitError(
            "batch_too_large",
            f"The queue holds at most {max_jobs:,} jobs and {max_bytes:,} bytes. Send less.",
        )
    (backlog,) = transaction.rows("jobs/backlog")
    # Batches leave a twentieth of the queue free, so that a single document still gets in.
    share = 0.95 if bulk and backlog["jobs"] else 1
    if (
        backlog["jobs"] + len(jobs) > share * max_jobs
        or backlog["bytes"] + load > share * max_bytes
    ):
        raise UnavailableError("queue_full", "The queue is full. Send this again in a moment.")
    patience = BULK_PATIENCE_SECONDS * 10**6 if bulk else 0
    queued = transaction.rows("jobs/enqueue", jobs=jobs, is_first=is_first, patience=patience)
    return _time(queued[0]["submitted"])


def cancel(cypher: Transaction, ids: list[str]) -> None:
    """End the jobs that have not ended, and erase the input of all of them.

    A worker that is running one finds its token gone, and commits nothing.
    """
    cypher.rows("jobs/end", endings=[{"id": job, "status": "cancelled"} for job in ids], token=None)
    cypher.rows("jobs/erase_input", ids=ids)


def read_jobs(store: Store, ids: list[str]) -> list[Job]:
    """Read those of these jobs that exist. Whoever sees one succeed also finds its document."""
    return [_job(row["job"]) for row in store.steady_rows("jobs/read", ids=ids) if row["job"]]


def no_such_job(job_id: str) -> NotFoundError:
    """Make the error for a job that does not exist, or that the caller may not see."""
    return NotFoundError("job_not_found", f"There is no job {job_id!r}. Old records expire.")


def list_jobs(store: Store, collections: list[str] | None, query: JobsQuery) -> Page[Job]:
    """Read a page of the jobs of these collections, or of all, newest first."""
    if query.id:
        named = [
            job
            for job in read_jobs(store, query.id)
            if (collections is None or job.collection in collections)
            and (not query.status or job.status in query.status)
        ]
        return Page(items=named, next=None)
    among = "all"
    if collections and len(collections) == 1:
        among = "failures" if query.status == ["failed"] else "collection"
        if query.status and {*query.status} <= {"queued", "running"}:
            among = "unfinished"
    rows = store.rows(
        "jobs/list",
        among=among,
        collections=collections,
        statuses=query.status or None,
        current=query.current,
        before=place_of(query.cursor, 2**62),
        limit=query.limit + 1,
    )
    rows, cursor = keyed_page(rows, query.limit, lambda row: int(row["sequence"]))
    return Page(items=read_jobs(store, [row["id"] for row in rows]), next=cursor)


def _job(row: Row) -> Job:
    fields = {name: value for name, value in row.items() if value is not None}
    for name in fields.keys() & {"submitted", "finished"}:
        fields[name] = _time(fields[name])
    if row["error_code"] and row["error_message"]:
        parts = json.loads(row["error_parts"] or "{}")
        fields["error"] = Failure(code=row["error_code"], message=row["error_message"], **parts)
    return Job(**fields)


def _time(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)
