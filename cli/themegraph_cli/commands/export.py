"""The command that writes a collection to a file."""

import sys
from pathlib import Path
from typing import Any

import click

from themegraph_cli.connection import connect
from themegraph_cli.parameters import ModelCommand, collection_option


@click.command(cls=ModelCommand, model="themegraph.model.questions.export:Export")
@collection_option
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="A file to write."
)
def export(output: Path | None, **arguments: Any) -> None:
    """Write a collection as JSON Lines, CSV or a graph for Gephi."""
    client = connect()
    if output is None:
        sys.stdout.buffer.writelines(client.export(**arguments))
        return
    partial = output.with_name(f".{output.name}.partial")  # a failure leaves the old file whole
    try:
        with partial.open("wb") as file:
            file.writelines(client.export(**arguments))
        partial.replace(output)
    except OSError as error:
        raise click.FileError(str(output), error.strerror) from None
    finally:
        partial.unlink(missing_ok=True)


COMMANDS: list[click.Command] = [export]
