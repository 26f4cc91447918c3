"""Explore a collection."""

from collections.abc import Callable

from flask import Response, request

from themegraph.errors import InputError, NotFoundError
from themegraph.model.questions.compare import Contrast
from themegraph.model.questions.export import Export
from themegraph.model.questions.facets import Facet, FacetListing
from themegraph.model.questions.narrowing import Listing, Narrowing
from themegraph.model.questions.paths import Connection
from themegraph.model.questions.search import Search
from themegraph.model.questions.summary import Digest
from themegraph.model.questions.trends import Trend
from themegraph_service.api import collections, questions
from themegraph_service.api.questions import COLLECTION
from themegraph_service.pages.asking import ask, question
from themegraph_service.pages.charts import MEASURES, line_chart
from themegraph_service.pages.rendering import given, page, pages
from themegraph_service.pages.wording import worded

SUGGESTIONS = 40


@pages.get(f"{COLLECTION}/terms/<term>")
def term(collection: str, term: str) -> Response:
    """Show a term's counts, trend, neighbours and mentions."""
    profile = ask(questions.read_term, collection, term, question(Narrowing))
    return page(
        "term.html",
        profile=profile,
        chart=line_chart(profile.trend),
        mentions=ask(questions.list_mentions, collection, term, question(Listing)),
    )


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
        return line_chart(counts, request.args.get("measure"))

    return _form_page("trends.html", collection, chart, measures=MEASURES)


@pages.get(f"{COLLECTION}/compare")
def compare(collection: str) -> Response:
    """Show what sets two groups of documents apart."""

    def groups() -> object:
        asked = any(given(name) for name in Contrast.model_fields)
        return asked and ask(questions.compare_groups, collection, question(Contrast))

    facets = ask(questions.list_facets, collection, FacetListing()).items
    return _form_page("compare.html", collection, groups, conditions=_conditions(facets))


@pages.get(f"{COLLECTION}/export")
def export(collection: str) -> Response:
    """Offer the exports, or send the one that was chosen."""
    ask(collections.read_collection, collection)
    if given("format"):
        return ask(questions.export_collection, collection, question(Export))
    return page("export.html")


def _form_page(
    template: str, collection: str, answer: Callable[[], object], **values: object
) -> Response:
    """A question that cannot be answered is shown again, with the reason, to be mended."""
    ask(collections.read_collection, collection)
    try:
        return page(template, answer=answer(), refusal=None, **values)
    except (InputError, NotFoundError) as error:
        return page(template, answer=None, refusal=worded(error), **values)


def _conditions(facets: list[Facet]) -> list[str]:
    """Metadata that several documents share, to suggest."""
    shared = [
        (-own.documents, f"{facet.key}={own.value}")
        for facet in facets
        for own in facet.values
        if own.documents > 1 and own.value
    ]
    return sorted(condition for _, condition in sorted(shared)[:SUGGESTIONS])
