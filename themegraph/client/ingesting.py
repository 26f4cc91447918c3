"""The half of the Client that sends documents and follows their jobs."""

import json
import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import BaseModel, JsonValue

from themegraph.client.session import Session
from themegraph.errors import LimitError, UnavailableError
from themegraph.model.document import Metadata
from themegraph.model.http import Page
from themegraph.model.jobs import MAX_WAIT_SECONDS, Failure, Job, ReanalysisPage, Refusal, Status
from themegraph.model.submissions import Submission, Upload
from themegraph.model.tables import BatchPage, Columns, OnConflict, TablePreview

BATCH_DOCUMENTS = 200
BATCH_BYTES = 1_000_000  # nginx refuses a body over 1 MB unless told otherwise
JOBS_A_POLL = 100

Sendable = str | Submission | Mapping[str, Any]


class ReanalysisJobs(list[Job]):
    """The jobs that `reanalyze` queued, and in `send_again` the files that need more than that."""

    def __init__(self, pages: Sequence[ReanalysisPage]) -> None:
        super().__init__(job for page in pages for job in page.items)
        self.send_again = [name for page in pages for name in page.send_again]


class Ingesting(Session):
    """The methods of the Client that send documents and follow their jobs."""

    def submit(
        self,
        collection: str,
        text: Sendable,
        *,
        id: str | None = None,
        title: str | None = None,
        date: str | None = None,
        metadata: Metadata | None = None,
        **options: JsonValue,
    ) -> Job:
        """Queue one document. The same id replaces."""
        details = {"id": id, "title": title, "date": date, "metadata": metadata}
        record = _record(text) | {name: value for name, value in details.items() if value}
        (job,) = self.submit_many(collection, [record], **options)
        if isinstance(job, Refusal):
            raise job.error.as_error()
        return job

    def submit_file(self, collection: str, path: str | PathLike[str], **details: Any) -> Job:
        """Queue one file, under its name unless `id` is given. The keywords are `submit`'s."""
        upload = Upload(filename=Path(path).name, content=Path(path).read_bytes())
        return self.submit(collection, upload, **details)

    def submit_many(
        self, collection: str, documents: Iterable[Sendable], **options: JsonValue
    ) -> list[Job | Refusal]:
        """Queue documents, a batch at a time. Each gets a job, or the reason why not, in order."""
        return self._batches(collection, documents, options, {})

    def submit_rows(
        self, collection: str, table: str, rows: Iterable[Sendable], replace: bool = False
    ) -> list[Job | Refusal]:
        """Queue the rows of a table that you have read yourself, as `submit_many` does.

        The job of a row whose id came from elsewhere, with another text, fails unless `replace`.
        """
        return self._batches(collection, rows, {}, {"table": table, "replace": replace})

    def submit_table(
        self,
        collection: str,
        path: str | PathLike[str],
        *,
        on_conflict: OnConflict | None = None,
        prune: bool = False,
        **options: Any,
    ) -> BatchPage:
        """Queue the documents of a table, a zip archive or an mbox file: at most 10,000.

        The keywords are those of `Options`, and those of `themegraph.read` that choose columns.
        The reply's `items` has a job or a refusal for each, `notes` says which columns were chosen,
        and `gone` names the stored rows that the table no longer has, which `prune` deletes.
        """
        columns = Columns.of({k: options.pop(k) for k in Columns.model_fields if k in options})
        form = columns.model_dump(exclude_defaults=True)
        form |= {"on_conflict": on_conflict, "prune": prune, "options": json.dumps(options)}
        file = {"file": (Path(path).name, Path(path).read_bytes())}
        route = ("collections", collection, "batches")
        return self._call(BatchPage, "POST", route, data=form, files=file)

    def preview_table(self, path: str | PathLike[str], **columns: Any) -> TablePreview:
        """Return how `submit_table` would read a table with these keywords, and store nothing."""
        form = Columns.of(columns).model_dump(exclude_defaults=True)
        file = {"file": (Path(path).name, Path(path).read_bytes())}
        return self._call(TablePreview, "POST", ("tables", "preview"), data=form, files=file)

    def _batches(
        self,
        collection: str,
        documents: Iterable[Sendable],
        options: Mapping[str, JsonValue],
        query: Mapping[str, object],
    ) -> list[Job | Refusal]:
        results: list[Job | Refusal] = []
        lines: list[bytes] = []
        for record in map(_record, documents):
            record["options"] = {**(record.get("options") or {}), **options}
            line = json.dumps(record).encode()
            size = sum(map(len, lines)) + len(line)
            if lines and (len(lines) == BATCH_DOCUMENTS or size > BATCH_BYTES):
                results += self._batch(collection, lines, {**query, "part": True})
                lines = []
            lines.append(line)
        if lines:
            results += self._batch(collection, lines, {**query, "part": bool(results)})
        return [
            item.model_copy(update={"line": number}) if isinstance(item, Refusal) else item
            for number, item in enumerate(results, start=1)
        ]

    def wait(self, job: Job | str, timeout: float = math.inf) -> Job:
        """Return the job once it has ended, whether it succeeded or not."""
        deadline = time.monotonic() + timeout
        while True:
            seconds = max(0.0, min(deadline - time.monotonic(), MAX_WAIT_SECONDS / 2))
            job = self._call(Job, "GET", ("jobs", _id(job)), params={"wait": f"{seconds:.3f}"})
            if job.done:
                return job
            if not seconds:
                raise UnavailableError(
                    "timeout", f"The job is still {job.status} after {timeout} s."
                )
            time.sleep(0.2)  # a service with many waiting answers at once

    def wait_all(self, jobs: Iterable[Job | Refusal]) -> list[Job]:
        """Return the jobs once all have ended. Refusals are passed over."""
        return list(self.as_ended([job for job in jobs if isinstance(job, Job)]))

    def as_ended(self, jobs: Sequence[Job]) -> Iterator[Job]:
        """Yield each job in order, soon after it ends."""
        step = min(len(jobs) // 20 + 1, JOBS_A_POLL)
        for first in range(0, len(jobs), step):
            ids = [job.id for job in jobs[first : first + step]]
            self.wait(ids[-1])
            ended = {
                job.id: job for job in self._items(Page[Job], ("jobs",), {"id": ids}) if job.done
            }
            yield from (ended.get(job_id) or self.wait(job_id) for job_id in ids)

    def job(self, job: Job | str) -> Job:
        """Return a job as it is now."""
        return self._call(Job, "GET", ("jobs", _id(job)))

    def jobs(
        self, collection: str | None = None, status: Sequence[Status] = (), current: bool = False
    ) -> Iterator[Job]:
        """Yield the jobs of a collection, or of all, newest first.

        With `current`, those are left out that were dismissed, or whose document has since been
        sent again or deleted.
        """
        params = {"collection": collection, "status": status, "current": current, "limit": 500}
        return self._items(Page[Job], ("jobs",), params)

    def cancel(self, job: Job | str) -> Job:
        """Cancel a job. It writes nothing, even if it is running. A failed one is dismissed."""
        return self._call(Job, "DELETE", ("jobs", _id(job)))

    def retry(self, job: Job | str) -> Job:
        """Queue a failed job again."""
        return self._call(Job, "POST", ("jobs", _id(job), "retry"))

    def reanalyze(self, collection: str, outdated: bool = False) -> ReanalysisJobs:
        """Queue stored documents again: all, or those that another analyser made.

        Files are not kept, so none is read again. The list's `send_again` has the ids of those
        whose reader has changed.
        """
        route = ("collections", collection, "reanalysis")
        pages = [self._call(ReanalysisPage, "POST", route, json={"outdated": outdated})]
        while cursor := pages[-1].next:
            body = {"outdated": outdated, "cursor": cursor}
            pages.append(self._call(ReanalysisPage, "POST", route, json=body))
        return ReanalysisJobs(pages)

    def _batch(
        self, collection: str, lines: list[bytes], query: Mapping[str, object]
    ) -> list[Job | Refusal]:
        route = ("collections", collection, "batches")
        body = {"content": b"\n".join(lines), "headers": {"Content-Type": "application/x-ndjson"}}
        try:
            return self._call(Page[Job | Refusal], "POST", route, params=query, **body).items
        except LimitError as error:
            if len(lines) == 1:
                return [Refusal(line=1, error=Failure.of(error))]
        half = len(lines) // 2  # together they are more than the service takes at once
        halves = lines[:half], lines[half:]
        return [
            item
            for some in halves
            for item in self._batch(collection, some, {**query, "part": True})
        ]


def _record(document: Sendable) -> dict[str, Any]:
    if isinstance(document, BaseModel):
        return document.model_dump(mode="json", exclude_defaults=True)
    return {"text": document} if isinstance(document, str) else dict(document)


def _id(job: Job | str) -> str:
    return job if isinstance(job, str) else job.id
