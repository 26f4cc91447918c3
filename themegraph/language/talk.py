"""Talk: meetings and interviews, whose commonest words are not what they are about."""

from dataclasses import replace

import numpy as np

from themegraph.language.frequencies import is_everyday
from themegraph.language.languages import language_of
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.mending import Mended
from themegraph.language.tokens import Tokens

# Half of QMSum's meetings have over 50 markers in 1,000 words, and its parliaments about 3.
# News has none, and nineteen in twenty State of the Union addresses have under 2.5.
MARKERS_A_TOKEN = 0.002
FEWEST_MARKERS = 3


def is_talk(text: Mended, tokens: int, language: str) -> bool:
    """Return whether most blocks have a speaker, or markers such as "I mean" recur in the text."""
    turns = sum(block.speaker is not None for block in text.blocks)
    if turns > 1 and 2 * turns > len(text.blocks):
        return True
    markers = sum(map(text.text.lower().count, language_of(language).talk_markers))
    return markers >= FEWEST_MARKERS and markers >= MARKERS_A_TOKEN * tokens


def with_chatter_marked(tokens: Tokens) -> Tokens:
    """In the texts that are talk, put `Trait.CHATTER` for `Trait.USEFUL` on the words of any talk.

    These are the adverbs, the everyday verbs and adjectives, and the language's `general_nouns`,
    `small_talk` and `addressees`. The last two also become stop words, so that no phrase holds
    them. Search still finds them all.
    """
    rules = tokens.rules
    lists = (rules.general_nouns, rules.small_talk, rules.addressees)
    by_term = [
        (is_everyday(term, rules.code), *(term in listed for listed in lists))
        for term in tokens.terms
    ]
    everyday, general, small, addressee = np.array(by_term, bool).reshape(-1, 4)[tokens.term].T

    name, noun, adverb = (tokens.pos == pos for pos in (Pos.PROPN, Pos.NOUN, Pos.ADV))
    word = tokens.useful & ~tokens.has(Trait.CAPITALS) & tokens.text_tokens.spread(tokens.spoken)
    small_talk = word & np.where(name, addressee, small)
    chatter = small_talk | word & ~name & (adverb | np.where(noun, general, everyday))
    traits = np.where(chatter, tokens.traits ^ int(Trait.USEFUL | Trait.CHATTER), tokens.traits)
    traits[small_talk] |= int(Trait.STOP)
    return replace(tokens, traits=traits)
