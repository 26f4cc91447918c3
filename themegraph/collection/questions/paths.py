"""How two terms connect: the cheapest chains, where weak links and vague terms cost more.

The graph of terms is unfolded from both ends, the cheapest terms first.
"""

from itertools import pairwise

import numpy as np

from themegraph.collection.citations import quote_mentions
from themegraph.collection.corpus import Mentions
from themegraph.collection.selection import Selection
from themegraph.collection.subjects import counted_term
from themegraph.collection.term_network import (
    LAST_RESORT,
    ONE_DOCUMENT_COST,
    SOURCE,
    TARGET,
    TermNetwork,
)
from themegraph.model.questions.paths import Chain, ChainStep, Connection, TermPath

CHAINS = 3
ROUNDS = 5
TERMS_A_ROUND = 16  # from each end
SPARE_COST = 5  # a chain that costs this much more than the one before it is not worth reading


def path(selection: Selection, question: Connection) -> TermPath:
    """Find up to three chains between two terms, each through other terms."""
    ends = [selection.find_anywhere(term) for term in (question.source, question.target)]
    source, target = (end.among(selection.chosen) for end in ends)
    if not (len(source) and len(target)):
        return TermPath(terms=[], steps=[])
    if np.array_equal(source.first, target.first) and np.array_equal(source.end, target.end):
        return TermPath(terms=[counted_term(selection, source).text], steps=[])

    network, rounds_since_meeting = TermNetwork(selection, source, target), 0
    for _ in range(ROUNDS):
        reach = [network.cheapest_from(end) for end in (SOURCE, TARGET)]
        rounds_since_meeting += TARGET in reach[0] and bool(network.unfolded)
        waiting = [[term for term in side if term not in network.unfolded] for side in reach]
        if rounds_since_meeting == 2:  # one round past the first meeting finds better ways
            break
        for term in sorted({term for side in waiting for term in side[:TERMS_A_ROUND]}):
            network.unfold(term)
    chains = _with_evidence(selection, network, _different_chains(selection, network))
    best = chains[0] if chains else Chain(terms=[], steps=[])
    return TermPath(**vars(best), alternatives=chains[1:])


def _different_chains(selection: Selection, network: TermNetwork) -> list[list[int]]:
    """The cheapest chain, then the cheapest that shares no word with it, and so on."""
    table, chains, most = selection.terms, list[list[int]](), np.inf
    linked = np.array([term for term in network.links if term >= 0], np.intp)
    if network.cheapest_from(SOURCE).get(TARGET, (0, []))[0] > LAST_RESORT:
        network.one_document_cost = ONE_DOCUMENT_COST
    while len(chains) < CHAINS:
        used = [word for chain in chains for term in chain[1:-1] for word in table.words[term]]
        barred = set(linked[table.overlaps(linked, used)].tolist())
        cost, chain = network.cheapest_from(SOURCE, barred).get(TARGET, (np.inf, []))
        if not chain or cost > most:
            break
        chains.append(chain)
        if len(chain) == 2:  # the ends meet in a sentence: what else joins them?
            del network.links[SOURCE][TARGET]
            most = cost + LAST_RESORT / 2
        else:
            most = cost + SPARE_COST
    return chains


def _with_evidence(
    selection: Selection, network: TermNetwork, chains: list[list[int]]
) -> list[Chain]:
    """A chain is left out if a document that it cites has just been replaced or deleted."""
    corpus, pairs = selection.corpus, [pair for chain in chains for pair in pairwise(chain)]
    shared = {pair: network.shared(*pair) for pair in pairs}
    witness = {
        pair: _plainest(selection, own, network.mentions(pair[1])) for pair, own in shared.items()
    }
    documents = selection.read(int(own.document[0]) for own in witness.values())
    names = {
        term: corpus.usual_wording(network.mentions(term)) for chain in chains for term in chain
    }

    def step(pair: tuple[int, int]) -> ChainStep:
        sentence, number = witness[pair].sentence[0], int(witness[pair].document[0])
        both = [own[own.sentence == sentence] for own in map(network.mentions, pair)]
        return ChainStep(
            source=names[pair[0]],
            target=names[pair[1]],
            strength=round(network.strength(*pair), 6),
            shared_documents=len(shared[pair].documents),
            shared_sentences=len(shared[pair].sentences),
            evidence=quote_mentions(documents[number], corpus, both),
        )

    return [
        Chain(terms=[names[term] for term in chain], steps=list(map(step, pairwise(chain))))
        for chain in chains
        if all(witness[pair].document[0] in documents for pair in pairwise(chain))
    ]


def _plainest(selection: Selection, shared: Mentions, other: Mentions) -> Mentions:
    """The mention that best shows a link: near the other term, in a sentence of easy length."""
    distance = np.abs(other.first[other.sentence.searchsorted(shared.sentence)] - shared.first)
    length = np.diff(
        selection.corpus.sentence_first[[shared.sentence, shared.sentence + 1]], axis=0
    )
    return shared[np.argmin(distance + np.abs(length[0] - 20) / 2, keepdims=True)]
