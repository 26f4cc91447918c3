"""Commands for what the service holds: collections, documents, jobs and keys."""

from collections.abc import Iterable
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from themegraph_cli.connection import connect
from themegraph_cli.parameters import collection_option, format_option
from themegraph_cli.terminal import echo_json, printable

if TYPE_CHECKING:
    from pydantic import BaseModel


STATUSES = ["queued", "running", "succeeded", "failed", "cancelled"]


def show_records(records: Iterable["BaseModel"], form: str, *columns: str) -> None:
    """Print records as JSON, or these of their fields as a table."""
    from themegraph_cli.views import table

    if form == "json":
        echo_json(list(records))
    else:
        click.echo(
            table(
                columns, ([_cell(getattr(record, name)) for name in columns] for record in records)
            )
        )


def _cell(value: object) -> object:
    return ", ".join(value) if isinstance(value, list) else getattr(value, "message", value)


@click.command()
@format_option("text", "json")
def collections(form: str) -> None:
    """List the collections."""
    show_records(connect().collections(), form, "name", "documents", "segments", "languages")


@click.command()
@collection_option
@format_option("text", "json")
def documents(collection: str, form: str) -> None:
    """List a collection's documents."""
    show_records(connect().documents(collection), form, "id", "title", "date", "words", "segments")


@click.command()
@click.argument("id")
@collection_option
@format_option("text", "json", "markdown", "html")
def show(id: str, collection: str, form: str) -> None:
    """Print a stored document's Analysis, or as html its page of the workbench."""
    from themegraph_cli.layouts import layout_of

    if form == "html":
        click.echo(connect().document_html(collection, id).encode(), nl=False)
        return
    layout = layout_of(form, several=False)
    output = layout.opening + layout.render(connect().document(collection, id)) + layout.closing
    click.echo(output if form == "text" else output.encode(), nl=False)


@click.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@collection_option
@click.option("--all", "whole", is_flag=True, help="Delete the whole collection.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(ids: tuple[str, ...], collection: str, whole: bool, yes: bool) -> None:
    """Delete documents, or a whole collection."""
    if bool(ids) == whole:
        raise click.UsageError("Name the documents to delete, or give --all, but not both.")
    client = connect()
    if whole and (yes or click.confirm(printable(f"Delete all of {collection}?"), abort=True)):
        client.delete_collection(collection)
    for document_id in ids:
        client.delete(collection, document_id)


@click.group(invoke_without_command=True)
@click.option("-c", "--collection", help="Only this collection's.")
@click.option("--status", type=click.Choice(STATUSES), multiple=True, help="Only these.")
@click.option("--limit", type=click.IntRange(min=1), default=20, show_default=True)
@format_option("text", "json")
def jobs(limit: int, form: str, **only: Any) -> None:
    """List jobs, newest first; or retry or cancel them."""
    if not click.get_current_context().invoked_subcommand:
        newest = islice(connect().jobs(**only), limit)
        show_records(newest, form, "id", "status", "collection", "document_id", "error")


@jobs.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
def retry(ids: tuple[str, ...]) -> None:
    """Run failed jobs again."""
    show_records(map(connect().retry, ids), "text", "id", "status", "document_id")


@jobs.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
def cancel(ids: tuple[str, ...]) -> None:
    """Cancel jobs."""
    show_records(map(connect().cancel, ids), "text", "id", "status", "document_id")


@click.group()
def keys() -> None:
    """Make, list and revoke API keys."""


@keys.command()
@click.argument("name")
@click.option("--write", is_flag=True, help="Let it submit, change and delete too.")
@click.option("-c", "--collection", multiple=True, help="Limit it to these.  [default: all]")
def create(name: str, write: bool, collection: tuple[str, ...]) -> None:
    """Print a new key. It cannot be shown again."""
    click.echo(connect().create_key(name, write, collection or None).key)


@keys.command("list")
@format_option("text", "json")
def list_keys(form: str) -> None:
    """List the keys' names and rights."""
    show_records(connect().keys(), form, "name", "write", "collections")


@keys.command()
@click.argument("name")
def revoke(name: str) -> None:
    """Revoke a key, at once."""
    connect().revoke_key(name)


@click.command()
@click.option("-c", "--collection", multiple=True, help="Only these.  [default: the whole store]")
def check(collection: tuple[str, ...]) -> None:
    """Verify the graph's invariants and every stored ThemeRank."""
    from themegraph.runtime.settings import load_settings
    from themegraph_cypher.invariants import breaches
    from themegraph_cypher.store import Store

    found = 0
    with closing(Store(load_settings())) as store:
        for breach in breaches(store, list(collection) or None):
            found += 1
            click.echo(printable(breach))
    if found:
        raise click.ClickException(
            f"Found {found:,} faults. `themegraph reanalyze` rebuilds a collection's graphs."
        )
    click.echo("The graph is sound.")


COMMANDS: list[click.Command] = [collections, documents, show, delete, jobs, keys, check]
