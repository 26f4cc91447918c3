"""The commands that count topics against metadata, against time, and against each other."""

from typing import TYPE_CHECKING, Any

import click

from themegraph_cli.asking import Shown, question
from themegraph_cli.connection import connect
from themegraph_cli.terminal import printable
from themegraph_cli.views import STALE, Lines, share, table

if TYPE_CHECKING:
    from themegraph.model.questions.topic_statistics import Breakdown, TopicChanges

GROUPS_SHOWN = 8  # what a terminal has room for


@question("topic_statistics:ByKey")
@click.argument("key")
def breakdown(**arguments: Any) -> Shown:
    """Show each topic's share of each group of a metadata KEY, and for a number its mean."""
    found = connect().breakdown(**arguments)
    return Shown(found, _breakdown_lines(found))


def _breakdown_lines(found: "Breakdown") -> Lines:
    by_size = sorted(range(len(found.groups)), key=lambda group: -found.documents[group])
    groups, means = sorted(by_size[:GROUPS_SHOWN]), found.mean is not None

    def row(name: str, mean: float | None, cells: list[str]) -> list[str]:
        return [name, *["" if mean is None else f"{mean:,.2f}"] * means, *cells]

    header = ["topic", *["mean"] * means, *(found.groups[group] for group in groups)]
    rows = [
        row(f"{own.topic}. {own.label}", own.mean, [share(own.share[group]) for group in groups])
        for own in found.topics
    ]
    everything = row("All documents", found.mean, [f"{found.documents[at]:,}" for at in groups])
    yield table(header, [*rows, everything])
    if more := len(found.groups) - len(groups) + found.more_groups:
        yield f"Smaller groups that are not shown: {more:,}. Try --format json."
    if found.missing:
        yield printable(f"Documents without {found.key!r}: {found.missing:,}.")
    if found.stale:
        yield STALE


@question("topic_statistics:TwoPeriods")
def rising(**arguments: Any) -> Shown:
    """Show which topics are rising and which are falling."""
    found = connect().rising(**arguments)
    return Shown(found, _change_lines(found))


def _change_lines(found: "TopicChanges") -> Lines:
    if found.split:
        rows = [
            (f"{own.topic}. {own.label}", share(own.earlier), share(own.later), own.direction)
            for own in found.items
        ]
        header = ["topic", f"before {found.split}", "since", ""]
        yield table(
            header, [*rows, ("All documents", f"{found.earlier:,}", f"{found.later:,}", "")]
        )
    else:
        yield "The documents' dates do not make an earlier and a later period."
    if found.undated:
        yield f"Documents with no date in either period: {found.undated:,}."
    if found.stale:
        yield STALE


@question("topic_statistics:PairListing")
def pairs(**arguments: Any) -> Shown:
    """List the topics that occur together in documents."""
    found = connect().topic_pairs(**arguments)
    rows = [
        (*map("{}. {}".format, own.topics, own.labels), own.documents, own.lift, own.correlation)
        for own in found
    ]
    header = ["topic", "with", "documents", "lift", "correlation"]
    return Shown(found, iter([table(header, rows)] if rows else []))


COMMANDS: list[click.Command] = [breakdown, rising, pairs]
