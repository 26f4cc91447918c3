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
from themegraph.reading.sources import Columns, File, Rejected, read_stream, walk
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
    paths: tuple[Path, ...]
    columns: Columns
    manifest: Path | None
    found: int = 0

    @classmethod
    def taken_from(cls, arguments: dict[str, Any]) -> "Sources":
        """Remove what `source_options` added. What is left are the analysis's options."""
        chosen = {role: arguments.pop(f"{role}_column") for role in ("text", "id", "date", "title")}
        columns = Columns(**chosen, date_order=arguments.pop("date_order"))
        return cls(arguments.pop("paths"), columns, arguments.pop("manifest"))

    def __iter__(self) -> Iterator[File | Document]:
        for source in self._everything():
            if not isinstance(source, Rejected):
                self.found += 1
                yield source
            elif source.skipped:
                click.echo(printable(f"Skipped {source.source}: {worded(source.error)}"), err=True)
            else:
                self.report(source.source, source.error)

    def exit_if_any_failed(self) -> None:
        if self.failed:
            raise click.exceptions.Exit(1)
        if not self.found:
            raise click.ClickException("No documents were found there. See docs/formats.md.")

    def _everything(self) -> Iterator[File | Document | Rejected]:
        for is_input, paths in groupby(self.paths, key=lambda path: str(path) == "-"):
            if is_input:
                yield from read_stream(sys.stdin.buffer.read(), self.columns)
            else:
                yield from walk(paths, self.columns, self.manifest)
