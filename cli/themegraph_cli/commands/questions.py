"""Commands that ask the service about a collection. Each is a method of the Client."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from themegraph_cli.connection import connect
from themegraph_cli.parameters import ModelCommand, collection_option, format_option
from themegraph_cli.terminal import echo_json

QUESTIONS = "themegraph.model.questions"
FRESH_TOPICS_SECONDS = 120
COMMANDS: list[click.Command] = []


def question(model: str) -> Callable[[Callable[..., None]], click.Command]:
    """A command with the options of one of the questions, --collection and --format."""

    def register(function: Callable[..., None]) -> click.Command:
        function = collection_option(format_option("text", "json")(function))
        command = click.command(cls=ModelCommand, model=f"{QUESTIONS}.{model}", without=["cursor"])
        COMMANDS.append(command(function))
        return COMMANDS[-1]

    return register


def answer(method: str, view: str, form: str, **arguments: Any) -> None:
    """Call a method of the Client, and print its answer as JSON or through a view."""

    from themegraph_cli import views

    found = getattr(connect(), method)(**arguments)
    if form == "json":
        echo_json(found)
    else:
        click.echo("\n".join(getattr(views, view)(found)) or "Nothing found.")


@question("search:Search")
@click.argument("q", metavar="QUERY...", nargs=-1, required=True)
def search(q: tuple[str, ...], **arguments: Any) -> None:
    """Find the passages about a query."""
    answer("search", "hits", q=" ".join(q), **arguments)


@question("narrowing:Listing")
def keyphrases(**arguments: Any) -> None:
    """List a collection's keyphrases."""
    answer("keyphrases", "ranked_terms", **arguments)


@question("narrowing:Narrowing")
@click.argument("term")
def term(**arguments: Any) -> None:
    """Show where a term is central, and its neighbours."""
    answer("term", "term", **arguments)


@question("narrowing:Listing")
@click.argument("id")
def similar(**arguments: Any) -> None:
    """Find the documents nearest to one."""
    answer("similar", "similar", **arguments)


@question("narrowing:Narrowing")
@click.option("--granularity", type=float, help="From now on: above 0 finer, below 0 coarser.")
@click.option("--no-wait", is_flag=True, help="Show stale topics rather than wait for fresh ones.")
def topics(granularity: float | None, no_wait: bool, **arguments: Any) -> None:
    """List a collection's topics."""

    if granularity is not None:
        connect().set_topic_granularity(arguments["collection"], granularity)
    answer("topics", "topics", wait=0 if no_wait else FRESH_TOPICS_SECONDS, **arguments)


@question("paths:Connection")
@click.argument("source")
@click.argument("target")
def path(**arguments: Any) -> None:
    """Show how two terms connect."""
    answer("path", "path", **arguments)


@question("summary:Digest")
@click.argument("q", metavar="[QUERY]...", nargs=-1)
def summary(q: tuple[str, ...], **arguments: Any) -> None:
    """Summarise a collection, a topic or a query."""
    answer("summary", "sentences", q=" ".join(q) or None, **arguments)


@question("trends:Trend")
def trends(**arguments: Any) -> None:
    """Count the documents with a term or a topic, by date."""
    answer("trends", "trends", **arguments)


@question("compare:Contrast")
def compare(**arguments: Any) -> None:
    """Show what sets one group of documents apart from another."""
    names = [name for name in arguments if name.startswith("other_")]
    other = {name.removeprefix("other_"): arguments.pop(name) for name in names}
    answer("compare", "comparison", other=other, **arguments)


@click.command()
@click.argument("id")
@click.argument("word")
@collection_option
@format_option("text", "json")
def explain(**arguments: Any) -> None:
    """Show the edges that add up to a word's ThemeRank."""
    answer("explain", "explanation", **arguments)


@click.command(cls=ModelCommand, model=f"{QUESTIONS}.export:Export")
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


COMMANDS += [explain, export]
