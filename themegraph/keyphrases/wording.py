"""How a text usually writes a phrase, and where."""

from typing import NamedTuple

import numpy as np

from themegraph.arrays import changes
from themegraph.keyphrases.candidates import Candidates
from themegraph.keyphrases.spans import PLACE_VALUES
from themegraph.language.lexicon import Pos
from themegraph.model.document import Span

_NOUN = int(Pos.NOUN)
# A mention's vote for its spelling, when its capitals may come from its place. Others have 1.
OPENER_VOTE = 2.0**-16
HEADING_VOTE = 2.0**-32


class Wording(NamedTuple):
    """A phrase as it is shown, and the name of its Term."""

    text: str
    key: str


def wordings(found: Candidates, phrases: list[int]) -> dict[int, Wording]:
    """Each phrase in its commonest spelling, the earliest on a tie.

    Its key comes from its plainest mention, so that texts agree on it: a common noun, which has
    a lemma, or else the shortest, as "Blue Whale" is beside "Blue Whales".
    """
    tokens = found.tokens
    mention = (found.marked(phrases)[found.phrase] & found.sound).nonzero()[0]
    phrase, first, last = found.phrase[mention], found.first[mention], found.last[mention]
    sentence = tokens.sentence[first]
    vote = np.where(tokens.first_token[sentence] == first, OPENER_VOTE, 1.0)
    vote[tokens.in_heading[sentence]] = HEADING_VOTE

    forms = tokens.form[np.array([first, (first + last) // 2, last])]
    spelling = PLACE_VALUES[:3].view(np.int64) @ forms + phrase
    alike = np.sort(spelling).searchsorted(spelling)
    by_votes = np.lexsort((-np.bincount(alike, vote)[alike], phrase))
    length = tokens.end[last] - tokens.start[first]
    by_plainness = np.lexsort((length, tokens.pos[last] != _NOUN, phrase))
    new = changes(phrase[by_votes])
    usual, plain, end = by_votes[new], by_plainness[new], last + 1
    rows = np.array([phrase[usual], first[usual], end[usual], first[plain], end[plain]]).T.tolist()
    return {
        number: Wording(tokens.spelling(*spans[:2]), tokens.key(*spans[2:]))
        for number, *spans in rows
    }


def offsets(found: Candidates, phrases: list[int]) -> dict[int, list[Span]]:
    """Each phrase's mentions in its document's own text, in reading order."""
    mention = found.marked(phrases)[found.phrase].nonzero()[0]
    tokens, first = found.tokens, found.first[mention]
    shift = np.array(tokens.text_start)[tokens.text_tokens.part[first]]
    start, end = tokens.start[first] - shift, tokens.end[found.last[mention]] - shift
    spans = zip(start.tolist(), end.tolist(), strict=True)
    by_phrase: dict[int, list[Span]] = {phrase: [] for phrase in phrases}
    for phrase, span in zip(found.phrase[mention].tolist(), spans, strict=True):
        by_phrase[phrase].append(span)
    return by_phrase
