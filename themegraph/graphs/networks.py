"""Co-occurrence networks of a document's nouns and verbs."""

from dataclasses import dataclass

import numpy as np

from themegraph.arrays import Bools, Floats, Ints, Partition, changes
from themegraph.errors import LimitError
from themegraph.language.batching import apart
from themegraph.language.lexicon import Pos
from themegraph.language.tokens import Tokens
from themegraph.model.options import Options

LINKS_A_WORD = 6  # readable in Neo4j Browser, and enough to find themes
MENTIONS_A_LINK = 10  # in a shorter text every word is near every other, which says nothing
MIN_LINKED_WORDS = 12  # a note in which little recurs still has a graph
MAX_LINKED_WORDS = 2000  # so a document has at most 12,000 links
MAX_PAPER_WORDS = 30_000  # the paper's networks are kept whole: about 5 edges a word
MAX_PAPER_EDGES = 300_000
_TOKENS_AT_ONCE = 100_000  # bounds the memory that their windows take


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
        ends = np.bincount(np.concatenate([one, other]), np.concatenate([weight, weight])) / (
            2 * weight.sum()
        )
        return float(weight[one == other].sum() / weight.sum() - ends @ ends)


def nouns_and_verbs(tokens: Tokens) -> Bools:
    """By token: whether its word can be a node."""
    return tokens.useful & (tokens.pos <= int(Pos.GERUND))


def word_networks(tokens: Tokens, options: Options) -> list[Network]:
    """Return each text's network, as the chosen segmenter calls for. Themes are its communities."""
    if options.segmenter == "cohesion":
        return _strongest_links(tokens, options.window)
    return [_paper_network(text, options) for text in apart(tokens)]


def _paper_network(tokens: Tokens, options: Options) -> Network:
    kept = nouns_and_verbs(tokens)
    word = tokens.term[kept]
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


def _strongest_links(tokens: Tokens, window: int) -> list[Network]:
    """The recurring words, each linked to those it is most often near. Ties go to earlier words."""
    kept = nouns_and_verbs(tokens).nonzero()[0]
    word, words = tokens.term[kept], tokens.text_words
    frequency = np.bincount(word, minlength=tokens.words)
    wanted = np.minimum(np.maximum(words.count(frequency > 1), MIN_LINKED_WORDS), MAX_LINKED_WORDS)
    nodes = Partition.of(np.minimum(wanted, words.count(frequency > 0)))  # each text's
    linked = np.lexsort((-frequency, words.part))[words.place < words.spread(nodes.size)]
    linked.sort()  # by node: its word
    node_of = np.full(tokens.words, -1)
    node_of[linked] = np.arange(len(linked))
    # No window reaches from one text into the next.
    mentions = tokens.text_tokens.among(kept)
    position = np.arange(len(word)) + window * (mentions.part + 1)
    near = _times_near(node_of[word], position, nodes, window)

    width = near.shape[1]
    priority = np.arange(width, dtype=near.dtype) - near * width
    priority.sort(axis=1)
    best = priority[:, :LINKS_A_WORD]
    links = nodes.spread(np.maximum(mentions.size // MENTIONS_A_LINK, 1))  # by node, at most
    chooser, choice = ((best < 0) & (np.arange(best.shape[1]) < links[:, None])).nonzero()
    chosen = chooser - nodes.place[chooser] + best[chooser, choice] % width
    pairs = np.minimum(chooser, chosen) * len(linked) + np.maximum(chooser, chosen)
    pairs.sort()
    first, second = np.divmod(pairs[changes(pairs)], max(len(linked), 1))
    own_word = words.place[linked]
    columns = (own_word[first], own_word[second], near[first, nodes.place[second]])
    by_text = zip(*map(nodes.among(first).split, columns), strict=True)
    return [Network(one, other, weight, weighted=True) for one, other, weight in by_text]


def _times_near(node: Ints, position: Ints, nodes: Partition, window: int) -> Ints:
    """How often each node is within `window` of each other, by that one's place in their text.

    `node` and `position` are indexed by token, and a word that is not linked has the node -1.
    """
    linked = node >= 0
    node, position = node[linked], position[linked]
    width = int(nodes.size.max()) + 1  # the last column takes all that is no node
    column = np.full(position.max(initial=window) + window + 1, width - 1)
    column[position] = nodes.place[node]
    around = np.lib.stride_tricks.sliding_window_view(column, 2 * window + 1)
    small = len(node) * window * width < 2**30  # 32-bit rows sort twice as fast
    counts: Ints = np.zeros((len(nodes.part), width), "i4" if small else "i8")
    for first in range(0, len(node), _TOKENS_AT_ONCE):
        part = slice(first, first + _TOKENS_AT_ONCE)
        cells = around[position[part] - window]
        cells += node[part, None] * width
        counts += np.bincount(cells.ravel(), minlength=counts.size).reshape(counts.shape)
    counts[np.arange(len(counts)), nodes.place] = counts[:, -1] = 0
    return counts
