"""The service's answers as lines for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

import click

from themegraph.model.locations import place_name
from themegraph.model.questions.citations import Citation, Hit
from themegraph.model.questions.compare import Comparison
from themegraph.model.questions.graph import Explanation
from themegraph.model.questions.paths import TermPath
from themegraph.model.questions.search import SimilarDocument
from themegraph.model.questions.terms import RankedTerm, TermProfile
from themegraph.model.questions.topics import Topics
from themegraph.model.questions.trends import Trends
from themegraph_cli.terminal import heading, paragraph, printable

Lines = Iterator[str]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [
        list(header),
        *([printable("" if cell is None else str(cell)) for cell in row] for row in rows),
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    first, *rest = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
    return "\n".join([click.style(first, bold=True), *rest])


def quotation(citation: Citation | None) -> Lines:
    if citation:
        yield paragraph(f"“{citation.text}”", "    ")
        place = place_name(citation) or f"characters {citation.start}–{citation.end}"
        source = [citation.speaker, citation.title, citation.document_id, citation.date, place]
        yield click.style(paragraph(", ".join(filter(None, source)), "    — "), dim=True)


def hits(items: Sequence[Hit]) -> Lines:
    for hit in items:
        yield heading(hit.label)
        yield from quotation(hit)


def sentences(items: Sequence[Hit]) -> Lines:
    for hit in items:
        yield from quotation(hit)


def ranked_terms(items: Sequence[RankedTerm]) -> Lines:
    if items:
        rows = (
            [item.text, item.documents, item.passage and item.passage.document_id] for item in items
        )
        yield table(["term", "documents", "most central in"], rows)


def term(profile: TermProfile) -> Lines:
    yield heading(f"{profile.term}, in {profile.documents:,} documents", underline=True)
    links = {
        "Near": profile.neighbours,
        "Flows in": profile.flows_in,
        "Flows out": profile.flows_out,
    }
    for name, neighbours in links.items():
        if neighbours:
            yield heading(name)
            yield paragraph(", ".join(neighbour.term for neighbour in neighbours))
    yield from hits(profile.passages[:3])


def similar(items: Sequence[SimilarDocument]) -> Lines:
    if items:
        rows = (
            [f"{item.score:.2f}", item.document_id, ", ".join(item.shared_terms[:5])]
            for item in items
        )
        yield table(["score", "document", "shared terms"], rows)


def topics(found: Topics) -> Lines:
    for topic in found.items:
        yield heading(f"{topic.id}. {topic.label}") + f"  ({topic.segments:,} segments)"
        yield paragraph(f"Terms: {', '.join(topic.terms)}")
        if ids := topic.document_ids:
            more = f" and {len(ids) - 5:,} more" if len(ids) > 5 else ""
            yield paragraph(f"Main topic of: {', '.join(ids[:5])}{more}")
        yield from quotation(next(iter(topic.passages), None))
    if found.stale:
        yield "The collection has changed since. A worker is refreshing the topics."


def path(found: TermPath) -> Lines:
    if found.terms:
        yield heading(" → ".join(found.terms), underline=True)
    for step in found.steps:
        yield heading(f"{step.source} — {step.target}")
        yield from quotation(step.evidence)


def trends(found: Trends) -> Lines:
    if found.periods:
        columns = [found.periods, found.documents, *(series.documents for series in found.series)]
        names = (printable(series.name) for series in found.series)
        yield table(["period", "documents", *names], zip(*columns, strict=True))
    if found.undated:
        yield f"{found.undated:,} documents have no date, or none that exact."


def comparison(found: Comparison) -> Lines:
    for name, group in {"This group": found.group, "The other group": found.other}.items():
        yield heading(f"{name}: {group.documents:,} documents", underline=True)
        yield from ranked_terms(group.terms)


def explanation(found: Explanation) -> Lines:
    yield heading(f"{found.word}: ThemeRank {found.themerank:.2f}, in {found.isf} sentences")
    rows = ([flow.word, flow.count, flow.isf, f"{flow.weight:.3f}"] for flow in found.flows)
    yield table(["from", "shared sentences", "its sentences", "weight"], rows)
    for sentence in found.sentences[:3]:
        yield from quotation(sentence)
