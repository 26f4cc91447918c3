"""What is known of a word once it is tagged: its part of speech, its term, and its looks."""

import re
from collections.abc import Set
from enum import IntEnum, IntFlag
from typing import NamedTuple

from themegraph.language.languages import LanguageRules
from themegraph.language.terms import term_of


class Pos(IntEnum):
    """Universal parts of speech, with two verb forms apart. Content words come first."""

    NOUN = 0
    PROPN = 1
    VERB = 2
    PARTICIPLE = 3
    GERUND = 4
    ADJ = 5
    ADV = 6
    NUM = 7
    ADP = 8
    DET = 9
    PRON = 10
    AUX = 11
    CCONJ = 12
    SCONJ = 13
    PART = 14
    PUNCT = 15
    OTHER = 16


class Trait(IntFlag):
    """Facts about a word, as bits of one integer."""

    USEFUL = 1  # a noun, verb, adjective or adverb that is no stop word
    STOP = 2
    CAPITALISED = 4
    CAPITALS = 8  # two or more letters, all of them capitals
    LOWER = 16  # starts with a small letter
    DIGIT = 32  # has one
    TERMINAL = 64  # . ! ? and their kin
    CLOSER = 128  # a closing quote or bracket
    DOTTED = 256  # a word that ends with its own full stop: etc.
    ABBREVIATION = 512  # a full stop after it seldom ends a sentence: Fig
    NUMBER_SIGN = 1024  # the same, if a number comes next: No
    PLURAL = 2048  # by its tag: Democrats, but not Williams
    CHATTER = 4096  # it would be USEFUL, were the text not talk: think, thing, actually


class Entry(NamedTuple):
    """A word as it is spelt, its term, its `Pos` and its `Trait` bits."""

    form: str
    term: str
    pos: int
    traits: int


NAME_WITH_SIGNS = re.compile(r"(?i:[a-z](?:\+\+|#)|\.net|[2-6][dg]|[a-z]{2,}-\d+[a-z]?)")
"""C++, C#, .NET, 3D and COVID-19, which a tokenizer would split and a tagger takes for signs."""

_ADDRESS = re.compile(r"://|^www\.|\w@\w|^doi:")
TERMINAL_MARKS = re.compile(r"[.!?…。．！？؟۔।॥።။។։]+")
_CLOSERS = frozenset(")]}\"'”’»“」』）】》")
_LONGEST_WORD = 64  # characters; anything longer is a code or an address
_LONGEST_STOP_ACRONYM = 4  # letters; a longer stop word in capitals is a shout
_FIRST_SYLLABIC = "\u0900"  # from here on, a letter and its vowel signs can be a whole word
_FIRST_IDEOGRAPH = "\u2e80"  # from here on, one character can be a whole word

# Plain integers: a Flag's operators are too slow for code that runs once for every new word.
_USEFUL = int(Trait.USEFUL)
_STOP = int(Trait.STOP)
_CAPITALISED = int(Trait.CAPITALISED)
_CAPITALS = int(Trait.CAPITALS)
_LOWER = int(Trait.LOWER)
_DIGIT = int(Trait.DIGIT)
_TERMINAL = int(Trait.TERMINAL)
_CLOSER = int(Trait.CLOSER)
_DOTTED = int(Trait.DOTTED)
_ABBREVIATION = int(Trait.ABBREVIATION)
_NUMBER_SIGN = int(Trait.NUMBER_SIGN)
_PLURAL = int(Trait.PLURAL)
_POS_BY_NAME = dict(Pos.__members__)


class Lexicon:
    """Makes the entries of one language, from its record and spaCy's stop words for it."""

    def __init__(self, rules: LanguageRules, stop_words: Set[str]) -> None:
        self._rules, self._stop_words = rules, stop_words

    def entry(self, form: str, lemma: str, pos: str, morphology: str, stop: bool = False) -> Entry:
        """Return the entry for a word that has this lemma, part of speech and morphology.

        With `stop` it is a stop word, whether or not a list has it.
        """
        lower = form.lower()
        letters = len(form) if form.isalpha() else sum(map(str.isalpha, form))
        kind = _part_of_speech(lower, pos, morphology)
        plural = "Number=Plur" in morphology
        term = term_of(form, lemma, plural, self._rules)
        traits = self._looks(form, lower, letters)
        if plural:
            traits |= _PLURAL
        if traits & _CAPITALS and self._is_acronym(lower):
            # WHO keeps its capitals, to stay apart from "who". No text is about "hmm".
            kind, term = Pos.PROPN, form if lower in self._stop_words else term
        elif stop or self._is_stop_word(lower, term, kind):
            return Entry(form, term, int(kind), traits | _STOP)
        if kind <= Pos.ADV and _is_word(form, letters):
            traits |= _USEFUL
        return Entry(form, term, int(kind), traits)

    def _is_acronym(self, lower: str) -> bool:
        """Whether a word in capitals is an acronym that spells a stop word or a filler."""
        rules = self._rules
        if len(lower) > _LONGEST_STOP_ACRONYM or lower in rules.emphasis or "." in lower:
            return False
        lists = (self._stop_words, rules.stop_words, rules.fillers, rules.slurs)
        return any(lower in listed for listed in lists)

    def _is_stop_word(self, lower: str, term: str, kind: Pos) -> bool:
        rules = self._rules
        if lower in rules.fillers or lower in rules.stop_words:
            return True
        if lower in rules.slurs:
            return kind not in (Pos.NOUN, Pos.PROPN, Pos.ADJ)
        if lower in self._stop_words:
            return not (kind == Pos.NOUN and lower in rules.nouns_among_stop_words)
        return kind > Pos.PROPN and term in self._stop_words

    def _looks(self, form: str, lower: str, letters: int) -> int:
        """The traits that spelling alone decides."""
        traits = _CAPITALISED if form[0].isupper() else _LOWER if form[0].islower() else 0
        if letters > 1 and form.isupper():
            traits |= _CAPITALS
        if lower.removesuffix(".") in self._rules.abbreviations:
            traits |= _ABBREVIATION
        if form in self._rules.closers:
            traits |= _CLOSER
        if lower in self._rules.number_signs:
            traits |= _NUMBER_SIGN
        return traits if letters == len(form) else traits | _signs_in(form)


def _part_of_speech(lower: str, pos: str, morphology: str) -> Pos:
    if len(lower) > _LONGEST_WORD or (not lower.isalpha() and _ADDRESS.search(lower)):
        return Pos.OTHER
    if pos == "VERB" and ("VerbForm=Part" in morphology or "VerbForm=Ger" in morphology):
        ongoing = "Aspect=Prog" in morphology or "VerbForm=Ger" in morphology
        return Pos.GERUND if ongoing else Pos.PARTICIPLE
    if pos in ("NUM", "X", "PUNCT", "SYM") and NAME_WITH_SIGNS.fullmatch(lower):
        return Pos.PROPN
    return _POS_BY_NAME.get(pos, Pos.OTHER)


def _is_word(form: str, letters: int) -> bool:
    """One letter is no word, except in an ideographic script or in a name such as C#."""
    if letters != 1:
        return letters > 1
    return form >= (_FIRST_SYLLABIC if len(form) > 1 else _FIRST_IDEOGRAPH) or bool(
        NAME_WITH_SIGNS.fullmatch(form)
    )


def _signs_in(form: str) -> int:
    """The traits of a token that is not all letters."""
    if TERMINAL_MARKS.fullmatch(form):
        return _TERMINAL
    if form in _CLOSERS:
        return _CLOSER
    digit = _DIGIT if any(map(str.isdigit, form)) else 0
    return digit | _DOTTED if form.endswith(".") else digit
