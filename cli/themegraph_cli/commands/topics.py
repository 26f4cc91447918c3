"""The command for a collection's topics."""

from typing import Any

import click

from themegraph_cli.asking import Shown, question
from themegraph_cli.connection import connect
from themegraph_cli.terminal import heading, paragraph
from themegraph_cli.views import Lines, quotation

FRESH_TOPICS_SECONDS = 120


@question("narrowing:Narrowing")
@click.option("--granularity", type=float, help="From now on: above 0 finer, below 0 coarser.")
@click.option("--no-wait", is_flag=True, help="Show stale topics rather than wait for fresh ones.")
def topics(granularity: float | None, no_wait: bool, **arguments: Any) -> Shown:
    """List a collection's topics."""
    client = connect()
    if granularity is not None:
        client.set_topic_granularity(arguments["collection"], granularity)
    found = client.topics(wait=0 if no_wait else FRESH_TOPICS_SECONDS, **arguments)

    def lines() -> Lines:
        for topic in found.items:
            yield heading(f"{topic.id}. {topic.label}") + f"  ({topic.segments:,} segments)"
            yield paragraph(f"Terms: {', '.join(topic.terms)}")
            if ids := topic.document_ids:
                more = f" and {len(ids) - 5:,} more" if len(ids) > 5 else ""
                yield paragraph(f"Main topic of: {', '.join(ids[:5])}{more}")
            yield from quotation(next(iter(topic.passages), None))
        if found.stale:
            yield "The collection has changed since. A worker is refreshing the topics."

    return Shown(found, lines())


COMMANDS: list[click.Command] = [topics]
