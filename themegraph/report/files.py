"""The document view with no server behind it: in a file, or in a notebook's cell."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from markupsafe import Markup

from themegraph.collection.questions.explanation import (
    IncomingFlow,
    explanation,
    phrase_explanation,
)
from themegraph.collection.selection import AnalysedDocument
from themegraph.graphs.engine import NO_COMMUNITY, MemoryEngine
from themegraph.graphs.theme_graph import best_words
from themegraph.model.analysis import Analysis
from themegraph.model.document import Document
from themegraph.model.options import Options
from themegraph.model.questions.graph import Graph, WordLink, WordNode
from themegraph.pipeline import EngineAnswers, Prepared, ask, finish, prepare
from themegraph.report.document import GRAPH_WORDS, AnalysisDetails, DocumentView
from themegraph.report.templating import CLOSING, opening, templates

SENTENCES_A_WORD = 8
_FRAME = Markup(
    '<iframe sandbox title="{}" width="100%" height="720" frameborder="0" srcdoc="{}"></iframe>'
)


def view_of(document: Document, **given: object) -> DocumentView:
    """Analyse a document, and keep the graph and the details that an Analysis leaves out."""
    options = Options.of({**document.options, **given})
    prepared = prepare(document, options)
    answers = ask(prepared, MemoryEngine(prepared.flows, prepared.network))
    finished = finish(prepared, answers)
    analysed = AnalysedDocument(finished.analysis, prepared.tokens.structure, finished.concordance)
    graph = _graph(prepared, answers)
    details = AnalysisDetails(analysed.structure, analysed.concordance, options, graph)
    view = DocumentView(finished.analysis, details)
    return with_panels(view, analysed, partial(_inflows, prepared))


def with_panels(
    view: DocumentView, document: AnalysedDocument, inflows: Callable[[str], list[IncomingFlow]]
) -> DocumentView:
    """Add the explanation of each keyphrase and word that a view shows, for a file to carry."""
    analysis = document.analysis
    phrases = [phrase_explanation(document, phrase.text) for phrase in analysis.keyphrases]
    keywords = [*analysis.keywords, *(word for phrase in phrases for word in phrase.words)]
    drawn = [node.name for node in view.details.graph.nodes] if view.details else []
    words = dict.fromkeys([*drawn, *(keyword.word for keyword in keywords)])
    explanations = [explanation(document, word, inflows(word), SENTENCES_A_WORD) for word in words]
    return replace(view, explanations=explanations, phrases=phrases)


def as_file(view: DocumentView, framed: bool = False) -> str:
    """Return a document's view as one self-contained page."""
    article = templates.get_template("article.html").render(view=view, folded=False)
    return opening(view.title, framed) + article + CLOSING


def as_entry(view: DocumentView) -> str:
    """One of a file's several documents, folded to a line until it is opened."""
    return templates.get_template("article.html").render(view=view, folded=True)


def as_cell(analysis: Analysis) -> str:
    """In a frame, so that the notebook's styles and ours leave each other alone."""
    view = DocumentView(analysis)
    return str(_FRAME.format(view.title, as_file(view, framed=True)))


def _graph(prepared: Prepared, answers: EngineAnswers) -> Graph:
    flows, names = prepared.flows, prepared.tokens.terms
    words = best_words(flows, answers.themerank, GRAPH_WORDS)
    among = np.isin(flows.source, words) & np.isin(flows.target, words)
    columns = (flows.source, flows.target, flows.weight, flows.count)
    return Graph(
        nodes=[
            WordNode(
                name=names[word],
                isf=flows.isf[word],
                themerank=answers.themerank[word],
                theme=None if answers.theme[word] == NO_COMMUNITY else answers.theme[word],
            )
            for word in words
        ],
        edges=[
            WordLink(
                type="THEME_FLOWS", source=names[a], target=names[b], weight=weight, count=count
            )
            for a, b, weight, count in zip(*(column[among] for column in columns), strict=True)
        ],
    )


def _inflows(prepared: Prepared, word: str) -> list[IncomingFlow]:
    flows, terms = prepared.flows, prepared.tokens.terms
    incoming = flows.target == terms.index(word)
    sources, counts = flows.source[incoming].tolist(), flows.count[incoming].tolist()
    return [
        IncomingFlow(terms[source], shared, flows.isf.item(source))
        for source, shared in zip(sources, counts, strict=True)
    ]
