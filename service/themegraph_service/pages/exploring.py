"""Explore a collection."""

from collections.abc import Callable, Iterator
from functools import partial

from flask import Response, request

from themegraph.collection.facets import Condition
from themegraph.collection.periods import PLEASANT_PERIODS
from themegraph.errors import InputError, NotFoundError
from themegraph.model.questions.compare import Comparison, Contrast
from themegraph.model.questions.export import Export
from themegraph.model.questions.facets import Facet, FacetListing
from themegraph.model.questions.narrowing import Narrowing
from themegraph.model.questions.paths import Connection
from themegraph.model.questions.search import Search
from themegraph.model.questions.summary import Digest
from themegraph.model.questions.terms import MentionListing
from themegraph.model.questions.trends import Trend
from themegraph.report.groups import grouping_keys
from themegraph.report.overview import numeric_keys
from themegraph_service.api import collections, questions
from themegraph_service.api.questions import COLLECTION, selected
from themegraph_service.pages.asking import ask, checked, question
from themegraph_service.pages.charts import MEASURES, chart_file, line_chart
from themegraph_service.pages.downloads import passage_sheet, sheet, wants
from themegraph_service.pages.rendering import given, page, pages
from themegraph_service.pages.wording import worded

SUGGESTIONS = 8
FEW_LINES = 3
NEIGHBOUR_COLUMNS = "text shared_sentences documents mentions weight".split()
CONTRAST_COLUMNS = (
    "group group_documents text documents mentions other_documents other_mentions sure score quote"
).split()


@pages.get(f"{COLLECTION}/terms/<term>")
def term(collection: str, term: str) -> Response:
    """Show a term's counts, trend, neighbours and mentions."""
    read = partial(checked(questions.list_mentions), collection, term)
    mentions = read(question(MentionListing))
    if wants("mentions.csv"):
        return passage_sheet(question(MentionListing), read)
    profile = ask(questions.read_term, collection, term, question(Narrowing))
    if wants("neighbours.csv"):
        return sheet(NEIGHBOUR_COLUMNS, map(vars, profile.neighbours))
    if wants("flows.csv"):
        flows = {"in": profile.flows_in, "out": profile.flows_out}
        rows = [vars(own) | {"direction": way} for way in flows for own in flows[way]]
        return sheet(["direction", "term", "weight"], rows)
    chart = line_chart(profile.trend)
    return chart_file(chart) or page("term.html", profile=profile, chart=chart, mentions=mentions)


@pages.get(f"{COLLECTION}/search")
def search(collection: str) -> Response:
    """Show the search form and its hits."""

    def hits() -> object:
        return given("q") and ask(questions.search_passages, collection, question(Search))

    return _form_page("search.html", collection, hits)


@pages.get(f"{COLLECTION}/summary")
def summary(collection: str) -> Response:
    """Show a summary of the collection, or on a question."""

    def sentences() -> object:
        return ask(questions.summarize_collection, collection, question(Digest))

    return _form_page("summary.html", collection, sentences)


@pages.get(f"{COLLECTION}/path")
def path(collection: str) -> Response:
    """Show how two terms connect."""

    def steps() -> object:
        asked = given("from") and given("to")
        return asked and ask(questions.find_path, collection, question(Connection))

    return _form_page("path.html", collection, steps)


@pages.get(f"{COLLECTION}/trends")
def trends(collection: str) -> Response:
    """Chart terms or topics over time."""

    def chart() -> object:
        counts = ask(questions.read_trends, collection, question(Trend))
        tangled = len(counts.periods) > PLEASANT_PERIODS and len(counts.series) > FEW_LINES
        if tangled and not given("interval"):
            counts = ask(questions.read_trends, collection, question(Trend, interval="decade"))
        drawn = line_chart(counts, request.args.get("measure"))
        return chart_file(drawn) or drawn

    return _form_page("trends.html", collection, chart, measures=MEASURES)


@pages.get(f"{COLLECTION}/compare")
def compare(collection: str) -> Response:
    """Show what sets two groups of documents apart."""

    def groups() -> object:
        asked = any(given(name) for name in Contrast.model_fields)
        found = asked and ask(questions.compare_groups, collection, question(Contrast))
        return sheet(CONTRAST_COLUMNS, _contrasts(found)) if found and wants("terms.csv") else found

    facets = ask(questions.list_facets, collection, FacetListing()).items
    return _form_page("compare.html", collection, groups, conditions=_conditions(facets))


@pages.get(f"{COLLECTION}/export")
def export(collection: str) -> Response:
    """Offer the exports, or send the one that was chosen."""
    ask(collections.read_collection, collection)
    if not given("format"):
        catalog = selected(collection, Narrowing()).indexed.catalog
        numbers, keys = ([(key, key) for key in f(catalog)] for f in (numeric_keys, grouping_keys))
        return page("export.html", numbers=numbers, keys=keys)
    unused = {} if given("format")[-1] == "html" else {"mean": None, "by": None}
    return ask(questions.export_collection, collection, question(Export, **unused))


def _form_page(
    template: str, collection: str, answer: Callable[[], object], **values: object
) -> Response:
    """A question that cannot be answered is shown again, with the reason, to be mended."""
    ask(collections.read_collection, collection)
    try:
        found = answer()
    except (InputError, NotFoundError) as error:
        return page(template, answer=None, refusal=worded(error), **values)
    if isinstance(found, Response):  # a file
        return found
    return page(template, answer=found, refusal=None, **values)


def _contrasts(found: Comparison) -> Iterator[dict[str, object]]:
    for name, side in [("these", found.group), ("others", found.other)]:
        for own in side.terms:
            quoted = {"quote": own.passage and own.passage.text}
            yield vars(own) | quoted | {"group": name, "group_documents": side.documents}


def _conditions(facets: list[Facet]) -> list[Condition]:
    """Metadata that several documents share, to suggest."""
    shared = [
        (-own.documents, Condition(facet.key, "=", own.value))
        for facet in facets
        for own in facet.values
        if 1 < own.documents < facet.documents and own.value
    ]
    return sorted(condition for _, condition in sorted(shared)[:SUGGESTIONS])
