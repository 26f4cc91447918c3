"""Commands that count terms, and the facets that narrow the counts."""

from typing import TYPE_CHECKING, Any

import click

from themegraph_cli.asking import Shown, question
from themegraph_cli.connection import connect
from themegraph_cli.terminal import heading, paragraph, printable
from themegraph_cli.views import Lines, quotation, share, table

if TYPE_CHECKING:
    from themegraph.model.questions.trends import Trends

CONTEXT_CHARACTERS = 40


@question("narrowing:Listing")
def keyphrases(**arguments: Any) -> Shown:
    """List a collection's keyphrases."""
    terms = connect().keyphrases(**arguments)

    def lines() -> Lines:
        rows = [[term.text, term.documents, term.mentions, term.keyphrase_of] for term in terms]
        if rows:
            yield table(["term", "documents", "mentions", "a keyphrase of"], rows)

    return Shown(terms, lines())


@question("narrowing:Narrowing")
@click.argument("term")
def term(**arguments: Any) -> Shown:
    """Count a word or a phrase, and show its neighbours and passages."""
    found = connect().term(**arguments)

    def lines() -> Lines:
        counts = f"documents {found.documents:,}, mentions {found.mentions:,}"
        yield heading(f"{found.text}: {counts}", underline=True)
        by_period = zip(found.trend.periods, found.trend.series[0].documents, strict=True)
        lists = {
            "Written as": [f"{own.text} ({own.mentions:,})" for own in found.wordings],
            "Documents by date": [f"{period} ({count:,})" for period, count in by_period if count],
            "Shares sentences with": [f"{n.text} ({n.shared_sentences})" for n in found.neighbours],
            "Flows in": [flow.term for flow in found.flows_in],
            "Flows out": [flow.term for flow in found.flows_out],
        }
        for name, items in lists.items():
            if items:
                yield heading(name)
                yield paragraph(", ".join(items))
        for passage in found.passages[:3]:
            yield heading(passage.label)
            yield from quotation(passage)

    return Shown(found, lines())


@question("narrowing:Narrowing")
@click.argument("term")
def mentions(**arguments: Any) -> Shown:
    """List every mention of a word or a phrase, with the words around it."""
    found = list(connect().mentions(**arguments))

    def lines() -> Lines:
        for cited in found:
            start, end = (offset - cited.start for offset in cited.matches[0])
            before = printable(cited.text[:start])[-CONTEXT_CHARACTERS:]
            after = printable(cited.text[end:])[:CONTEXT_CHARACTERS]
            context = f"{before:>{CONTEXT_CHARACTERS}} {heading(cited.text[start:end])} "
            place = printable(f"{cited.date or ''} {cited.document_id}")
            yield f"{context}{after:<{CONTEXT_CHARACTERS}}  {click.style(place, dim=True)}"

    return Shown(found, lines())


@question("paths:Connection")
@click.argument("source")
@click.argument("target")
def path(**arguments: Any) -> Shown:
    """Show how two terms connect."""
    found = connect().path(**arguments)

    def lines() -> Lines:
        for chain in (found, *found.alternatives) if found.terms else ():
            yield heading(" → ".join(chain.terms), underline=True)
            for step in chain.steps:
                shared = f"  (documents with both in a sentence: {step.shared_documents:,})"
                yield heading(f"{step.source} — {step.target}") + shared
                yield from quotation(step.evidence)

    return Shown(found, lines())


@question("trends:Trend")
def trends(**arguments: Any) -> Shown:
    """Count the documents with a term or a topic, by date."""
    found = connect().trends(**arguments)
    return Shown(found, _trend_lines(found))


def _trend_lines(found: "Trends") -> Lines:
    columns: list[tuple[str, list[Any]]] = [("period", found.periods)]
    columns.append(("documents", found.documents))
    for series in found.series:
        columns += [(series.name, series.documents), ("share", list(map(share, series.share)))]
        if series.text_share and series.text_share != series.share:
            columns.append(("of the text", list(map(share, series.text_share))))
        if series.mentions and series.mentions_per_10k_words:
            rates = [rate and round(rate, 2) for rate in series.mentions_per_10k_words]
            columns += [("mentions", series.mentions), ("per 10,000 words", rates)]
    if found.periods:
        names, values = zip(*columns, strict=True)
        yield table(names, zip(*values, strict=True))
    if found.undated:
        yield f"{found.undated:,} documents have no date, or none that exact."
    yield from map(printable, found.warnings)


@question("compare:Contrast")
def compare(**arguments: Any) -> Shown:
    """Show what sets one group of documents apart from another."""
    names = [name for name in arguments if name.startswith("other_")]
    other: Any = {name.removeprefix("other_"): arguments.pop(name) for name in names}
    found = connect().compare(other=other, **arguments)

    def lines() -> Lines:
        sides = {"This group": found.group, "The other group": found.other}
        for (name, group), opposite in zip(sides.items(), (found.other, found.group), strict=True):
            yield heading(f"{name}: {group.documents:,} documents", underline=True)
            rows = [
                [
                    own.text,
                    *(own.documents, share(own.documents / group.documents)),
                    *(own.other_documents, share(own.other_documents / opposite.documents)),
                    "yes" if own.sure else "no",
                ]
                for own in group.terms
            ]
            if rows:
                counts = ["documents", "share", "in the opposite group", "share"]
                yield table(["term", *counts, "beyond chance"], rows)

    return Shown(found, lines())


@question("narrowing:Narrowing")
def facets(**arguments: Any) -> Shown:
    """List the metadata keys that --where takes, with their values and ranges."""
    found = connect().facets(**arguments)

    def lines() -> Lines:
        if found.first_date:
            yield f"Dates: {found.first_date} to {found.last_date}. Undated: {found.undated:,}."
        for facet in found.items:
            least, most = (str(end).removesuffix(".0") for end in (facet.min, facet.max))
            span = "" if facet.min is None else printable(f", from {least} to {most}")
            yield f"{heading(facet.key)}  (in {facet.documents:,} of {found.documents:,}{span})"
            values = [f"{own.value[:40]} ({own.documents:,})" for own in facet.values]
            more = facet.distinct - len(values)
            yield paragraph(", ".join(values) + (f" and {more:,} more" if more else ""))

    return Shown(found, lines())


COMMANDS: list[click.Command] = [keyphrases, term, mentions, path, trends, compare, facets]
