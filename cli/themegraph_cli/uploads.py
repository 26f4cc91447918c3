"""Bringing a collection up to date with some files: send what changed, and follow the jobs."""

import pickle
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from tempfile import TemporaryFile

import click
from pydantic import JsonValue

from themegraph.client.client import Client
from themegraph.errors import InputError, NotFoundError
from themegraph.model.document import Document
from themegraph.model.jobs import Job, Refusal
from themegraph.model.submissions import Submission, canonical_form, with_options
from themegraph.model.tables import OPENING_CHARACTERS, OnConflict
from themegraph.reading.entries import File, Rejected, TableFile, TableRow
from themegraph.reading.formats import BUNDLE_SUFFIXES
from themegraph.reading.ledger import Ledger
from themegraph.reading.placement import SentRow, StoredRow
from themegraph.reading.refusals import suffix_of
from themegraph.reading.sources import id_of
from themegraph.runtime.progress import tracked
from themegraph_cli.sources import Failures, Sources
from themegraph_cli.terminal import printable

ROWS_QUOTED = 20
"""Of the rows that a table no longer has. The rest are named by their ids alone."""

Named = tuple[str | None, Submission]
"""A submission, and what to call it if it is refused."""


class Ingestion:
    """One run of `ingest`."""

    def __init__(
        self, client: Client, collection: str, sources: Sources, on_conflict: OnConflict | None
    ) -> None:
        self._client, self._collection, self._sources = client, collection, sources
        self.tally: Counter[str] = Counter()
        self._seen: set[str | None] = set()
        self._ledger = Ledger(on_conflict)
        try:
            busy = list(client.jobs(collection, ["queued", "running"]))
            stored = list(client.documents(collection))
        except NotFoundError:
            busy, stored = [], []
        # The ledger keeps the first that it hears of an id: the newest job, before the document.
        for job in busy:
            if job.digest:
                row = StoredRow(job.table, job.text_digest, job.digest)
                self._ledger.learn({job.document_id: row})
        self._ledger.learn({d.id: StoredRow(d.table, d.text_digest, d.digest) for d in stored})
        # A document with an unfinished job is about to change, whatever its digest says now.
        changing = {job.document_id for job in busy}
        self._stored = {info.id: info for info in stored}
        self._current = {d.id: d for d in stored if d.id not in changing and not d.send_again}

    def send(self, options: Mapping[str, JsonValue]) -> list[Job]:
        """Queue what is new or changed. Files travel together, and each table by itself."""
        jobs = []
        everything = self._sources.everything()
        for table, found in groupby(
            everything, lambda item: item if isinstance(item, TableFile) else None
        ):
            if isinstance(table, TableFile):
                jobs += self._submit(self._changed_rows(table, options), table)
            else:
                files = (item for item in found if not isinstance(item, TableFile))
                jobs += self._submit(self._changed_files(files, options))
        return jobs

    def name_gone_rows(self, pruning: bool) -> None:
        """Count and name the stored rows that their tables no longer have."""
        gone = self._ledger.gone()
        for table, ids in groupby(sorted(gone, key=gone.__getitem__), gone.__getitem__):
            rows = list(ids)
            fate = "They are deleted" if pruning else "They are kept. To delete them, give --prune"
            _say(f"{table} no longer has {len(rows):,} of its stored rows. {fate}:")
            for place, id in enumerate(rows):
                _say(f"{id} {self._quoted(id) if place < ROWS_QUOTED else ''}", indent="  ")
        self.tally["gone but kept"] += 0 if pruning else len(gone)

    def prune(self) -> None:
        """Delete what came from the named tables, folders and archives, and has left them."""
        roots = tuple(
            f"{id_of(path)}/"
            for path in self._sources.paths
            if path.is_dir() or suffix_of(path.name) in BUNDLE_SUFFIXES
        )
        under_roots = {d.id for d in self._stored.values() if (d.table or d.id).startswith(roots)}
        left = under_roots - self._seen - self._ledger.placed.keys()
        for id in sorted(left | self._ledger.gone().keys()):
            with suppress(NotFoundError):  # someone else has just deleted it
                self._client.delete(self._collection, id)
                self.tally["pruned"] += 1

    def _submit(self, changed: Iterable[Named], table: TableFile | None = None) -> list[Job]:
        names: list[str | None] = []

        def submissions() -> Iterator[Submission]:
            for name, submission in tracked(changed, "Sending"):
                names.append(name)
                yield submission

        if table:
            replace = self._ledger.on_conflict(table) == "replace"
            results = self._client.submit_rows(self._collection, table.name, submissions(), replace)
        else:
            results = self._client.submit_many(self._collection, submissions())
        for name, result in zip(names, results, strict=True):
            if isinstance(result, Refusal):
                self._sources.report(name, result.error.as_error())
        return [result for result in results if isinstance(result, Job)]

    def _changed_files(
        self, found: Iterable[File | Document | Rejected], options: Mapping[str, JsonValue]
    ) -> Iterator[Named]:
        for source in found:
            if isinstance(source, Rejected):
                self._sources.tell(source)
                continue
            self._sources.found += 1
            self._seen.add(source.id)
            try:
                submission = source.upload() if isinstance(source, File) else source
                submission = with_options(submission, options)
                stored = self._current.get(source.id or "")
                if stored and stored.digest == canonical_form(submission)[1]:
                    self.tally["unchanged"] += 1
                else:
                    yield source.id, submission
            except InputError as error:
                self._sources.report(source.id, error)

    def _changed_rows(self, table: TableFile, options: Mapping[str, JsonValue]) -> Iterator[Named]:
        """No row's id is known until all have been seen, so they wait on disk meanwhile."""
        rows: list[SentRow] = []
        with TemporaryFile() as waiting:
            for entry in table.entries:
                if not isinstance(entry, TableRow):
                    self._sources.tell(entry)
                    continue
                self._sources.found += 1
                try:
                    document = with_options(entry.document, options)
                    rows.append(SentRow.of(document, entry.key))
                    pickle.dump((entry.source, document), waiting)
                except InputError as error:
                    self._sources.report(entry.source, error)
            waiting.seek(0)
            for row, id in zip(rows, self._ledger.place(table, rows), strict=True):
                source, document = pickle.load(waiting)
                if isinstance(id, InputError):
                    self._sources.report(source, id)
                elif (
                    (stored := self._current.get(id))
                    and stored.table
                    and stored.digest == row.digest
                ):
                    self.tally["unchanged"] += 1
                else:
                    yield source, document.model_copy(update={"id": id})

    def _quoted(self, id: str) -> str:
        with suppress(NotFoundError):  # it may still be queued
            return f'"{self._client.document(self._collection, id).text[:OPENING_CHARACTERS]}"'
        return ""


def follow(client: Client, jobs: Sequence[Job], failures: Failures) -> Counter[str]:
    """Wait for the jobs, report those that fail or warn, and count how they ended."""
    tally: Counter[str] = Counter()
    warned: dict[str, list[str]] = {}
    for job in tracked(client.as_ended(jobs), "Analysing", len(jobs)):
        if job.status != "succeeded":
            cancelled = InputError("cancelled", "Its job was cancelled.")
            failures.report(job.document_id, job.error.as_error() if job.error else cancelled)
        tally.update([job.outcome] if job.outcome else [])
        for warning in job.warnings:
            warned.setdefault(warning, []).append(job.document_id)
    for warning, (first, *others) in warned.items():  # a table's rows may all have the same
        _say(f"Warning: {first}{f' and {len(others):,} more' if others else ''}: {warning}")
        tally["warnings"] += 1 + len(others)
    return tally


def _say(message: str, indent: str = "") -> None:
    click.echo(indent + printable(message), err=True)
