"""What stands just before and just after each gap between units."""

import numpy as np

from themegraph.arrays import Bools, Floats, Ints
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.tokens import Tokens

Features = dict[str, Floats | Ints | Bools]
"""By the feature's name, then by gap."""

FULL_PARAGRAPH = 120  # tokens; a longer paragraph says no more about its gaps
FAR_FROM_THE_ENDS = 200  # nouns
NEAR, FAR = 30, 100  # useful words between two uses of one word
OPENINGS = (4, 15)  # useful words after a gap
MAIN_WORD = 0.6  # a word with this share of the commonest word's uses names the text's subject
OPENING, AROUND = 15, 60  # tokens from a gap, within which signposts count


def seam_features(tokens: Tokens, edges: Ints, nouns: Ints) -> Features:
    """Describe the gaps between the units that start at `edges`, which hold so many `nouns`."""
    first_token = tokens.first_token[edges]
    return {
        **_lengths(tokens, edges, nouns),
        **_punctuation(tokens, edges[1:-1]),
        **_opening_words(tokens, first_token),
        **_signposts(tokens, first_token),
    }


def _lengths(tokens: Tokens, edges: Ints, nouns: Ints) -> Features:
    log_nouns, unit_length = np.log(nouns + 0.5), np.log(np.diff(tokens.first_token[edges]))
    paragraphs = np.log1p(np.diff(tokens.block.take(edges, mode="clip")))
    nouns_before = nouns.cumsum()[:-1]
    nouns_after = nouns.sum() - nouns_before
    block = tokens.block[edges[0] : edges[-1]] - tokens.block[edges[0]]
    by_block = np.bincount(block, np.diff(tokens.first_token[edges[0] : edges[-1] + 1]))
    paragraph = np.log(np.minimum(by_block[block], FULL_PARAGRAPH))  # by sentence
    sentence, gap = edges[1:-1] - edges[0], np.arange(len(edges) - 2)
    return {
        "nouns in the unit before": log_nouns[:-1],
        "nouns in the unit after": log_nouns[1:],
        "length of the unit before": unit_length[:-1],
        "length of the unit after": unit_length[1:],
        "length of the paragraph before": paragraph[sentence - 1],
        "length of the paragraph after": paragraph[sentence],
        "paragraphs in the unit before": paragraphs[:-1],
        "paragraphs in the unit after": paragraphs[1:],
        "nouns since the start": np.log1p(np.minimum(nouns_before, FAR_FROM_THE_ENDS)),
        "nouns until the end": np.log1p(np.minimum(nouns_after, FAR_FROM_THE_ENDS)),
        "first gap": gap == 0,
        "last gap": gap == gap[-1],
    }


def _punctuation(tokens: Tokens, sentence: Ints) -> Features:
    opener = tokens.first_token[sentence]
    closers = [tokens.forms[form] for form in tokens.form[opener - 1].tolist()]
    opening_pos = tokens.pos[opener]
    return {
        "opens a paragraph": tokens.block[sentence] != tokens.block[sentence - 1],
        "follows a colon or a comma": np.array([closer in ":：,，" for closer in closers]),
        "follows a question": np.array([closer in "?？" for closer in closers]),
        "opens with a small letter": tokens.traits[opener] & int(Trait.LOWER) != 0,
        "opens with a pronoun": opening_pos == int(Pos.PRON),
        "opens with a conjunction": opening_pos == int(Pos.CCONJ),
    }


def _opening_words(tokens: Tokens, first_token: Ints) -> Features:
    """How many words of each use follow a gap, beyond what is usual in the run.

    A new segment opens by naming the text's main subject again, and words that it goes on
    using. A paragraph that carries on opens with words that were just used.
    """
    first, end = first_token[[0, -1]]
    token = np.flatnonzero(tokens.useful[first:end]) + first
    word = tokens.term[token]
    since, until = _distances_between_uses(word)
    uses = np.bincount(word)[word]
    marks = {
        "just used": since < NEAR,
        "starting a chain": (since > FAR) & (until < 2 * NEAR),
        "main": uses >= MAIN_WORD * uses.max(initial=1),
    }
    so_far = np.zeros((len(marks), len(word) + 1))
    np.cumsum(list(marks.values()), axis=1, out=so_far[:, 1:])
    usual = so_far[:, -1:] / max(len(word), 1)
    start = token.searchsorted(first_token[1:-1])
    features: Features = {}
    for width in OPENINGS:
        stop = np.minimum(start + width, len(word))
        surplus = so_far[:, stop] - so_far[:, start] - usual * (stop - start)
        features.update(zip((f"first {width} words: {m}" for m in marks), surplus, strict=True))
    return features


def _signposts(tokens: Tokens, first_token: Ints) -> Features:
    """How often a speaker says that one subject is over, or that another begins."""
    term, rules = tokens.term[first_token[0] : first_token[-1]], tokens.rules
    distinct = np.flatnonzero(np.bincount(term))
    spellings = [tokens.terms[number] for number in distinct.tolist()]
    gap = first_token[1:-1] - first_token[0]

    def places(listed: frozenset[str]) -> Ints:
        is_listed = np.zeros(distinct[-1] + 1, dtype=bool)
        is_listed[distinct] = np.fromiter(map(listed.__contains__, spellings), bool, len(distinct))
        return np.flatnonzero(is_listed[term])

    def count(found: Ints, before: int, after: int) -> Floats:
        root: Floats = np.sqrt(found.searchsorted(gap + after) - found.searchsorted(gap - before))
        return root

    signposts = places(rules.signposts)
    return {
        "signposts in the opening": count(signposts, 0, OPENING),
        "signposts around": count(signposts, AROUND, AROUND),
        "sign-offs before": count(places(rules.sign_offs), AROUND, OPENING),
    }


def _distances_between_uses(word: Ints) -> tuple[Floats, Floats]:
    """For each use of a word: how far back its last use lies, and how far ahead its next."""
    place = np.argsort(word, kind="stable")
    distance = np.where(word[place[1:]] == word[place[:-1]], place[1:] - place[:-1], np.inf)
    since, until = np.full((2, len(word)), np.inf)
    since[place[1:]] = until[place[:-1]] = distance
    return since, until
