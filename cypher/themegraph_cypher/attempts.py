"""Jobs, as workers see them: claimed under a token, and ended only by whoever still holds it."""

import logging
import time
import uuid
from dataclasses import dataclass
from itertools import accumulate, takewhile

from themegraph.errors import ThemegraphError
from themegraph.model.jobs import Failure
from themegraph.reading.versions import current_readers
from themegraph.runtime.version import analyser
from themegraph_cypher.store import Cypher, Row, Store, Transaction

MAX_ATTEMPTS = 3
LEASE_SECONDS = 12  # a worker that is silent for this long is taken to be dead
BATCH_JOBS = 200
BATCH_BYTES = 200_000  # about half a second's work, which is how long a single document may wait
ENDINGS_A_CLAIM = 500  # A lookup in an index slows with the transaction's own changes to it.
CLAIM_SECONDS = 30  # A process that freezes while it claims holds up submissions no longer.

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Claim:
    """A job that a worker process holds, with what it needs to do it."""

    id: str
    token: str
    collection: str
    document_id: str
    input: bytes
    digest: str | None
    same_input: bool
    """Whether the stored document already came from this very input."""
    current: bool
    """Whether today's reader and analyser made the stored document, and a row's table is known."""
    table: str | None
    """The file that the document is a row of."""
    stored_table: str | None
    conflicts: bool
    """Whether this row would replace another text that came from elsewhere, without leave to."""


class ClaimLostError(Exception):
    """A job was cancelled or taken over, so the transaction must not commit."""


def claim(store: Store, owner: str) -> list[Claim]:
    """Take the next jobs. They share a collection, so that they can share a transaction."""
    store.require_room()
    token = uuid.uuid4().hex
    versions = {"analyser": analyser(), "readers": current_readers()}

    def take(transaction: Transaction) -> list[Row] | None:
        transaction.rows("jobs/lock_queue")
        if lines := transaction.rows("jobs/leave_lines", limit=ENDINGS_A_CLAIM):
            transaction.rows("jobs/give_turns", lines=lines)
        if len(lines) == ENDINGS_A_CLAIM:
            return None
        waiting = transaction.rows("jobs/waiting", limit=2 * BATCH_JOBS)
        if not waiting:
            return []
        ids = _batch(waiting)
        return transaction.rows("jobs/claim", ids=ids, token=token, owner=owner, **versions)

    while (rows := store.transact(take, CLAIM_SECONDS)) is None:
        pass  # Many jobs were cancelled, and leave their lines over several transactions.
    return [Claim(**row, token=token) for row in rows]


def _batch(waiting: list[Row]) -> list[str]:
    """At most half of what waits, which leaves other workers their share."""
    first, *rest = waiting[: (len(waiting) + 1) // 2]
    if first["alone"]:
        return [first["id"]]
    others = [job for job in rest if job["collection"] == first["collection"] and not job["alone"]]
    loads = accumulate(job["load"] for job in others)
    fitting = len(list(takewhile(lambda load: first["load"] + load <= BATCH_BYTES, loads)))
    return [job["id"] for job in (first, *others[:fitting])]


def succeed(cypher: Cypher, token: str, endings: list[Row]) -> None:
    """Call this last in the transaction that writes the results: it locks the jobs."""
    endings = [{**ending, "status": "succeeded"} for ending in endings]
    if len(cypher.rows("jobs/end", endings=endings, token=token)) < len(endings):
        raise ClaimLostError


def fail(cypher: Cypher, job_id: str, token: str | None, error: ThemegraphError) -> None:
    """End a job with this error, if the token still holds it or none is given."""
    ending = {"id": job_id, "status": "failed", "error_code": error.code}
    failure = Failure.of(error)
    ending["error_message"] = failure.message
    ending["error_parts"] = failure.model_dump_json(include={"parts"})
    if cypher.rows("jobs/end", endings=[ending], token=token):
        logger.warning("Failed: %s", error.code, extra={"job": job_id})


def requeue(store: Store, ids: list[str], token: str, blame: ThemegraphError | None) -> None:
    """Put jobs back. With `blame` they are suspects, and one out of attempts fails with it."""

    def put_back(transaction: Transaction) -> None:
        for job in transaction.rows("jobs/requeue", ids=ids, token=token, suspect=bool(blame)):
            logger.warning("Queued again.", extra={"job": job["id"]})
            if blame and job["attempts"] >= MAX_ATTEMPTS:
                fail(transaction, job["id"], None, blame)

    store.transact(put_back)


def release(store: Store, owner: str) -> None:
    """Put back whatever a process holds but is not working on, as after an outage."""
    for attempt in store.rows("jobs/running"):
        if attempt["owner"] == owner:
            requeue(store, attempt["ids"], attempt["token"], blame=None)


def recover(store: Store, trust_silence: bool) -> None:
    """Put back the jobs of dead processes.

    No worker can beat while Neo4j is down, so silence means death only to a caller that has itself
    been in touch for a whole lease. An attempt that an outage fell in had failed already, so a
    death is not held against it.
    """
    died = ThemegraphError(
        "worker_lost",
        f"This document killed its worker, or ran out of time, {MAX_ATTEMPTS} times. Split it, or "
        "give the workers more memory or a longer THEMEGRAPH_JOB_TIMEOUT, and retry the job.",
    )
    for attempt in store.rows("jobs/running"):
        if attempt["died"] or (trust_silence and attempt["silence"] > LEASE_SECONDS * 1000):
            undisturbed = attempt["age"] / 1000 < time.monotonic() - store.last_outage
            requeue(store, attempt["ids"], attempt["token"], died if undisturbed else None)


def live_processes(cypher: Cypher) -> int:
    """Count the worker processes that have been heard from in the last few seconds."""
    return int(cypher.rows("workers/live", within=LEASE_SECONDS * 1000 // 3)[0]["processes"])
