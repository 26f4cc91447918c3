"""The `themegraph` command. Its modules import little until a command runs, to start quickly."""

import atexit
import gc
import sys
from typing import Any

import click

from themegraph_cli.commands import (
    agents,
    analyze,
    export,
    ingest,
    passages,
    records,
    stack,
    terms,
    topic_statistics,
    topics,
)


class Commands(click.Group):
    """The group of all the commands."""

    def invoke(self, ctx: click.Context) -> Any:
        """Turn every deliberate error into one line and a non-zero exit."""
        from themegraph.errors import ThemegraphError
        from themegraph_cli.messages import worded

        try:
            return super().invoke(ctx)
        except ThemegraphError as error:
            raise click.ClickException(worded(error)) from None
        except click.UsageError as error:
            error.ctx = None  # Without a context, click leaves out its usage block.
            raise


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="themegraph")
def main() -> None:
    """Topic segments, keywords and summaries from word graphs."""


for family in (
    agents,
    analyze,
    export,
    ingest,
    passages,
    records,
    stack,
    terms,
    topic_statistics,
    topics,
):
    for command in family.COMMANDS:
        main.add_command(command)


def start() -> None:
    """The command as a process of its own, which spares itself a second of start-up."""
    sys.modules["matplotlib"] = None  # type: ignore[assignment]  # igraph imports it, to draw
    gc.set_threshold(200_000)  # imports make many objects, and no garbage
    atexit.register(gc.freeze)  # nor is any worth collecting on the way out
    main(prog_name="themegraph")
