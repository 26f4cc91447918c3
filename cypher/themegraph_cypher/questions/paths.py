"""How two terms connect: the cheapest path, where weak links and common words cost more.

The graph of Terms is never stored. It is unfolded from both ends, the cheapest terms first.
"""

import heapq
import math
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from themegraph.collection.quotes import closest_sentences, sentence_span, tokens_of
from themegraph.model.questions.citations import Citation
from themegraph.model.questions.paths import Connection, Step, TermPath
from themegraph_cypher.documents import StoredDocument
from themegraph_cypher.questions.citations import cite
from themegraph_cypher.questions.search import documents_with
from themegraph_cypher.questions.selection import Selection
from themegraph_cypher.questions.terms import find_term, no_such_term

ROUNDS = 8
TERMS_A_ROUND = 16  # from each end
DOCUMENTS_A_TERM = 20
LINKS_A_TERM = 80
HUB_COST = 6  # what a word of every document costs, against about 2 for a strong link
EVERYDAY_COST = 8  # for a word such as "year", however few documents have it
APART_COST = 4  # for a link whose words are near, but never in one sentence
NO_PATH = TermPath(terms=[], steps=[])


class Link(NamedTuple):
    strength: float
    document_id: str
    cost: float


class Unfolded:
    """The part of the graph of Terms that has been read so far."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self.links: dict[str, dict[str, Link]] = defaultdict(dict)
        self.read: set[str] = set()
        self._hub: dict[str, float] = defaultdict(float)

    def unfold(self, names: list[str]) -> None:
        self.read.update(names)
        scale = HUB_COST / math.log(self._selection.collection.documents + 2)
        limits = {"documents": DOCUMENTS_A_TERM, "links": LINKS_A_TERM}
        for row in self._selection.rows("terms/steps", names=names, **limits):
            for target, strength, document_id, spread in row["links"]:
                everyday = 1 - self._selection.specificity(target)
                self._hub[target] = scale * math.log(max(spread, 1)) + EVERYDAY_COST * everyday
                known = self.links[row["name"]].get(target)
                if known is None or strength > known.strength:
                    self.link(
                        row["name"], target, Link(strength, document_id, 1 - math.log(strength))
                    )

    def link(self, one: str, other: str, link: Link) -> None:
        self.links[one][other] = self.links[other][one] = link

    def paths_from(self, starts: list[str]) -> dict[str, list[str]]:
        """Dijkstra: the path to every term in reach, cheapest first."""
        paths: dict[str, list[str]] = {}
        frontier = [(0.0, [start]) for start in sorted(starts)]
        while frontier:
            cost, path = heapq.heappop(frontier)
            if paths.setdefault(path[-1], path) is path:
                for name, link in self.links[path[-1]].items():
                    if name not in paths:
                        heapq.heappush(
                            frontier, (cost + link.cost + self._hub[name], [*path, name])
                        )
        return paths


def path(selection: Selection, question: Connection) -> TermPath:
    sources, targets = (_ends(selection, text) for text in (question.source, question.target))
    graph = Unfolded(selection)
    met = 0
    for _ in range(ROUNDS):
        reach = [graph.paths_from(ends) for ends in (sources, targets)]
        met += any(target in reach[0] for target in targets)
        unread = [[name for name in side if name not in graph.read] for side in reach]
        if met == 2 or not all(unread):  # one round past the first meeting finds better ways
            break
        graph.unfold(sorted({name for side in unread for name in side[:TERMS_A_ROUND]}))
    return _with_evidence(selection, graph, sources, targets)


def _ends(selection: Selection, text: str) -> list[str]:
    """Only words have links, so a phrase stands for its words."""
    useful = [tokens.terms[: tokens.words] for tokens in selection.parsed(text)]
    words = useful[0] if useful and len(useful[0]) > 1 else [text]
    names = [name for word in words if (name := find_term(selection, word))]
    if not names and not documents_with(selection, selection.queries(text)):
        raise no_such_term(text)
    return names


def _with_evidence(
    selection: Selection, graph: Unfolded, sources: list[str], targets: list[str]
) -> TermPath:
    """The cheapest path, sought again while it has a step that no single sentence shows."""
    documents: dict[str, StoredDocument] = {}
    found = NO_PATH
    for _ in range(ROUNDS):
        paths = graph.paths_from(sources)
        terms = next((terms for name, terms in paths.items() if name in targets), [])
        if terms == found.terms:
            break
        links = {pair: graph.links[pair[0]][pair[1]] for pair in pairwise(terms)}
        documents |= selection.documents(
            {link.document_id for link in links.values()} - {*documents}
        )
        steps = []
        for (source, target), link in links.items():
            shown = _evidence(documents.get(link.document_id), source, target)
            if shown is None:
                return NO_PATH
            evidence, in_one_sentence = shown
            strength = round(link.strength, 6)
            steps.append(Step(source=source, target=target, strength=strength, evidence=evidence))
            if not in_one_sentence:
                graph.link(source, target, link._replace(cost=link.cost + APART_COST))
        found = TermPath(terms=terms, steps=steps)
    return found


def _evidence(
    document: StoredDocument | None, one: str, other: str
) -> tuple[Citation, bool] | None:
    """None if the document has just been replaced or deleted."""
    if document is None or not {one, other} <= set(document.concordance.terms):
        return None
    concordance = document.concordance
    ones, others = tokens_of(concordance, one), tokens_of(concordance, other)
    first, last = closest_sentences(concordance, ones, others)
    both = np.flatnonzero(ones | others)
    matches = zip(concordance.start[both].tolist(), concordance.end[both].tolist(), strict=True)
    return cite(document, sentence_span(concordance, first, last), list(matches)), first == last
