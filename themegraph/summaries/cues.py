"""Words that show what a sentence is for. Nearly all are English."""

from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import repeat
from typing import Self

import numpy as np

from themegraph.arrays import Bools, Ints
from themegraph.language.lexicon import Pos
from themegraph.language.tokens import Tokens


class Sign(IntEnum):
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
    ENACT = auto()
    # Of news and of speech.
    SAY = auto()
    WEEKDAY = auto()
    HESITATION = auto()
    CHATTER = auto()
    COURTESY = auto()
    # Of sentences that lean on the one before.
    BACKWARD = auto()
    CONNECTIVE = auto()
    LINKING_NOUN = auto()
    ANAPHOR = auto()
    PERIOD = auto()
    # Of lines that are not the author's prose.
    COMMAND = auto()
    CAPTION = auto()
    BOILERPLATE = auto()
    # Of headings.
    ABSTRACT = auto()
    INTRODUCTION = auto()
    CONCLUSION = auto()
    RELATED_WORK = auto()
    BACK_MATTER = auto()


_TERMS = {
    Sign.WE: "we our",
    Sign.PROPOSE: "address argue describe develop examine explore introduce investigate present "
    "propose",
    Sign.RESULT: "achieve conclude demonstrate evaluate experiment find improve improvement "
    "outperform result show",
    Sign.WORK: "article essay paper report research review study survey thesis work",
    Sign.THIS: "this",
    Sign.CROSS_REFERENCE: "appendix clause equation fig fig. figure paragraph section subparagraph "
    "subsection table",
    Sign.EXAMPLE: "e.g e.g. example instance",
    Sign.FORMULA: "= + < > | { } _ / ∈ ≤ ≥ → ∑",
    Sign.QUESTION: "? ？",
    Sign.COLON: ": ; --",
    Sign.QUOTE: "\" “ ” `` '' « „",
    Sign.AND: "and",
    Sign.HEDGE: "could future if might no not would",
    Sign.ENACT: "enactment",
    Sign.NAME: "call cite entitle name",
    Sign.EDIT: "insert redesignate strike",
    Sign.SAY: "accord announce say spokesman spokesperson spokeswoman tell "
    "afirmar anunciar annoncer declarar déclarer laut selon según",
    Sign.WEEKDAY: "monday tuesday wednesday thursday friday saturday sunday yesterday tonight "
    "montag dienstag mittwoch donnerstag freitag lundi mardi mercredi jeudi vendredi "
    "lunes martes miércoles jueves viernes "
    "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira",
    Sign.CHATTER: "i ok okay uh um yeah you",
    Sign.COURTESY: "apology grateful pleased sorry thank thanks welcome",
    Sign.HESITATION: "er erm hmm mm uh um",
    Sign.BACKWARD: "above aforementioned furthermore however moreover nevertheless nonetheless "
    "preceding these jedoch cependant toutefois contudo porém 然而",
    Sign.CONNECTIVE: "accordingly additionally afterwards again also alternatively another besides "
    "both consequently conversely earlier finally further hence indeed instead lastly later "
    "likewise meanwhile next other otherwise second secondly similarly so specifically still "
    "subsequently such that then thereafter therefore third thirdly thus which yet "
    "außerdem deshalb ainsi donc además 但 但是 因此 此外",
    Sign.LINKING_NOUN: "addition case comparison contrast end example fact hand instance meantime "
    "reason result turn word",
    Sign.ANAPHOR: "he her his it its latter she their these they this those",
    Sign.PERIOD: "act afternoon bill book chapter document evening guide month morning policy "
    "season spring summer week weekend winter year",
    Sign.COMMAND: "assume click consider email follow imagine let listen note please read recall "
    "see subscribe suppose visit watch",
    Sign.CAPTION: "fig fig. figure image listing photo photograph picture source table",
    Sign.BOILERPLATE: "© getty isbn",
    Sign.ABSTRACT: "abstract summary résumé resumen resumo zusammenfassung 摘要",
    Sign.INTRODUCTION: "introduction overview einleitung introducción introdução 引言",
    Sign.CONCLUSION: "conclude concluding conclusion conclusions discussion summary fazit "
    "conclusión conclusão 结论",
    Sign.RELATED_WORK: "previous prior relate related",
    Sign.BACK_MATTER: "acknowledgement acknowledgements acknowledgment acknowledgments "
    "bibliography footnotes keyword keywords reference references",
}
_CUES_OF = {
    term: sum(1 << cue for cue, listed in _TERMS.items() if term in listed.split())
    for terms in _TERMS.values()
    for term in terms.split()
}


@dataclass(frozen=True)
class Cues:
    """What each sentence holds. `anywhere[Sign.WE]` is indexed by sentence, as the rest are."""

    anywhere: Bools
    opening: Bools
    """Up to its first noun."""
    heading: Bools
    """In the heading that it stands under."""
    first: Bools
    """In its first word."""
    first_token: Bools
    last_token: Bools

    first_word: Ints
    """Its first token, or its second after a quotation mark or a bracket."""
    last_heading: Ints
    """The sentence that is its heading, or -1."""
    size: Ints
    """Its number of tokens."""
    parts: Ints
    """How many of them are of each part of speech: `parts[Pos.VERB]`."""

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        sentences, pos = tokens.sentences, tokens.pos
        starts, ends = tokens.first_token[:-1], tokens.first_token[1:]
        last = ends - 1
        first_word = np.minimum(starts + (pos[starts] == int(Pos.PUNCT)), last)
        last_heading = np.maximum.accumulate(np.arange(1, sentences + 1) * tokens.in_heading) - 1
        parts = np.bincount(tokens.sentence * len(Pos) + pos, minlength=sentences * len(Pos))

        by_token = np.fromiter(map(_CUES_OF.get, tokens.terms, repeat(0)), np.int64)[tokens.term]
        anywhere = np.bitwise_or.reduceat(by_token, starts)
        opening = np.bitwise_or.reduceat(by_token * _up_to_first_noun(tokens), starts)
        heading = anywhere[last_heading] * (last_heading >= 0)
        places = [anywhere, opening, heading, *by_token[[first_word, starts, last]]]
        octets = np.array(places, "<i8")[..., None].view(np.uint8).swapaxes(1, 2)
        flags = np.unpackbits(octets, axis=1, count=len(Sign), bitorder="little").view(bool)
        anywhere, opening, heading, first, first_token, last_token = flags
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
        )


def _up_to_first_noun(tokens: Tokens) -> Bools:
    """By token: whether no noun comes before it in its sentence."""
    noun = tokens.pos <= int(Pos.PROPN)
    nouns_before = noun.cumsum(dtype=np.int32) - noun
    opening: Bools = nouns_before == nouns_before[tokens.first_token[:-1]][tokens.sentence]
    return opening
