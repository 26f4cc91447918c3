"""The commands that list a collection's topics, or those of files, and steer them."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from themegraph_cli.asking import Shown, question, show
from themegraph_cli.connection import connect
from themegraph_cli.parameters import ModelCommand, collection_option, format_option, source_options
from themegraph_cli.terminal import heading, paragraph, printable
from themegraph_cli.views import STALE, Lines, quotation, table

if TYPE_CHECKING:
    from themegraph.client.topics import EditKeywords
    from themegraph.model.codebook import Codebook
    from themegraph.model.questions.topics import Topics

FRESH_TOPICS_SECONDS = 600  # Encoding a new collection of long documents takes minutes.
QUIET_SECONDS = 3  # A shorter wait needs no explaining.
_CODEBOOK = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(
    cls=ModelCommand,
    model="themegraph.model.questions.topics:TopicListing",
    without=["cursor", "limit", "document_ids"],
)
@collection_option
@format_option("text", "json", "csv")
@click.option("--granularity", type=float, help="From -5 for fewer topics to 5 for more.")
@click.option(
    "--scope",
    type=click.Choice(["auto", "across", "within"]),
    help="Whether topics sort whole documents by subject, or are the parts within each.",
)
@click.option("--codebook", type=_CODEBOOK, help="A CSV file of codes, each to be a topic.")
@click.option("--no-wait", is_flag=True, help="Show stale topics rather than wait for fresh ones.")
@click.option("--language", help="The language of the files.  [default: detected]")
@partial(source_options, required=False)
def topics(form: str, **arguments: Any) -> None:
    """List a collection's topics, or with PATHS find those of files, with no server.

    For a collection, --granularity, --scope and --codebook hold from now on, for everyone.
    """
    context = click.get_current_context()
    given = {
        name: value
        for name, value in arguments.items()
        if context.get_parameter_source(name) is not ParameterSource.DEFAULT
    }
    shared = {"level", "granularity", "scope", "codebook"}
    stored = {"collection", "no_wait", "parent", "since", "until", "where"}
    local = bool(arguments["paths"])
    for name in given.keys() & stored if local else given.keys() - stored - shared - {"paths"}:
        use = "a collection, and not for PATHS" if local else "PATHS, and none were given"
        raise click.UsageError(f"--{name.replace('_', '-')} is for {use}.")
    if given.get("level", 0) not in (-1, 0, 1):
        raise click.UsageError("Give --level as -1, 0 or 1.")
    if local:
        from themegraph_cli.local_topics import show_topics_of
        from themegraph_cli.sources import Sources

        setting = {name: given[name] for name in given.keys() & {*shared, "language"}}
        show_topics_of(Sources.taken_from(arguments), form, **setting)
    else:
        given.pop("paths", None)
        _show_stored(form, **{"collection": arguments["collection"]} | given)


def _show_stored(
    form: str,
    collection: str,
    granularity: float | None = None,
    scope: Any = None,
    codebook: Path | None = None,
    no_wait: bool = False,
    **only: Any,
) -> None:
    if form == "csv":
        raise click.UsageError("For a collection, use `themegraph export --format documents-csv`.")
    client = connect()
    if codebook:
        client.set_codebook(collection, _codes_in(codebook))
    if granularity is not None:
        client.set_topic_granularity(collection, granularity)
    if scope:
        client.set_topic_scope(collection, scope)
    found = client.topics(collection, wait=0 if no_wait else QUIET_SECONDS, **only)
    if found.stale and not no_wait:
        click.echo("Waiting for the workers to encode passages and find the topics.", err=True)
        found = client.topics(collection, wait=FRESH_TOPICS_SECONDS, **only)
    show(form, Shown(found, _topic_lines(found)))


def _topic_lines(found: "Topics") -> Lines:
    for topic in found.items:
        sizes = [f"{topic.segments:,} segments", f"{topic.passage_count:,} passages"]
        size = ", ".join(sizes[: 1 + (topic.passage_count != topic.segments)])
        yield heading(f"{topic.id}. {topic.label}") + f"  ({size})"
        if topic.terms:
            yield paragraph(f"Terms: {', '.join(topic.terms)}")
        if ids := topic.document_ids:
            more = f" and {len(ids) - 5:,} more" if len(ids) > 5 else ""
            yield paragraph(f"Main topic of: {', '.join(ids[:5])}{more}")
        yield from quotation(next(iter(topic.passages), None))
    if found.passage_counts.total:
        yield paragraph(found.describe(), "")
    yield from map(printable, found.warnings)
    if found.stale:
        yield STALE


@question()
@click.argument("topic", type=int, required=False)
@click.option("--label", help='Your own label. "" brings back the one that was found.')
@click.option("--hide/--show", "hidden", default=None, help="Leave it out of lists and counts.")
@click.option("--merge-into", type=int, help="Count it as this other topic.")
@click.option("--unmerge", is_flag=True, help="Make it a topic of its own again.")
def edit_topic(
    collection: str,
    topic: int | None,
    label: str | None,
    hidden: bool | None,
    merge_into: int | None,
    unmerge: bool,
) -> Shown:
    """Rename, hide or merge a topic, or undo that. Without a TOPIC, list the edits."""
    edit: EditKeywords = {}
    if label is not None:
        edit["label"] = label.strip() or None
    if hidden is not None:
        edit["hidden"] = hidden
    if unmerge and merge_into is not None:
        raise click.UsageError("Give --merge-into or --unmerge, and not both.")
    if unmerge or merge_into is not None:
        edit["merged_into"] = merge_into
    if edit and topic is None:
        raise click.UsageError("Give the id of the topic to edit. `themegraph topics` lists them.")
    client = connect()
    edits = (
        client.topic_edits(collection)
        if topic is None
        else [client.edit_topic(collection, topic, **edit)]
    )
    header = ["topic", "found as", "label", "hidden", "merged into"]
    rows = [(e.id, e.found_label, e.label, "yes" * e.hidden, e.merged_into) for e in edits]
    return Shown(edits, iter([table(header, rows)] if rows else []))


@question()
@click.argument("file", type=_CODEBOOK, required=False)
@click.option("--delete", is_flag=True, help="Find all the topics freely again.")
def codebook(collection: str, file: Path | None, delete: bool) -> Shown:
    """Show a collection's codebook, or replace it with the codes in a CSV FILE.

    The file has a column `name`, and perhaps `description`, `terms` and `examples`.
    """
    if file and delete:
        raise click.UsageError("Give a FILE or --delete, and not both.")
    client = connect()
    if delete:
        client.delete_codebook(collection)
    book = client.set_codebook(collection, _codes_in(file)) if file else client.codebook(collection)
    rows = [(code.name, code.description, ", ".join(code.terms)) for code in book.codes]
    shown = table(["name", "description", "terms"], rows) if rows else "There is no codebook."
    return Shown(book, iter([shown]))


def _codes_in(file: Path) -> "Codebook":
    from themegraph.reading.codebooks import read_codebook

    return read_codebook(file.read_bytes(), file.name)


COMMANDS: list[click.Command] = [topics, edit_topic, codebook]
