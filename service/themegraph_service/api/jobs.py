"""Jobs: wait for one, list them, cancel, retry."""

import threading
import time

from themegraph.errors import ConflictError
from themegraph.model.http import Page
from themegraph.model.jobs import Job, JobsQuery, Wait
from themegraph_cypher import jobs
from themegraph_service.access import caller
from themegraph_service.backend import backend
from themegraph_service.operations import operation

LONG_POLLS = 32  # a process has more threads than this, so polls never take them all
_long_polls = threading.BoundedSemaphore(LONG_POLLS)


@operation("GET", "/jobs")
def list_jobs(query: JobsQuery) -> Page[Job]:
    """List jobs, newest first."""
    caller().require("read", query.collection)
    collections = [query.collection] if query.collection else caller().collections
    return jobs.list_jobs(backend().store, collections, query)


@operation("GET", "/jobs/<job_id>")
def read_job(job_id: str, query: Wait) -> Job:
    """Read a job, or wait for it to end.

    The reply may come before `wait` is over, when many others are waiting too: then ask again.
    """
    job, started = _visible(job_id), time.monotonic()
    if not job.done and query.wait and _long_polls.acquire(blocking=False):
        try:
            while not job.done and (waited := time.monotonic() - started) < query.wait:
                time.sleep(min(max(waited / 10, 0.008), 0.25))
                job = _visible(job_id)
        finally:
            _long_polls.release()
    return job


@operation("DELETE", "/jobs/<job_id>")
def cancel_job(job_id: str) -> Job:
    """Cancel a job. It writes nothing, even if it is running.

    A failed job is dismissed: it stays failed, its input is erased, and it is no longer `current`.
    """
    _visible(job_id)
    backend().store.transact(lambda transaction: jobs.cancel(transaction, [job_id]))
    job = _visible(job_id)
    if job.status == "succeeded":
        raise ConflictError(
            "already_succeeded", "This job has succeeded. Delete its document instead."
        )
    return job


@operation("POST", "/jobs/<job_id>/retry", status=202)
def retry_job(job_id: str) -> Job:
    """Run a failed job again."""
    _visible(job_id)
    jobs.retry(backend().store, job_id)
    backend().broker.wake(1)
    return _visible(job_id)


def _visible(job_id: str) -> Job:
    for job in jobs.read_jobs(backend().store, [job_id]):
        if caller().sees(job.collection):
            return job
    raise jobs.no_such_job(job_id)
