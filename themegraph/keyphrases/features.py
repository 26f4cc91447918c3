"""What the ranker knows of each candidate. Training and use share this code.

No feature is the text's length, and counts level off: with either, weights that are fitted on
abstracts fail on papers.
"""

import re
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools, Floats, Ints
from themegraph.keyphrases.candidates import Candidates
from themegraph.keyphrases.words import Role, identities
from themegraph.language.frequencies import common_words
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.tokens import Tokens

FITTED_LANGUAGE = "en"  # the weights of words and endings hold for this language alone
PAPER_TOKENS = 12_000  # the longest kind of text that is fitted on; a longer one is scaled to it
COVER_TOKENS = 1500  # and its opening counts for less, since that is a cover and no abstract
ABSTRACT_TOKENS = 300
OPENING_TOKENS = 40
HALF_SATURATION = 2  # mentions
MAX_TITLE_WORDS = 30
USUAL_RARITY = 3
ONE_WORD = "one word"
PART_OF_A_NAME = "share as part of a name"
THEMERANK = "ThemeRank of its words"

_TITLE_WORD = re.compile(r"\w[\w+#-]*")
_NOUN, _PROPN, _EDGE = int(Pos.NOUN), int(Pos.PROPN), int(Role.EDGE)

Measures = dict[str, Floats | Bools]
Cues = dict[str, Ints]


class PhraseFeatures(NamedTuple):
    """Each candidate's features, by the names that the weights have."""

    form: Measures
    """By phrase: whether it looks like a term, in any text."""
    prominence: Measures
    """By phrase: how much this text makes of it."""
    makeup: Cues
    """By phrase: its kinds, endings and words, each a place in a table of weights."""
    context: Cues
    """By mention: the same of its neighbours. A phrase gets the mean of their weights."""


class Shape(NamedTuple):
    """By phrase: the tokens of its first sound mention."""

    first: Ints
    last: Ints
    head: Ints
    """The noun that it is a kind of."""
    tip: Ints
    """Its other end."""
    single: Bools


def features_of(found: Candidates, themerank: Floats) -> PhraseFeatures:
    """Return the features of every candidate. `themerank` is indexed by word."""
    tokens = found.tokens
    first, last = found.first[found.leader], found.last[found.leader]
    head, tip = (first, last) if tokens.rules.head_first else (last, first)
    shape = Shape(first, last, head, tip, first == last)
    sample = np.array([tip, (first + last) // 2, head])  # three words stand for up to five
    rank = found.words.rank[sample]
    rarities = common_words(tokens.language).rarity[rank]
    rarity = rarities.sum(axis=0) / len(sample)
    form = {
        ONE_WORD: shape.single,
        "has an acronym": found.abbreviated,
        "rarity of its words": rarity,
        "rarity of its tip": rarities[0],
        "length of its head": np.log(tokens.end[head] - tokens.start[head] + 1),
        "unlisted words": (rank == 0).sum(axis=0),
        **_edges(found, shape),
    }
    themerank = np.append(themerank, 0.0)  # for every term that is no useful word's
    prominence = {
        THEMERANK: np.log1p(themerank.take(tokens.term[sample], mode="clip").sum(axis=0)),
        "in the title": _in_title(found, shape),
        **_recurrence(found, shape, rarity),
    }
    return PhraseFeatures(form, prominence, _makeup(found, shape), _context(found))


def _edges(found: Candidates, shape: Shape) -> Measures:
    """Whether its mentions start and end where a phrase or a name does."""
    tokens, joins, first, last = found.tokens, found.grammar.joins, found.first, found.last
    name = _capitalised(tokens)
    within_name = np.zeros(len(joins), bool)
    within_name[:-2] = joins[:-2] & name[:-1] & name[1:]
    past_head = joins[first - 1] if tokens.rules.head_first else joins[last]
    cut = within_name[first - 1] | within_name[last]
    breaks = found.grammar.breaks()
    return {
        "has a link": breaks[shape.first] < breaks[shape.last],
        "ever whole": np.bincount(found.phrase, found.whole) > 0,
        "ever the head": np.bincount(found.phrase, past_head) < found.count,
        "share as a name": np.bincount(found.phrase, name[first] & name[last]) / found.count,
        PART_OF_A_NAME: np.bincount(found.phrase, cut) / found.count,
    }


def _capitalised(tokens: Tokens) -> Bools:
    """By token: a capital that no heading, start of a sentence or German noun explains."""
    name = tokens.has(Trait.CAPITALISED) & ~tokens.in_heading.take(tokens.sentence)
    openers = tokens.first_token[:-1]
    name[openers] &= tokens.pos[openers] == _PROPN
    return name & (tokens.pos != _NOUN) if tokens.rules.capitalises_nouns else name


def _recurrence(found: Candidates, shape: Shape, rarity: Floats) -> Measures:
    texts = found.tokens.text_tokens
    scale = found.text_phrases.spread(np.minimum(1.0, PAPER_TOKENS / texts.size))  # by phrase
    place = (
        texts.place[found.first] * scale[found.phrase] + COVER_TOKENS * (1 - scale)[found.phrase]
    )
    count = found.count * scale
    whole = np.bincount(found.phrase, found.whole) * scale
    early = np.bincount(found.phrase, found.whole * np.exp(place / -ABSTRACT_TOKENS)) * scale
    mentions, longer, debut = count / (count + HALF_SATURATION), ~shape.single, place[found.leader]
    return {
        "mentions": mentions,
        "mentions, unlevelled": np.log1p(np.log1p(count)),
        "mentions by rarity": mentions * (rarity - USUAL_RARITY),
        "mentions, if several words": mentions * longer,
        "whole mentions, if several words": whole / (whole + HALF_SATURATION) * longer,
        "whole mentions, early": np.log1p(early),
        "log of first position": np.log(debut + 10),
        "in the opening words": np.exp(debut / -OPENING_TOKENS),
    }


def _in_title(found: Candidates, shape: Shape) -> Bools:
    """Whether it is whole in the heading that opens the text, or else in the title given."""
    tokens = found.tokens
    titled = np.zeros(len(found), bool)
    is_title = tokens.in_heading & (tokens.text_sentences.place == 0)
    titled[found.phrase[found.whole & is_title[tokens.sentence[found.last]]]] = True
    for text, (document, _, blocks) in enumerate(tokens.origins):
        if document.title and (blocks[0].kind != "heading" or blocks[0].level):
            spellings = _TITLE_WORD.findall(document.title)[:MAX_TITLE_WORDS]
            title = identities(spellings, tokens.language, text)
            own = slice(*found.text_phrases.edges[text : text + 2])
            ends = found.words.identity[np.array([shape.first[own], shape.last[own]])]
            titled[own] |= (ends == title[:, None, None]).any(axis=0).all(axis=0)
    return titled


def _makeup(found: Candidates, shape: Shape) -> Cues:
    """A cue that does not apply reads the edge of the text."""
    words, (_, _, head, tip, single) = found.words, shape
    lone, inner_head = np.where(single, head, -1), np.where(single, -1, head)
    tip = np.where(single, -1, tip)
    cues = {
        "kind alone": words.kind[lone],
        "kind of head": words.kind[inner_head],
        "kind of tip": words.kind[tip],
    }
    if found.tokens.language == FITTED_LANGUAGE:
        cues["ending alone"], cues["ending of head"] = words.ending[lone], words.ending[inner_head]
        cues["word alone"], cues["word as head"] = words.rank[lone], words.rank[inner_head]
        cues["word as tip"] = words.rank[tip]
    return cues


def _context(found: Candidates) -> Cues:
    words, at_edge = found.words, np.zeros(len(found.tokens) + 1, bool)
    at_edge[found.tokens.text_tokens.edges] = True
    before = np.where(at_edge[found.first], -1, found.first - 1)
    after = np.where(at_edge[found.last + 1], -1, found.last + 1)
    kind = words.kind.copy()
    kind[found.tokens.first_token[1:] - 1] = _EDGE
    cues = {"kind before": kind[before], "kind after": words.kind[after]}
    if found.tokens.language == FITTED_LANGUAGE:
        cues["word before"], cues["word after"] = words.rank[before], words.rank[after]
    return cues
