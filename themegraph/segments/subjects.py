"""The segmentation paper's method: a paragraph's subject is its words' commonest community."""

import numpy as np

from themegraph.arrays import Bools, Ints, changes
from themegraph.graphs.engine import NO_COMMUNITY, GraphEngine
from themegraph.graphs.networks import nouns_and_verbs
from themegraph.graphs.themes import commonest_theme, renumbered
from themegraph.language.tokens import Tokens
from themegraph.model.options import Options

# A long text has dozens of tiny communities, and detecting again after each would take most time.
LONG_TEXT = 1000  # nouns and verbs, or about 2,200 words; a shorter text follows the paper exactly
TINY_COMMUNITY = 0.2  # of the nouns and verbs that a subject would have, were all subjects equal


def reduced_communities(tokens: Tokens, engine: GraphEngine, options: Options, found: Ints) -> Ints:
    """Erase the most overlapping community and detect again, until `options.segments` remain.

    In a long text the tiny communities go first, and the others stay as they are meanwhile.
    """
    word, paragraph = _words_by_paragraph(tokens)
    community = found
    while options.segments and (surplus := community.max(initial=0) + 1 - options.segments) > 0:
        themed = community[word] != NO_COMMUNITY
        mentioned = community[word[themed]]
        ranked = _by_overlap(mentioned, paragraph[themed], len(tokens.blocks))
        tiny = np.bincount(mentioned)[ranked] < TINY_COMMUNITY * len(mentioned) / options.segments
        if len(word) > LONG_TEXT and tiny.any():
            found = np.where(np.isin(community, ranked[tiny][:surplus]), NO_COMMUNITY, community)
        else:
            remaining = (community != NO_COMMUNITY) & (community != ranked[0])
            found = engine.communities(options.algorithm, remaining)
        community = renumbered(found)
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


def _by_overlap(community: Ints, paragraph: Ints, paragraphs: int) -> Ints:
    """The communities, by the falling share of others' words in their paragraphs (eq. 10).

    One that is no paragraph's subject overlaps wholly. On a tie the one with fewest tokens leads.
    """
    subject = commonest_theme(paragraph, community, paragraphs)[paragraph]
    size = np.bincount(community)
    own = np.bincount(subject[subject == community], minlength=len(size))
    overlap = 1 - own / np.maximum(np.bincount(subject, minlength=len(size)), 1)
    return np.lexsort((size, -overlap))


def _before_headings(starts: Ints, in_heading: Bools) -> Ints:
    """Move each start back over the headings that lead up to it."""
    after_body = np.where(in_heading, 0, np.arange(1, len(in_heading) + 1))
    moved: Ints = np.maximum.accumulate(after_body)[starts - 1]
    return moved
