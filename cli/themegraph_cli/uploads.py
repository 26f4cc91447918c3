"""Bringing a collection up to date with some files: send what changed, and follow the jobs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

import click
from pydantic import JsonValue

from themegraph.client.client import Client
from themegraph.errors import InputError, NotFoundError
from themegraph.model.document import Document
from themegraph.model.jobs import Job, Refusal
from themegraph.model.submissions import Submission, canonical_form
from themegraph.reading.entries import File
from themegraph.reading.sources import id_of
from themegraph.runtime.progress import tracked
from themegraph_cli.sources import Failures, Sources
from themegraph_cli.terminal import printable


class Ingestion:
    def __init__(self, client: Client, collection: str, sources: Sources) -> None:
        self._client, self._collection, self._sources = client, collection, sources
        self.tally: Counter[str] = Counter()
        self._seen: set[str | None] = set()
        try:
            busy = {job.document_id for job in client.jobs(collection, ["queued", "running"])}
            stored = list(client.documents(collection))
        except NotFoundError:
            busy, stored = set(), []
        # A document with an unfinished job is about to change, whatever its digest says now.
        self._digests = {
            info.id: None if info.id in busy or info.send_again else info.digest for info in stored
        }

    def send(self, options: Mapping[str, JsonValue]) -> list[Job]:
        names: list[str | None] = []
        changed = self._changed(tracked(self._sources, "Sending"), options, names)
        results = self._client.submit_many(self._collection, changed)
        for name, result in zip(names, results, strict=True):
            if isinstance(result, Refusal):
                self._sources.report(name, result.error.as_error())
        return [result for result in results if isinstance(result, Job)]

    def prune(self) -> None:
        """Delete what came from the named folders and is no longer in them."""
        roots = tuple(f"{id_of(path)}/" for path in self._sources.paths if path.is_dir())
        for gone in sorted(self._digests.keys() - self._seen):
            if gone.startswith(roots):
                self._client.delete(self._collection, gone)
                self.tally["pruned"] += 1

    def _changed(
        self,
        sources: Iterable[File | Document],
        options: Mapping[str, JsonValue],
        names: list[str | None],
    ) -> Iterator[Submission]:
        for source in sources:
            self._seen.add(source.id)
            try:
                submission = source.upload() if isinstance(source, File) else source
                submission = submission.model_copy(
                    update={"options": {**submission.options, **options}}
                )
                stored = self._digests.get(source.id or "")
                if stored and stored == canonical_form(submission)[1]:
                    self.tally["unchanged"] += 1
                    continue
            except InputError as error:
                self._sources.report(source.id, error)
                continue
            names.append(source.id)
            yield submission


def follow(client: Client, jobs: Sequence[Job], failures: Failures) -> Counter[str]:
    """Wait for the jobs, report those that fail or warn, and count how they ended."""
    tally: Counter[str] = Counter()
    for job in tracked(client.as_ended(jobs), "Analysing", len(jobs)):
        if job.status != "succeeded":
            cancelled = InputError("cancelled", "Its job was cancelled.")
            failures.report(job.document_id, job.error.as_error() if job.error else cancelled)
        tally.update([job.outcome] if job.outcome else [])
        for warning in job.warnings:
            click.echo(printable(f"Warning: {job.document_id}: {warning}"), err=True)
            tally["warnings"] += 1
    return tally
