"""Co-occurrence networks of a document's nouns and verbs."""

from dataclasses import dataclass

import numpy as np

from themegraph.arrays import Bools, Floats, Ints, changes
from themegraph.errors import LimitError
from themegraph.language.lexicon import Pos
from themegraph.language.tokens import Tokens
from themegraph.model.options import Options

LINKS_A_WORD = 6  # readable in Neo4j Browser, and enough to find themes
MENTIONS_A_LINK = 10  # in a shorter text every word is near every other, which says nothing
MIN_LINKED_WORDS = 12  # a note in which little recurs still has a graph
MAX_LINKED_WORDS = 2000  # so a document has at most 12,000 links
MAX_PAPER_WORDS = 30_000  # the paper's networks are kept whole: about 5 edges a word
MAX_PAPER_EDGES = 300_000


@dataclass(frozen=True)
class Network:
    """Undirected edges between words, sorted, with `first < second`."""

    first: Ints
    second: Ints
    weight: Ints
    """How often the two words fall within the window."""
    weighted: bool
    """Whether communities heed the weights. The paper's do not."""

    def __len__(self) -> int:
        return len(self.first)

    def among(self, words: Bools) -> "Network":
        """The edges between these words."""
        return self.where(words[self.first] & words[self.second])

    def where(self, kept: Bools) -> "Network":
        """The edges that are marked in `kept`."""
        return Network(self.first[kept], self.second[kept], self.weight[kept], self.weighted)

    def modularity(self, community: Ints) -> float:
        """Newman's Q (eq. 7) of a partition of the linked words."""
        if not len(self):
            return 0.0
        weight = self.weight if self.weighted else np.ones(len(self))
        one, other = community[self.first], community[self.second]
        ends = np.bincount(np.concatenate([one, other]), np.tile(weight, 2)) / (2 * weight.sum())
        return float(weight[one == other].sum() / weight.sum() - ends @ ends)


def nouns_and_verbs(tokens: Tokens) -> Bools:
    """By token: whether its word can be a node."""
    return tokens.useful & (tokens.pos <= Pos.GERUND)


def word_network(tokens: Tokens, options: Options) -> Network:
    """Return the network that the chosen segmenter calls for. Themes are its communities."""
    kept = nouns_and_verbs(tokens)
    word = tokens.term[kept]
    if options.segmenter == "cohesion":
        return _strongest_links(word, options.window)

    _check_size(int(tokens.sentence_words.sum()), MAX_PAPER_WORDS, "words", options)
    paragraph = tokens.block[tokens.sentence[kept]]
    scope = np.zeros_like(paragraph) if options.segmenter == "ec" else paragraph
    network = _within_window(word, scope, tokens.words, options.window)
    if options.segmenter == "apb":
        chance = tail_probability(network, word, paragraph, len(tokens.blocks))
        alpha = options.alpha or default_alpha(len(tokens.blocks))
        network = network.where(chance <= alpha * (1 + 1e-9))  # p is often alpha exactly
    _check_size(len(network), MAX_PAPER_EDGES, "links", options)
    return network


def default_alpha(paragraphs: int) -> float:
    """Among few paragraphs almost nothing is significant at 0.05: in six, only three of three."""
    return 0.6 if paragraphs <= 10 else 0.05


def tail_probability(network: Network, word: Ints, paragraph: Ints, paragraphs: int) -> Floats:
    """By edge: the chance that its words share so many paragraphs, or more, at random (eq. 3)."""
    from scipy.sparse import csr_array
    from scipy.special import gammaln

    if not len(network):
        return np.zeros(0)
    present = (csr_array((np.ones(len(word)), (word, paragraph))) > 0).astype(np.int32)
    spread = present.sum(axis=1)
    shared = (present[network.first] * present[network.second]).sum(axis=1)
    triples = np.stack([shared, spread[network.first], spread[network.second]])
    (k, one, other), case = np.unique(triples, axis=1, return_inverse=True)

    def log_choose(n: Ints | int, r: Ints) -> Floats:
        return np.asarray(gammaln(n + 1) - gammaln(r + 1) - gammaln(n - r + 1))

    tail = np.zeros(len(k))
    while (live := np.flatnonzero(k <= np.minimum(one, other))).size:
        r, n1, n2 = k[live], one[live], other[live]
        ways = log_choose(n1, r) + log_choose(paragraphs - n1, n2 - r)
        tail[live] += np.exp(ways - log_choose(paragraphs, n2))  # eq. 2
        k = k + 1
    return tail[case]


def _check_size(size: int, limit: int, unit: str, options: Options) -> None:
    if size > limit:
        raise LimitError(
            "too_long_for_segmenter",
            f"The {options.segmenter} segmenter takes at most {limit:,} {unit}, and this document "
            f"has {size:,}. Use the default segmenter, or split the document.",
        )


def _within_window(word: Ints, scope: Ints, words: int, window: int) -> Network:
    """Every pair of words at most `window` positions apart within one scope."""
    keys = [np.zeros(0, np.int64)]
    for distance in range(1, window + 1):
        one, other = word[:-distance].astype(np.int64), word[distance:]
        linked = (scope[:-distance] == scope[distance:]) & (one != other)
        keys.append((np.minimum(one, other) * words + np.maximum(one, other))[linked])
    pair, weight = np.unique(np.concatenate(keys), return_counts=True)
    return Network(*np.divmod(pair, words), weight, weighted=False)


def _strongest_links(word: Ints, window: int) -> Network:
    """The recurring words, each linked to those it is most often near. Ties go to earlier words."""
    frequency = np.bincount(word)
    seen, recurring = int(np.count_nonzero(frequency)), int(np.count_nonzero(frequency > 1))
    nodes = min(max(recurring, MIN_LINKED_WORDS), seen, MAX_LINKED_WORDS)
    linked = np.sort(np.argsort(-frequency, kind="stable")[:nodes])
    node_of = np.full(len(frequency), nodes)  # one spare node stands for all the other words
    node_of[linked] = np.arange(nodes)
    near = _times_near(node_of[word], nodes + 1, window)[:nodes, :nodes]
    np.fill_diagonal(near, 0)

    links = min(LINKS_A_WORD, nodes, max(len(word) // MENTIONS_A_LINK, 1))
    priority = np.arange(nodes, dtype=near.dtype) - near * nodes
    chosen = np.sort(priority, axis=1)[:, :links].ravel() % max(nodes, 1)
    chooser = np.repeat(np.arange(nodes), links)
    pairs = np.sort(np.minimum(chooser, chosen) * nodes + np.maximum(chooser, chosen))
    first, second = np.divmod(pairs[changes(pairs)], max(nodes, 1))
    weight = near[first, second]
    return Network(linked[first], linked[second], weight, weighted=True).where(weight > 0)


def _times_near(node: Ints, nodes: int, window: int, at_once: int = 200_000) -> Ints:
    """A symmetric matrix: how often two nodes are at most `window` positions apart."""
    padded = np.concatenate([node, np.full(window + 1, nodes - 1)])
    following = np.lib.stride_tricks.sliding_window_view(padded[1:], window)[: len(node)]
    small = len(node) * window * nodes < 2**30  # 32-bit rows sort twice as fast
    counts: Ints = np.zeros(nodes * nodes, "i4" if small else "i8")
    for first in range(0, len(node), at_once):
        part = slice(first, first + at_once)
        pairs = node[part, None] * nodes + following[part]
        counts += np.bincount(pairs.ravel(), minlength=len(counts))
    forward = counts.reshape(nodes, nodes)
    return forward + forward.T
