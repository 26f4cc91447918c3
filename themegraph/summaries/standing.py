"""Which sentences can be quoted on their own."""

import numpy as np

from themegraph.arrays import Bools, Ints
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.tokens import Tokens
from themegraph.model.concordance import Standing
from themegraph.summaries.cues import Cues, Sign

FEWEST_WORDS = 3
LONGEST_BACK_HEADING = 3  # words: "7. References", but not "References and borrowing in Rust"
_CASES = int(Trait.LOWER | Trait.CAPITALISED)
_ENDINGS = int(Trait.TERMINAL | Trait.CLOSER | Trait.DOTTED)


def standings(tokens: Tokens, cues: Cues) -> Ints:
    never = tokens.in_heading | (cues.parts[Pos.PUNCT] == cues.size)
    fragment = _is_fragment(tokens, cues) | _is_apparatus(tokens, cues)
    leaning = _leans(tokens, cues)
    if (never | fragment | leaning).all():  # a list or a table: its lines are all that it has
        fragment = leaning = never
    standing = leaning * np.int8(int(Standing.LEANING))
    standing[fragment] = int(Standing.FRAGMENT)
    standing[never] = int(Standing.NEVER)
    return standing


def _leans(tokens: Tokens, cues: Cues) -> Bools:
    """Sentences that point back: "However, ...", "In 1905 he ...", but not "This paper ..."."""
    opening, first_pos = cues.opening, tokens.pos[cues.first_word]
    points_at_itself = opening[Sign.THIS] & (opening[Sign.WORK] | opening[Sign.PERIOD])
    leans: Bools = (
        cues.anywhere[Sign.BACKWARD]
        | cues.first[Sign.CONNECTIVE]
        | (first_pos == int(Pos.CCONJ))
        | (first_pos == int(Pos.ADP)) & opening[Sign.LINKING_NOUN]
        | opening[Sign.ANAPHOR] & ~points_at_itself
    )
    leans[tokens.in_heading.argmin()] = False  # nothing comes before the first sentence
    return leans


def _is_fragment(tokens: Tokens, cues: Cues) -> Bools:
    """Questions, and lines that lack a verb, an end or a beginning, or are mostly signs."""
    parts, words = cues.parts, tokens.sentence_words
    verbs = parts[Pos.VERB] + parts[Pos.AUX] + parts[Pos.PARTICIPLE]
    signs = parts[Pos.PUNCT] + parts[Pos.NUM] + parts[Pos.OTHER]
    unfinished = tokens.traits[tokens.first_token[1:] - 1] & _ENDINGS == 0
    first = tokens.first_token[:-1]
    unbegun = (tokens.traits[first] & int(Trait.LOWER) != 0) & (tokens.pos[first] != int(Pos.PROPN))
    in_capitals = np.bitwise_or.reduceat(tokens.traits, first) & _CASES == int(Trait.CAPITALISED)
    awaits_more = cues.last_token[Sign.COLON] | cues.last_token[Sign.QUESTION]
    fragment: Bools = (words < FEWEST_WORDS) | (verbs == 0) | (signs > words) | awaits_more
    for fault in (unfinished, unbegun, in_capitals):
        if fault @ words < ~fault @ words:  # no fault in a chat, where most of the text has it
            fragment |= fault
    return fragment


def _is_apparatus(tokens: Tokens, cues: Cues) -> Bools:
    """Captions, credits, "Click here", acknowledgements and reference lists."""
    second_pos = tokens.pos.take(cues.first_word + 1, mode="clip")
    labelled = (second_pos == int(Pos.NUM)) | (second_pos == int(Pos.PUNCT))
    verb_first = tokens.pos[cues.first_word] == int(Pos.VERB)
    short_heading = tokens.sentence_words[cues.last_heading] <= LONGEST_BACK_HEADING
    apparatus: Bools = (
        cues.first[Sign.CAPTION] & labelled
        | cues.first_token[Sign.COMMAND] & verb_first
        | cues.anywhere[Sign.BOILERPLATE]
        | cues.heading[Sign.BACK_MATTER] & short_heading
    )
    return apparatus
