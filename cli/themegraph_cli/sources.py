"""The documents that a command was pointed at, and a tally of those that could not be used."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from themegraph.errors import ThemegraphError
from themegraph.model.document import Document
from themegraph.model.tables import Columns
from themegraph.reading.entries import File, Found, Note, Rejected
from themegraph.reading.sources import find, find_in_stream, with_rows
from themegraph_cli.messages import worded
from themegraph_cli.terminal import printable


class Failures:
    """One bad document is reported by name, and the rest go on."""

    failed = 0

    def report(self, name: str | None, error: ThemegraphError) -> None:
        """Print why a document failed, under its name, and count it."""
        self.failed += 1
        reason = worded(error)
        named = reason if not name or reason.startswith(name) else f"{name}: {reason}"
        click.echo(printable(f"Error: {named}"), err=True)


@dataclass
class Sources(Failures):
    """What a command is to read. Going through it yields each document, and reports the rest."""

    paths: tuple[Path, ...]
    columns: Columns
    manifest: Path | None
    found: int = 0
    blank_rows: int = 0
    """These are among those that failed, but no stored document can be hiding in one."""

    @classmethod
    def taken_from(cls, arguments: dict[str, Any]) -> "Sources":
        """Remove what `source_options` added. What is left are the analysis's options."""
        columns = Columns.of({name: arguments.pop(name) for name in Columns.model_fields})
        return cls(arguments.pop("paths"), columns, arguments.pop("manifest"))

    def __iter__(self) -> Iterator[File | Document]:
        for entry in with_rows(self.everything()):
            if isinstance(entry, Rejected | Note):
                self.tell(entry)
            else:
                self.found += 1
                yield entry

    def everything(self) -> Iterator[Found | Document]:
        """Yield what the paths hold, with each table whole, and report nothing."""
        for is_input, paths in groupby(self.paths, key=lambda path: str(path) == "-"):
            if is_input:
                yield find_in_stream(sys.stdin.buffer.read(), self.columns)
            else:
                yield from find(paths, self.columns, self.manifest)

    def tell(self, entry: Rejected | Note) -> None:
        """Print what was noted, passed over or refused."""
        if isinstance(entry, Note):
            click.echo(worded(entry), err=True)
        elif entry.skipped:
            click.echo(printable(f"Skipped {entry.source}: {worded(entry.error)}"), err=True)
        else:
            self.report(entry.source, entry.error)
            self.blank_rows += not entry.hides_text

    def exit_if_any_failed(self) -> None:
        """End the command with status 1 if anything failed, or if nothing was found."""
        if self.failed:
            raise click.exceptions.Exit(1)
        if not self.found:
            raise click.ClickException("No documents were found there. See docs/formats.md.")
