"""Commands that find passages and documents."""

from typing import Any

import click

from themegraph_cli.asking import Shown, question
from themegraph_cli.connection import connect
from themegraph_cli.terminal import heading, printable
from themegraph_cli.views import Lines, quotation, table


@question("search:Search")
@click.argument("q", metavar="QUERY...", nargs=-1, required=True)
def search(q: tuple[str, ...], **arguments: Any) -> Shown:
    """Find the passages about a query, by its words and its meaning.

    Write '"a phrase"' for one that they must mention. Put -- before a query such as --force.
    """
    found = connect().search_results(q=" ".join(q), **arguments)

    def lines() -> Lines:
        for hit in found.items:
            yield heading(f"{hit.label} (by meaning)" if hit.by_meaning else hit.label)
            yield from quotation(hit)
        if found.total > len(found.items):
            yield f"\nThese are the best {len(found.items):,} of {found.total:,} passages."
        if found.suggestion:
            advice = f"Did you mean: {printable(found.suggestion)}"
            yield f"\n{advice}" if found.items else f"Nothing found. {advice}"

    return Shown(found.items, lines())


@question("narrowing:Listing")
@click.argument("id")
def similar(**arguments: Any) -> Shown:
    """Find the documents nearest to one."""
    nearest = connect().similar(**arguments)

    def lines() -> Lines:
        rows = [[f"{n.score:.2f}", n.document_id, ", ".join(n.shared_terms[:5])] for n in nearest]
        if rows:
            yield table(["score", "document", "shared terms"], rows)

    return Shown(nearest, lines())


@question("summary:Digest")
@click.argument("q", metavar="[QUERY]...", nargs=-1)
def summary(q: tuple[str, ...], **arguments: Any) -> Shown:
    """Summarise a collection, a topic, or what is said on a question."""
    sentences = connect().summary(q=" ".join(q) or None, **arguments)

    def lines() -> Lines:
        for sentence in sentences:
            if sentence.topic_label and "topic" not in arguments:
                yield heading(sentence.topic_label)
            yield from quotation(sentence)

    return Shown(sentences, lines())


@question()
@click.argument("id")
@click.argument("word")
def explain(**arguments: Any) -> Shown:
    """Show the edges that add up to a word's ThemeRank."""
    found = connect().explain(**arguments)

    def lines() -> Lines:
        yield heading(f"{found.word}: ThemeRank {found.themerank:.2f}, in {found.isf} sentences")
        rows = ([flow.word, flow.count, flow.isf, f"{flow.weight:.3f}"] for flow in found.flows)
        yield table(["from", "shared sentences", "its sentences", "weight"], rows)
        for sentence in found.sentences[:3]:
            yield from quotation(sentence)

    return Shown(found, lines())


COMMANDS: list[click.Command] = [search, similar, summary, explain]
