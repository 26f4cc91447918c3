"""The segmentation paper's method: a paragraph's subject is its words' commonest community."""

import numpy as np

from themegraph.arrays import Bools, Ints, changes
from themegraph.graphs.engine import NO_COMMUNITY, GraphEngine
from themegraph.graphs.networks import nouns_and_verbs
from themegraph.graphs.themes import commonest_theme, renumbered
from themegraph.language.tokens import Tokens
from themegraph.model.options import Options


def reduced_communities(tokens: Tokens, engine: GraphEngine, options: Options, found: Ints) -> Ints:
    """Erase the most overlapping community and detect again, until `options.segments` remain."""
    word, paragraph = _words_by_paragraph(tokens)
    community = found
    while options.segments and community.max(initial=NO_COMMUNITY) >= options.segments:
        erased = _most_overlapping(community[word], paragraph, len(tokens.blocks))
        remaining = (community != NO_COMMUNITY) & (community != erased)
        community = renumbered(engine.communities(options.algorithm, remaining))
    return community


def subject_starts(tokens: Tokens, community: Ints) -> Ints:
    """Return the first sentence of each run of paragraphs on one subject."""
    word, paragraph = _words_by_paragraph(tokens)
    subject = commonest_theme(paragraph, community[word], len(tokens.blocks))[tokens.block]
    known = np.flatnonzero((subject != NO_COMMUNITY) & ~tokens.in_heading)
    turns = known[changes(subject[known])][1:]
    return np.concatenate([[0], _before_headings(turns, tokens.in_heading)])


def _words_by_paragraph(tokens: Tokens) -> tuple[Ints, Ints]:
    kept = nouns_and_verbs(tokens)
    return tokens.term[kept], tokens.block[tokens.sentence[kept]]


def _most_overlapping(community: Ints, paragraph: Ints, paragraphs: int) -> int:
    """The community whose paragraphs have the largest share of other communities' words (eq. 10).

    One that is no paragraph's subject overlaps wholly. On a tie the one with fewest tokens goes.
    """
    themed = community != NO_COMMUNITY
    community, paragraph = community[themed], paragraph[themed]
    subject = commonest_theme(paragraph, community, paragraphs)[paragraph]
    size = np.bincount(community)
    own = np.bincount(subject[subject == community], minlength=len(size))
    overlap = 1 - own / np.maximum(np.bincount(subject, minlength=len(size)), 1)
    return int(np.lexsort((size, -overlap))[0])


def _before_headings(starts: Ints, in_heading: Bools) -> Ints:
    """Move each start back over the headings that lead up to it."""
    after_body = np.where(in_heading, 0, np.arange(1, len(in_heading) + 1))
    moved: Ints = np.maximum.accumulate(after_body)[starts - 1]
    return moved
