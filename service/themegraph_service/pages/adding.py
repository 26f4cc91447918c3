"""Add: documents going in, and their jobs."""

from flask import Response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from themegraph.model.document import MAX_FILE_BYTES
from themegraph.model.http import Paging
from themegraph.model.jobs import JobsQuery, Status
from themegraph.reading.formats import BUNDLE_SUFFIXES, READERS, TABLE_SUFFIXES, UNREAD_DOCUMENTS
from themegraph_service.access import caller
from themegraph_service.api import batches, collections, jobs, submissions
from themegraph_service.pages.asking import ask, operation_of, question
from themegraph_service.pages.rendering import given, page, pages

JOBS_COUNTED = 100
FAILURES_SHOWN = 10


@pages.get("/add")
def add() -> Response:
    """Show the page that takes files, folders and pasted text."""
    caller().require("write")
    existing = [info.name for info in ask(collections.list_collections, Paging(limit=1000)).items]
    target = [*given("collection"), *(caller().collections or []), "default"][0]
    caller().require("write", target)
    return page(
        "add.html",
        collection=target if target in existing else None,
        target=target,
        choices=caller().collections or existing,
        # A worker refuses the unread ones with advice, which is better than passing over them.
        documents=sorted(READERS.keys() | UNREAD_DOCUMENTS),
        tables=sorted(TABLE_SUFFIXES | BUNDLE_SUFFIXES),
        max_bytes=MAX_FILE_BYTES,
    )


@pages.post("/add/document")
def add_document() -> Response:
    """Take one file or text from the page, as the API would."""
    documents = operation_of(submissions.submit_document)
    return documents.answer({"collection": request.args["collection"]}, MultiDict())


@pages.post("/add/table")
def add_table() -> Response:
    """Take a table, an archive or a mailbox from the page, as the API would."""
    submit = operation_of(batches.submit_batch)
    return submit.answer({"collection": request.args["collection"]}, MultiDict())


@pages.get("/add/jobs")
def job_list() -> Response:
    """The part of the Add page that keeps itself up to date."""

    def in_states(states: list[Status], limit: int) -> JobsQuery:
        return question(JobsQuery, status=states, limit=limit, cursor=None)

    return page(
        "jobs.html",
        target=request.args["collection"],
        unfinished=ask(jobs.list_jobs, in_states(["queued", "running"], JOBS_COUNTED)),
        failed=ask(jobs.list_jobs, question(JobsQuery, status=["failed"], limit=FAILURES_SHOWN)),
        latest=ask(jobs.list_jobs, in_states(["queued", "running", "succeeded"], 20)),
    )


@pages.post("/add/jobs/<job_id>/<any(retry, cancel):action>")
def change_job(job_id: str, action: str) -> ResponseReturnValue:
    """Retry or cancel a job, and go back to the page."""
    job = ask(jobs.retry_job if action == "retry" else jobs.cancel_job, job_id)
    return redirect(url_for(".add", collection=job.collection), 303)
