"""Which sentences can be quoted on their own."""

import numpy as np

from themegraph.arrays import Bools, Ints
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.tokens import Tokens
from themegraph.model.concordance import Quotability
from themegraph.summaries.cues import CueClass, SentenceCues

FEWEST_WORDS = 3
_CASES = int(Trait.LOWER | Trait.CAPITALISED)
_ENDINGS = int(Trait.TERMINAL | Trait.CLOSER | Trait.DOTTED)


def quotability(tokens: Tokens, cues: SentenceCues) -> Ints:
    """Return each sentence's `Quotability`."""
    never = tokens.in_heading | (cues.parts[Pos.PUNCT] == cues.size)
    fragment = _is_fragment(tokens, cues) | _is_apparatus(tokens, cues)
    points_back = _points_back(tokens, cues)
    # A list or a table has no better lines than these.
    texts = tokens.text_sentences
    has_prose = texts.spread(texts.count(~(never | fragment | points_back)) > 0)
    levels = np.zeros(tokens.sentences, np.int8)
    levels[points_back & has_prose] = int(Quotability.AFTER_PREVIOUS)
    levels[fragment & has_prose] = int(Quotability.FRAGMENT)
    levels[never] = int(Quotability.NEVER)
    return levels


def _points_back(tokens: Tokens, cues: SentenceCues) -> Bools:
    """Sentences such as "However, ..." and "In 1905 he ...", but not "This paper ..."."""
    opening, first_pos = cues.opening, tokens.pos[cues.first_word]
    names_itself = opening[CueClass.THIS] & (opening[CueClass.WORK] | opening[CueClass.PERIOD])
    points_back: Bools = opening[CueClass.ANAPHOR] & ~names_itself
    points_back |= cues.anywhere[CueClass.BACKWARD]
    connects = cues.first[CueClass.CONNECTIVE] | (first_pos == int(Pos.CCONJ))
    points_back |= connects & ~tokens.in_talk  # where "So" and "And" open a sentence out of habit
    points_back |= (first_pos == int(Pos.ADP)) & opening[CueClass.LINKING_NOUN]
    points_back[tokens.text_sentences.first(~tokens.in_heading)] = False  # nothing comes before it
    return points_back


def _is_fragment(tokens: Tokens, cues: SentenceCues) -> Bools:
    """Questions, and lines that lack a verb, an end or a beginning, or are mostly signs."""
    parts, words = cues.parts, tokens.sentence_words
    verbs = parts[Pos.VERB] + parts[Pos.AUX] + parts[Pos.PARTICIPLE]
    signs = parts[Pos.PUNCT] + parts[Pos.NUM] + parts[Pos.OTHER]
    # These are faults only where most of the text is free of them, which a chat is not.
    unfinished = tokens.traits[tokens.first_token[1:] - 1] & _ENDINGS == 0
    first = tokens.first_token[:-1]
    unbegun = (tokens.traits[first] & int(Trait.LOWER) != 0) & (tokens.pos[first] != int(Pos.PROPN))
    in_capitals = np.bitwise_or.reduceat(tokens.traits, first) & _CASES == int(Trait.CAPITALISED)
    awaits_more = cues.last_token[CueClass.COLON] | cues.last_token[CueClass.QUESTION]
    fragment: Bools = (words < FEWEST_WORDS) | (verbs == 0) | (signs > words) | awaits_more
    texts = tokens.text_sentences
    half = texts.sum(words) / 2
    for fault in (unfinished, unbegun, in_capitals):
        fragment |= fault & texts.spread(texts.sum(fault * words) < half)
    return fragment


def _is_apparatus(tokens: Tokens, cues: SentenceCues) -> Bools:
    """What the layout marks as a credit or as boilerplate, and "Click here"."""
    verb_first = tokens.pos[cues.first_word] == int(Pos.VERB)
    instruction: Bools = cues.first_token[CueClass.COMMAND] & verb_first & ~tokens.in_talk
    return instruction | tokens.in_marked_sentence("credit", "boilerplate")
