"""How a text usually writes a phrase, and where."""

from typing import NamedTuple

import numpy as np

from themegraph.arrays import changes
from themegraph.document import Span
from themegraph.keyphrases.candidates import Candidates
from themegraph.keyphrases.spans import PLACE_VALUES

# A mention's vote for its spelling, when its capitals may come from its place. Others have 1.
OPENER_VOTE = 2.0**-16
HEADING_VOTE = 2.0**-32


class Wording(NamedTuple):
    text: str
    key: str


def wordings(found: Candidates, phrases: list[int]) -> dict[int, Wording]:
    """Each phrase in its commonest spelling, the earliest on a tie."""
    tokens = found.tokens
    mention = (found.marked(phrases)[found.phrase] & found.sound).nonzero()[0]
    phrase, first, last = found.phrase[mention], found.first[mention], found.last[mention]
    sentence = tokens.sentence[first]
    vote = np.where(tokens.first_token[sentence] == first, OPENER_VOTE, 1.0)
    vote[tokens.in_heading[sentence]] = HEADING_VOTE

    forms = tokens.form[np.array([first, (first + last) // 2, last])]
    spelling = PLACE_VALUES[:3].view(np.int64) @ forms + phrase
    alike = np.sort(spelling).searchsorted(spelling)
    order = np.lexsort((-np.bincount(alike, vote)[alike], phrase))
    usual = order[changes(phrase[order])]
    spans = zip(phrase[usual].tolist(), first[usual].tolist(), last[usual].tolist(), strict=True)
    return {
        number: Wording(tokens.spelling(start, end + 1), tokens.key(start, end + 1))
        for number, start, end in spans
    }


def offsets(found: Candidates, phrases: list[int]) -> dict[int, list[Span]]:
    """Each phrase's mentions in the document's own text, in reading order."""
    mention = found.marked(phrases)[found.phrase].nonzero()[0]
    start, end = found.tokens.start[found.first[mention]], found.tokens.end[found.last[mention]]
    spans = zip(start.tolist(), end.tolist(), strict=True)
    by_phrase: dict[int, list[Span]] = {phrase: [] for phrase in phrases}
    for phrase, span in zip(found.phrase[mention].tolist(), spans, strict=True):
        by_phrase[phrase].append(span)
    return by_phrase
