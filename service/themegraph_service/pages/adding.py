"""Add: documents going in, and their jobs."""

import unicodedata
from contextlib import suppress

from flask import Response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from themegraph.errors import ConflictError, NotFoundError
from themegraph.language.languages import LANGUAGES
from themegraph.model.document import MAX_FILE_BYTES
from themegraph.model.http import Page, Paging
from themegraph.model.jobs import Job, JobsQuery, Status
from themegraph.model.tables import NO_COLUMN
from themegraph.reading.formats import BUNDLE_SUFFIXES, READERS, TABLE_SUFFIXES, UNREAD_DOCUMENTS
from themegraph_service.access import caller
from themegraph_service.api import batches, collections, jobs, submissions
from themegraph_service.operations import reply
from themegraph_service.pages.asking import ask, operation_of, question
from themegraph_service.pages.rendering import given, page, pages

FAILURES_SHOWN = 10
LATEST_SHOWN = 6
DISMISSED_AT_ONCE = 200  # each takes a transaction


@pages.get("/add")
def add() -> Response:
    """Show the page that takes files, folders and pasted text."""
    target = [*given("collection"), *(caller().collections or []), ""][0]
    caller().require("write", target or None)
    existing = _existing()
    return page(
        "add.html",
        collection=target if target in existing else None,
        target=target,
        choices=caller().collections or existing,
        # A worker refuses the unread ones with advice, which is better than passing over them.
        documents=sorted(READERS.keys() | UNREAD_DOCUMENTS),
        tables=sorted(TABLE_SUFFIXES),
        bundles=sorted(BUNDLE_SUFFIXES),
        max_bytes=MAX_FILE_BYTES,
        languages=LANGUAGES,
        no_column=NO_COLUMN,
    )


@pages.post("/add/document")
def add_document() -> Response:
    """Take one file or text from the page, as the API would."""
    return operation_of(submissions.submit_document).answer({"collection": _target()}, MultiDict())


@pages.post("/add/table")
def add_table() -> Response:
    """Take a table, an archive or a mailbox from the page, as the API would."""
    return operation_of(batches.submit_batch).answer({"collection": _target()}, MultiDict())


@pages.post("/add/preview")
def preview_table() -> Response:
    """Tell the page how a table would be read."""
    return operation_of(batches.preview_table).answer({}, MultiDict())


@pages.get("/add/topics")
def onward() -> ResponseReturnValue:
    """Go on to the topics of the collection that was added to."""
    return redirect(url_for(".topics", collection=_target()), 303)


@pages.get("/add/states")
def job_states() -> Response:
    """Tell the page how far the jobs are that it started."""
    return operation_of(jobs.list_jobs).answer({}, request.args)


@pages.get("/add/jobs")
def job_list() -> Response:
    """Show the part of the Add page that keeps itself up to date."""
    target, info = _target(), None
    with suppress(NotFoundError):
        info = ask(collections.read_collection, target)
    return page(
        "jobs.html",
        target=target,
        info=info,
        failed=_current_jobs(["failed"], FAILURES_SHOWN),
        latest=_current_jobs(["queued", "running", "succeeded"], LATEST_SHOWN),
    )


@pages.post("/add/jobs/<job_id>/<any(retry, cancel):action>")
def change_job(job_id: str, action: str) -> Response:
    """Retry, cancel or dismiss a job. It is no fault if it has moved on since it was shown."""
    with suppress(ConflictError):
        ask(jobs.retry_job if action == "retry" else jobs.cancel_job, job_id)
    return reply(None, 204)


@pages.post("/add/dismissal")
def dismiss_failures() -> Response:
    """Dismiss a collection's latest failures."""
    caller().require("write")
    for job in _current_jobs(["failed"], DISMISSED_AT_ONCE).items:
        ask(jobs.cancel_job, job.id)
    return reply(None, 204)


def _current_jobs(states: list[Status], limit: int) -> Page[Job]:
    query = question(JobsQuery, collection=_target(), status=states, limit=limit, current=True)
    return ask(jobs.list_jobs, query)


def _existing() -> list[str]:
    return [info.name for info in ask(collections.list_collections, Paging(limit=1000)).items]


def _target() -> str:
    """The collection that the typed name means. Spaces or capitals do not make it a new one."""
    typed, known = request.args["collection"], caller().collections or _existing()
    if typed in known:
        return typed
    return next((name for name in known if _folded(name) == _folded(typed)), typed.strip())


def _folded(name: str) -> list[str]:
    return unicodedata.normalize("NFKC", name).casefold().split()
