"""The document view with no server behind it: in a file, or in a notebook's cell."""

import numpy as np
from markupsafe import Markup

from themegraph.collection.questions.explanation import IncomingFlow, explanation
from themegraph.collection.selection import AnalysedDocument
from themegraph.graphs.engine import NO_COMMUNITY, MemoryEngine
from themegraph.graphs.theme_graph import best_words
from themegraph.model.analysis import Analysis
from themegraph.model.document import Document
from themegraph.model.options import Options
from themegraph.model.questions.graph import Explanation, Graph, WordLink, WordNode
from themegraph.pipeline import EngineAnswers, Finished, Prepared, ask, finish, prepare
from themegraph.report.document import GRAPH_WORDS, AnalysisDetails, DocumentView, leading_word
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
    analysis, concordance = finished.analysis, finished.concordance
    graph = _graph(prepared, answers)
    words = [word.name for word in graph.nodes] + [keyword.word for keyword in analysis.keywords]
    words += filter(None, (leading_word(phrase, concordance) for phrase in analysis.keyphrases))
    return DocumentView(
        analysis,
        AnalysisDetails(prepared.tokens.structure, concordance, options, graph),
        [_explanation(prepared, finished, word) for word in dict.fromkeys(words)],
    )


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


def _explanation(prepared: Prepared, finished: Finished, name: str) -> Explanation:
    flows, terms = prepared.flows, finished.concordance.terms
    incoming = flows.target == terms.index(name)
    sources, counts = flows.source[incoming].tolist(), flows.count[incoming].tolist()
    inflows = [
        IncomingFlow(terms[source], shared, flows.isf.item(source))
        for source, shared in zip(sources, counts, strict=True)
    ]
    document = AnalysedDocument(finished.analysis, prepared.tokens.structure, finished.concordance)
    return explanation(document, name, inflows, SENTENCES_A_WORD)
