"""The evidence of a change of subject: in a run of units as a whole, and at each of its gaps.

Gap i lies between unit i and unit i + 1.
"""

from functools import cached_property

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.tokens import Tokens
from themegraph.segments.likeness import WORD_GRAPHS, unit_graphs
from themegraph.segments.modularity import CutChances, cut_chances, link_totals, run_modularity
from themegraph.segments.seams import Features, seam_features

WIDTHS = (1, 30, 90, 250)  # useful words on each side of a gap, rounded up to whole units
SHARPNESS = (2, 8)  # how much modularity counts: a low value finds only the strongest changes
STEADY = 0.03  # added to a deviation, so that tiny differences are not blown up into z-scores
UNLIKELY = 0.003  # smaller chances are not told apart


class Evidence:
    """The features of two or more units. Each is computed when it is first asked for."""

    def __init__(self, tokens: Tokens, edges: Ints, meanings: bool) -> None:
        """`edges` holds the first sentence of each unit, and then the end of the last unit."""
        self._tokens, self._edges = tokens, edges
        self._first_token = tokens.first_token[edges]
        self._graphs = unit_graphs(tokens, self._first_token, meanings)
        size = self._graphs.size
        self._links = self._graphs.likeness * np.sqrt(size[:, None] * size)
        self.words_before: Floats = np.concatenate([[0], size.cumsum()])
        """By edge: the useful words before it."""

    @cached_property
    def of_text(self) -> dict[str, float]:
        """How long the run is, how alike its units are, and how well it divides."""
        names, likeness, size, reach = self._graphs
        units, words = len(size), self.words_before[-1]
        between_units = likeness.sum(axis=(1, 2)) - likeness.trace(axis1=1, axis2=2)
        between_neighbours = likeness.diagonal(1, axis1=1, axis2=2).sum(axis=1)
        gain = self._divisions.against_whole.reshape(len(SHARPNESS), -1) / self._sharpness[:, None]
        by_graph = {
            "likeness of all units": between_units / (units * (units - 1)),
            "likeness of neighbours": between_neighbours / (units - 1),
            "modularity of the best halves": self._halves.max(axis=1),
            **{f"modularity at {value}": row for value, row in zip(SHARPNESS, gain, strict=True)},
        }
        return {
            "useful words": np.log(words),
            "nouns": np.log1p(self._nouns.sum()),
            "units": np.log(units),
            "paragraph breaks": np.count_nonzero(self.at_gaps["opens a paragraph"]) / (units - 1),
            "reach of the main word": reach,
            **{
                f"{name}: {measure}": value
                for measure, values in by_graph.items()
                for name, value in zip(names, values.tolist(), strict=True)
            },
        }

    @cached_property
    def of_wording(self) -> dict[str, float]:
        """How the run is worded. A story on one subject has more pronouns and quotations."""
        tokens, inside = self._tokens, slice(*self._first_token[[0, -1]])
        length = inside.stop - inside.start
        share = np.bincount(tokens.pos[inside], minlength=len(Pos)) / length
        uses = np.bincount(tokens.term[inside])[: tokens.words]
        closers = np.count_nonzero(tokens.traits[inside] & int(Trait.CLOSER))
        return {
            "words used once": np.count_nonzero(uses == 1) / self.words_before[-1],
            "pronouns": 100 * share[Pos.PRON],
            "names": 100 * share[Pos.PROPN],
            "numbers": 100 * share[Pos.NUM],
            "verbs": 100 * share[Pos.VERB],
            "closing quotes and brackets": 100 * closers / length,
        }

    @cached_property
    def at_gaps(self) -> Features:
        """What stands just before and just after each gap."""
        return seam_features(self._tokens, self._edges, self._nouns)

    @cached_property
    def across_gaps(self) -> Features:
        """How alike each gap's sides are, and how likely modularity is to cut it."""
        return {
            f"{name}: {measure}": row
            for measure, rows in (self._likeness_of_sides() | self._modular_cuts()).items()
            for name, row in zip(self._graphs.names, rows, strict=True)
        }

    def _likeness_of_sides(self) -> dict[str, Floats]:
        """The cosine between the sums of the units on either side, by graph and gap."""
        place, totals = self.words_before, link_totals(self._links)
        edge, width = np.arange(1, len(place) - 1), np.array(WIDTHS)[:, None]
        # By width and gap: where the left side starts, and where the right side ends.
        left = np.maximum(place.searchsorted(place[edge] - width, side="right") - 1, 0)
        right = np.minimum(place.searchsorted(place[edge] + width), len(place) - 1)

        # By graph, width and gap.
        before = totals.diagonal(axis1=1, axis2=2)
        here = before[:, None, edge]
        to_left, to_right = totals[:, left, edge], totals[:, edge, right]
        across = to_left + to_right - here - totals[:, left, right]
        within_left = before[:, left] + here - 2 * to_left
        within_right = before[:, right] + here - 2 * to_right
        cosine = across / np.sqrt(np.abs(within_left * within_right) + 1)
        # Cosines of words crowd near 0, where the root spreads them out.
        cosine[: len(WORD_GRAPHS)] = np.sqrt(np.abs(cosine[: len(WORD_GRAPHS)]))
        excess = cosine - cosine.sum(axis=2, keepdims=True) / len(edge)
        deviation = np.sqrt((excess * excess).sum(axis=2, keepdims=True) / len(edge))
        z_score = excess / (deviation + STEADY)

        previous, following = np.zeros((2, len(totals), len(edge)))
        previous[:, 1:], following[:, :-1] = z_score[:, 0, :-1], z_score[:, 0, 1:]
        return {
            **{f"likeness over {words}": cosine[:, i] for i, words in enumerate(WIDTHS)},
            **{f"z-score over {words}": z_score[:, i] for i, words in enumerate(WIDTHS)},
            "z-score of the gap before": previous,
            "z-score of the gap after": following,
        }

    def _modular_cuts(self) -> dict[str, Floats]:
        chance = self._divisions.by_gap
        log_odds = np.log((chance + UNLIKELY) / (1 - chance + UNLIKELY))
        by_sharpness = log_odds.reshape(len(SHARPNESS), len(self._links), -1)
        return {
            **{f"odds at {value}": row for value, row in zip(SHARPNESS, by_sharpness, strict=True)},
            "modularity of halves": self._halves,
        }

    @cached_property
    def _modularity(self) -> Floats:
        return run_modularity(np.maximum(self._links, 0))

    @cached_property
    def _halves(self) -> Floats:
        """By graph and gap: the modularity of cutting there and nowhere else."""
        halves: Floats = self._modularity[:, 0, 1:-1] + self._modularity[:, 1:-1, -1]
        return halves

    @cached_property
    def _sharpness(self) -> Floats:
        """Chance alone gives less modularity to a longer text, by about the root of its length."""
        sharpness: Floats = np.array(SHARPNESS) * np.sqrt(self.words_before[-1])
        return sharpness

    @cached_property
    def _divisions(self) -> CutChances:
        """For each sharpness in turn, and each graph."""
        edges = len(self.words_before)
        # Short units offer more places to cut, so each cut costs more.
        price = 2 + np.log1p(40 * (edges - 1) / self.words_before[-1])
        scores = self._sharpness[:, None, None, None] * self._modularity - price
        return cut_chances(scores.reshape(-1, edges, edges))

    @cached_property
    def _nouns(self) -> Ints:
        """By unit. They measure how much is said, in talk as in prose."""
        first, end = self._first_token[[0, -1]]
        noun = self._tokens.useful[first:end] & (self._tokens.pos[first:end] <= int(Pos.PROPN))
        nouns: Ints = np.add.reduceat(noun, self._first_token[:-1] - first, dtype=np.intp)
        return nouns
