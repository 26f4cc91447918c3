"""A key sentence for each segment, so that a list of the segments reads as an outline."""

import numpy as np

from themegraph.arrays import Ints, changes
from themegraph.model.concordance import Concordance, Quotability
from themegraph.summaries.coverage import LENGTH_POWER, SCORE_POWER, distinct_mentions

SHORTEST = 12  # words; a shorter sentence is charged for this many
LONGEST = 40  # words; a longer one makes a poor line of an outline, and is charged double for more
ANY_WORD = 0.2  # the worth of a word that no other sentence of the segment has
PLACE_POWER = -0.1  # on its place in the segment, since a subject is usually stated early
DIGITS = 9  # gains are rounded, so that ties break by position on every machine


def key_sentences(text: str, concordance: Concordance, starts: Ints) -> list[str | None]:
    """Return the sentence that best states each segment's subject.

    `starts` holds each segment's first sentence. A segment that has no sentence fit to be quoted,
    such as a list of references or a table, gets None.
    """
    length, words = concordance.sentence_words, len(concordance.terms)
    number = np.arange(len(length))
    segment = starts.searchsorted(number, side="right") - 1  # by sentence

    # A word is worth more the more often its segment uses it, and the less the others do.
    sentence, word = distinct_mentions(concordance.sentence, concordance.word, words)
    in_text = in_segment = np.bincount(word)[word]
    if len(starts) > 1:
        keys = segment[sentence] * words + word
        _, kind, uses = np.unique(keys, return_inverse=True, return_counts=True)
        in_segment = uses[kind]
    worth = (np.log(in_segment) + ANY_WORD) * np.sqrt(in_segment / in_text)

    charged = np.maximum(length, SHORTEST) + np.maximum(length - LONGEST, 0)
    gain = np.bincount(sentence, worth, len(length)) / charged**LENGTH_POWER
    gain *= concordance.sentence_score**SCORE_POWER * (number - starts[segment] + 1) ** PLACE_POWER
    levels = concordance.sentence_standing
    order = np.lexsort((-gain.round(DIGITS), levels, segment))
    best = order[changes(segment[order])]

    found: list[str | None] = [None] * len(starts)
    for key in best[levels[best] < int(Quotability.FRAGMENT)].tolist():
        start, end = concordance.sentence_start.item(key), concordance.sentence_end.item(key)
        found[segment.item(key)] = text[start:end]
    return found
