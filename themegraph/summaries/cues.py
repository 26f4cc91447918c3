"""Words that show what a sentence is for. Each language's record lists its own."""

from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache
from itertools import repeat
from typing import Self

import numpy as np

from themegraph.arrays import Bools, Ints
from themegraph.language.languages import language_of
from themegraph.language.lexicon import Pos
from themegraph.language.tokens import Tokens


class CueClass(IntEnum):
    """A class of cue words. A token's classes are the bits of one integer, so 63 is the most."""

    # Signs, which all languages share.
    FORMULA = 0
    QUESTION = auto()
    COLON = auto()
    QUOTE = auto()
    # Of what an author claims.
    I = auto()  # noqa: E741
    WE = auto()
    YOU = auto()
    PROPOSE = auto()
    RESULT = auto()
    WORK = auto()
    THIS = auto()
    CROSS_REFERENCE = auto()
    EXAMPLE = auto()
    AND = auto()
    BE = auto()
    HEDGE = auto()
    # Of laws and contracts.
    EDIT = auto()
    AMEND = auto()
    NAME = auto()
    DEFINE = auto()
    ENACT = auto()
    # Of news.
    SAY = auto()
    WEEKDAY = auto()
    # Of meetings and speeches.
    HESITATION = auto()
    DOUBT = auto()
    DECIDE = auto()
    COMMIT = auto()
    LET = auto()
    REQUEST = auto()
    DEADLINE = auto()
    THANKS = auto()
    AUDIENCE = auto()
    PROCEDURE = auto()
    # Of sentences that point back to the one before.
    BACKWARD = auto()
    CONNECTIVE = auto()
    LINKING_NOUN = auto()
    ANAPHOR = auto()
    PERIOD = auto()
    # Of instructions to the reader.
    COMMAND = auto()
    # Of headings.
    ABSTRACT = auto()
    INTRODUCTION = auto()
    CONCLUSION = auto()
    RELATED_WORK = auto()
    DEFINITIONS = auto()
    FINDINGS = auto()


_SIGNS = {
    "formula": "= + < > | { } _ / ∈ ≤ ≥ → ∑",
    "question": "? ？",
    "colon": ": ; --",
    "quote": "\" “ ” `` '' « „",
}


@dataclass(frozen=True)
class SentenceCues:
    """What each sentence holds. Flags are by class and sentence: `anywhere[CueClass.WE]`."""

    anywhere: Bools
    opening: Bools
    """Up to its first noun."""
    heading: Bools
    """In the heading that it stands under."""
    first: Bools
    """In its first word."""
    first_token: Bools
    last_token: Bools

    # Indexed by sentence.
    first_word: Ints
    """Its first token, or its second after a quotation mark or a bracket."""
    last_heading: Ints
    """The sentence that is its heading, or -1."""
    size: Ints
    """Its number of tokens."""

    parts: Ints
    """By part of speech and sentence, how many tokens there are: `parts[Pos.VERB]`."""
    classes: Ints
    """By token: a bit for each of its classes."""

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        """Find the cues of texts that have at least one sentence each."""
        sentences, pos = tokens.sentences, tokens.pos
        starts, ends = tokens.first_token[:-1], tokens.first_token[1:]
        last = ends - 1
        first_word = np.minimum(starts + (pos[starts] == int(Pos.PUNCT)), last)
        last_heading = np.maximum.accumulate(np.arange(1, sentences + 1) * tokens.in_heading) - 1
        last_heading[last_heading < np.arange(sentences) - tokens.text_sentences.place] = -1
        parts = np.bincount(tokens.sentence * len(Pos) + pos, minlength=sentences * len(Pos))

        by_term = map(_classes_of_terms(tokens.language).get, tokens.terms, repeat(0))
        classes = np.fromiter(by_term, np.int64)[tokens.term]
        anywhere = np.bitwise_or.reduceat(classes, starts)
        opening = np.bitwise_or.reduceat(classes * _up_to_first_noun(tokens), starts)
        heading = anywhere[last_heading] * (last_heading >= 0)
        places = [anywhere, opening, heading, *classes[[first_word, starts, last]]]
        anywhere, opening, heading, first, first_token, last_token = _as_flags(np.array(places))
        return cls(
            anywhere=anywhere,
            opening=opening,
            heading=heading,
            first=first,
            first_token=first_token,
            last_token=last_token,
            first_word=first_word,
            last_heading=last_heading,
            size=ends - starts,
            parts=parts.reshape(sentences, -1).T,
            classes=classes,
        )

    def tokens_of(self, word_class: CueClass) -> Bools:
        """Return which tokens are of a class."""
        found: Bools = self.classes & (1 << word_class) != 0
        return found


@cache
def _classes_of_terms(language: str) -> dict[str, int]:
    classes: dict[str, int] = defaultdict(int)
    for name, terms in {**_SIGNS, **language_of(language).cue_words}.items():
        for term in terms.split():
            classes[term] |= 1 << CueClass[name.upper()]
    return dict(classes)


def _as_flags(bits: Ints) -> Bools:
    """From integers by place and sentence to their bits by place, class and sentence."""
    octets = bits.astype("<i8")[..., None].view(np.uint8).swapaxes(1, 2)
    return np.unpackbits(octets, axis=1, count=len(CueClass), bitorder="little").view(bool)


def _up_to_first_noun(tokens: Tokens) -> Bools:
    """By token: whether no noun comes before it in its sentence."""
    noun = tokens.pos <= int(Pos.PROPN)
    nouns_before = noun.cumsum(dtype=np.int32) - noun
    opening: Bools = nouns_before == nouns_before[tokens.first_token[:-1]][tokens.sentence]
    return opening
