"""The ranker: a weighted sum of a candidate's features, from weights.json."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self, TypedDict

import numpy as np

from themegraph.arrays import Floats, weighted_sum
from themegraph.keyphrases.candidates import Candidates
from themegraph.keyphrases.features import (
    FITTED_LANGUAGE,
    ONE_WORD,
    PART_OF_A_NAME,
    Measures,
    PhraseFeatures,
)
from themegraph.keyphrases.words import ENDINGS, KINDS
from themegraph.language.frequencies import common_words

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
# Gold lists are kinder to these than readers are. The prices, in log odds, are set by eye.
NAME_PIECE = 2.0  # one word that is only ever part of a longer name
ONE_OFF = 1.5  # a phrase that a long text uses once
ONE_PAGE = 1000  # tokens, at which half of that price is paid
DIGITS = 6  # so that a tie is a tie on every processor


class RankerWeights(TypedDict):
    """The contents of weights.json."""

    measures: dict[str, float]
    cues: dict[str, dict[str, float]]
    """By cue, then by the name of a kind, an ending or a word."""


class PhraseScores(NamedTuple):
    """By phrase, in log odds."""

    form: Floats
    """As a term, whatever its place and frequency in the text."""
    total: Floats


@dataclass(frozen=True)
class Ranker:
    """The weights, with those of each cue as a table that its places index."""

    measures: dict[str, float]
    tables: dict[str, Floats]

    @classmethod
    def of(cls, weights: RankerWeights) -> Self:
        """Return the ranker that has these weights."""
        tables: dict[str, Floats] = {}
        for cue, by_name in weights["cues"].items():
            places = places_of(cue)
            tables[cue] = np.zeros(len(places) + 1)
            for name in by_name.keys() & places.keys():
                tables[cue][places[name]] = by_name[name]
        return cls(weights["measures"], tables)

    def scores(self, found: Candidates, features: PhraseFeatures) -> PhraseScores:
        """Return how likely each candidate is to be a keyphrase."""
        context = sum(self.tables[cue].take(place) for cue, place in features.context.items())
        form = np.bincount(found.phrase, context) / found.count + self._weighed(features.form)
        for cue, place in features.makeup.items():
            form += self.tables[cue].take(place)
        form[features.form[ONE_WORD] * features.form[PART_OF_A_NAME] == 1] -= NAME_PIECE
        total = form + self._weighed(features.prominence)
        texts, length = found.text_phrases, found.tokens.text_tokens.size
        total -= (found.count == 1) * texts.spread(ONE_OFF * length / (length + ONE_PAGE))
        if (said := found.is_predicate).any():  # no corpus has these, so nothing is fitted for them
            for score in (form, total):
                best_noun = texts.max(np.where(said, -np.inf, score), -np.inf)
                best_noun[best_noun == -np.inf] = 0
                score[said] = (texts.spread(best_noun) + found.predicate_merit)[said]
        return PhraseScores(form, total.round(DIGITS))

    def _weighed(self, measures: Measures) -> Floats:
        return weighted_sum(map(self.measures.__getitem__, measures), measures.values())


@cache
def shipped_model() -> Ranker:
    """Return the ranker of weights.json."""
    return Ranker.of(json.loads(WEIGHTS_FILE.read_bytes()))


def places_of(cue: str) -> dict[str, int]:
    """Each name's place in the table of a cue, whose own first word says what it reads."""
    match cue.split()[0]:
        case "kind":
            return {kind: place for place, kind in enumerate(KINDS)}
        case "ending":
            return {ending: place for place, ending in enumerate(ENDINGS, 1)}
        case _:
            return common_words(FITTED_LANGUAGE).ranks
