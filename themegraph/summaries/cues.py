"""Words that show what a sentence is for. Nearly all are English."""

from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import repeat
from typing import Self

import numpy as np

from themegraph.arrays import Bools, Ints
from themegraph.language.lexicon import Pos
from themegraph.language.tokens import Tokens


class Cue(IntEnum):
    """A class of terms. A token's cues are the bits of one integer."""

    WE = 0
    PROPOSE = auto()
    RESULT = auto()
    WORK = auto()
    THIS = auto()
    CROSS_REFERENCE = auto()
    EXAMPLE = auto()
    FORMULA = auto()
    QUESTION = auto()
    COLON = auto()
    QUOTE = auto()
    AND = auto()
    HEDGE = auto()
    EDIT = auto()
    NAME = auto()
    # Of news and of speech.
    SAY = auto()
    WEEKDAY = auto()
    HESITATION = auto()
    # Of sentences that lean on the one before.
    HOWEVER = auto()
    CONNECTIVE = auto()
    LINKING_NOUN = auto()
    ANAPHOR = auto()
    PERIOD = auto()
    # Of lines that are not the author's prose.
    CAPTION = auto()
    BOILERPLATE = auto()
    # Of headings.
    ABSTRACT = auto()
    INTRODUCTION = auto()
    CONCLUSION = auto()
    RELATED_WORK = auto()
    BACK_MATTER = auto()


_TERMS = {
    Cue.WE: "we our",
    Cue.PROPOSE: "address argue describe develop examine explore introduce investigate present "
    "propose",
    Cue.RESULT: "achieve conclude demonstrate evaluate experiment find improve improvement "
    "outperform result show",
    Cue.WORK: "article essay paper report research review study survey thesis work",
    Cue.THIS: "this",
    Cue.CROSS_REFERENCE: "appendix clause equation fig fig. figure paragraph section subparagraph "
    "subsection table",
    Cue.EXAMPLE: "e.g e.g. example instance",
    Cue.FORMULA: "= + < > | { } _ / ∈ ≤ ≥ → ∑",
    Cue.QUESTION: "? ! ？ ！",
    Cue.COLON: ": ; --",
    Cue.QUOTE: "\" “ ” `` '' « „",
    Cue.AND: "and",
    Cue.HEDGE: "could future if might no not would",
    Cue.NAME: "call cite entitle name",
    Cue.EDIT: "insert redesignate strike",
    Cue.SAY: "accord announce say spokesman spokesperson spokeswoman tell "
    "afirmar anunciar annoncer declarar déclarer laut selon según",
    Cue.WEEKDAY: "monday tuesday wednesday thursday friday saturday sunday yesterday tonight "
    "montag dienstag mittwoch donnerstag freitag lundi mardi mercredi jeudi vendredi "
    "lunes martes miércoles jueves viernes "
    "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira",
    Cue.HESITATION: "er erm hmm mm uh um",
    Cue.HOWEVER: "however furthermore moreover nevertheless nonetheless aforementioned "
    "jedoch cependant toutefois contudo porém 然而",
    Cue.CONNECTIVE: "accordingly additionally afterwards again also alternatively another besides "
    "both consequently conversely finally further hence indeed instead lastly later likewise "
    "meanwhile next other otherwise second secondly similarly so specifically still subsequently "
    "such that then thereafter therefore third thirdly thus which yet "
    "außerdem deshalb ainsi donc además 但 但是 因此 此外",
    Cue.LINKING_NOUN: "addition case comparison contrast end example fact hand instance meantime "
    "reason result turn word",
    Cue.ANAPHOR: "he her his it its latter she their these they this those",
    Cue.PERIOD: "act afternoon bill book chapter document evening guide month morning policy "
    "season spring summer week weekend winter year",
    Cue.CAPTION: "fig fig. figure image listing photo photograph picture source table",
    Cue.BOILERPLATE: "© caption getty isbn javascript newsletter",
    Cue.ABSTRACT: "abstract summary résumé resumen resumo zusammenfassung 摘要",
    Cue.INTRODUCTION: "introduction overview einleitung introducción introdução 引言",
    Cue.CONCLUSION: "conclude concluding conclusion conclusions discussion summary fazit "
    "conclusión conclusão 结论",
    Cue.RELATED_WORK: "previous prior relate related",
    Cue.BACK_MATTER: "acknowledgement acknowledgements acknowledgment acknowledgments bibliography "
    "footnotes keyword keywords reference references",
}
_CUES_OF = {
    term: sum(1 << cue for cue, listed in _TERMS.items() if term in listed.split())
    for terms in _TERMS.values()
    for term in terms.split()
}


@dataclass(frozen=True)
class Cues:
    """What each sentence holds. `anywhere[Cue.WE]` is indexed by sentence."""

    anywhere: Bools
    first: Bools
    """In its first token that is no punctuation mark."""
    opening: Bools
    """Up to its first noun."""
    heading: Bools
    """In the heading that it stands under."""
    quoted: Bools
    """Whether it opens with a quotation mark."""
    first_word: Ints
    last_heading: Ints
    """The sentence that is this heading, or -1."""
    size: Ints
    """Its number of tokens."""
    parts: Ints
    """How many tokens it has of each part of speech: `parts[Pos.VERB]`."""

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        sentences, starts = tokens.sentences, tokens.first_token[:-1]
        by_term = np.fromiter(map(_CUES_OF.get, tokens.terms, repeat(0)), np.uint32)
        by_token = np.append(by_term[tokens.term], np.uint32(0))
        last = tokens.first_token[1:] - 1
        first_word = np.minimum(starts + (tokens.pos[starts] == Pos.PUNCT), last)
        nouns = np.append(np.flatnonzero(tokens.pos <= Pos.PROPN), len(tokens))
        first_noun = np.minimum(nouns[nouns.searchsorted(starts)], last)
        last_heading = np.maximum.accumulate(np.where(tokens.in_heading, np.arange(sentences), -1))

        bits = np.empty((4, sentences), np.uint32)
        bits[0] = np.bitwise_or.reduceat(by_token, starts)
        bits[1] = by_token[first_word]
        bits[2] = np.bitwise_or.reduceat(by_token, np.ravel([starts, first_noun + 1], "F"))[::2]
        bits[3] = bits[0, last_heading] * (last_heading >= 0)
        anywhere, first, opening, heading = (bits[:, None] & _BITS) != 0
        parts = np.bincount(tokens.sentence * len(Pos) + tokens.pos, minlength=sentences * len(Pos))
        return cls(
            anywhere,
            first,
            opening,
            heading,
            by_token[starts] & 1 << Cue.QUOTE != 0,
            first_word,
            last_heading,
            last + 1 - starts,
            parts.reshape(sentences, -1).T,
        )


_BITS = np.array([[1 << cue] for cue in Cue], np.uint32)
