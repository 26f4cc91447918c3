"""What is known of a word once it is tagged: its part of speech, its term, and its looks."""

import re
from collections.abc import Set
from enum import IntEnum, IntFlag
from typing import NamedTuple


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


class Entry(NamedTuple):
    form: str
    term: str
    pos: int
    traits: int


_FILLERS = frozenset(
    "ah aha eh er erm gon gonna gotta hm hmm huh kinda mhm mm mm-hmm mmm na nah oh ok "
    "okay ooh uh uh-huh uhm um umm wan wanna yeah yep yes yup".split()
)
_CITING = frozenset("al al. cf cf. e.g e.g. et etc etc. i.e i.e. ibid ibid. viz. vs vs.".split())
_NOUNS_AMONG_STOP_WORDS = frozenset("back call can front mine name show side well will".split())
_ABBREVIATIONS = frozenset(
    "abb abs al approx bspw bzw ca capt cf ch chap cmdr col dept dr dra eg eq eqn eqs esp evtl fed "
    "fig figs ggf gov hon ie incl inkl lt mlle mme mr mrs ms nr pp prof pub ref refs reg rep resp "
    "rev sec secs sect sen seq sgt sog sr sra st stat ste supp vgl viz vol vols vs".split()
)
_NUMBER_SIGNS = frozenset("art c ed ex no nos op p para pt tab".split())
# In capitals these are emphasis. Any other short stop word in capitals is an acronym: WHO, IT, US.
_EMPHASIS = frozenset(
    "all also am an and any are as at be both but by can do each for has have he her his if in is "
    "just may me more most much must my no none nor not now of off ok on one only or our out own "
    "same see she so some than that the them then they this to too two up very was we well were "
    "what when why will with you your".split()
)
_PLURALS_THAT_STAND_ALONE = frozenset(
    "athletics data dynamics economics electronics ethics genetics linguistics mathematics "
    "mechanics media metadata news physics politics series species statistics subspecies".split()
)
_ADDRESS = re.compile(r"://|^www\.|\w@\w|^doi:")
_TERMINAL = re.compile(r"[.!?…。！？؟।]+")
_CLOSERS = frozenset(")]}\"'”’»“」』）】》")
_LONGEST_WORD = 64


def entry_for(form: str, lemma: str, pos: str, morphology: str, stop_words: Set[str]) -> Entry:
    """The entry for a word that spaCy has given this lemma, part of speech and morphology."""
    lower = form.lower()
    kind = _kind(lower, pos, morphology)
    term = _term(form, lower, lemma)
    traits = _looks(form, lower)
    stop = (
        lower in _FILLERS
        or lower in _CITING
        or (lower in stop_words and not (kind == Pos.NOUN and lower in _NOUNS_AMONG_STOP_WORDS))
        or (kind > Pos.PROPN and term in stop_words)
    )
    if lower in stop_words and traits & _CAPITALS and len(form) <= 4 and lower not in _EMPHASIS:
        kind, term, stop = Pos.PROPN, form, False
    if stop:
        traits |= _STOP
    elif kind <= Pos.ADV and traits & _WORD:
        traits |= _USEFUL
    return Entry(form, term, int(kind), traits & ~_WORD)


def _kind(lower: str, pos: str, morphology: str) -> Pos:
    if len(lower) > _LONGEST_WORD or (not lower.isalpha() and _ADDRESS.search(lower)):
        return Pos.OTHER
    if pos == "VERB" and ("VerbForm=Part" in morphology or "VerbForm=Ger" in morphology):
        ongoing = "Aspect=Prog" in morphology or "VerbForm=Ger" in morphology
        return Pos.GERUND if ongoing else Pos.PARTICIPLE
    if pos in ("NUM", "X", "PUNCT", "SYM") and NAME_WITH_SIGNS.fullmatch(lower):
        return Pos.PROPN
    return Pos.__members__.get(pos, Pos.OTHER)


NAME_WITH_SIGNS = re.compile(r"(?i:[a-z](?:\+\+|#)|\.net|[2-6][dg]|[a-z]{2,}-\d+[a-z]?)")


def _term(form: str, lower: str, lemma: str) -> str:
    if form.endswith("s") and len(form) > 2 and form[:-1].isupper():
        return lower[:-1]  # SVMs
    if lower in _PLURALS_THAT_STAND_ALONE or (form.isupper() and len(form) <= 5):
        return lower  # AIDS is not the plural of aid
    return lower if lemma in ("", "--") else lemma.lower().replace("’", "'")


# Plain integers: a Flag's operators are too slow for a line that runs once for every new word.
_USEFUL, _STOP, _CAPITALISED, _CAPITALS, _LOWER, _DIGIT = map(int, list(Trait)[:6])
_END, _CLOSER, _DOTTED, _SHORT, _NUMBER_SIGN = map(int, list(Trait)[6:])
_WORD = 1 << 15


def _looks(form: str, lower: str) -> int:
    traits = _CAPITALISED if form[0].isupper() else _LOWER if form[0].islower() else 0
    letters = len(form) if form.isalpha() else sum(map(str.isalpha, form))
    if letters > 1 or (letters and (form >= "\u2e80" or NAME_WITH_SIGNS.fullmatch(form))):
        traits |= _WORD
    if letters > 1 and form.isupper():
        traits |= _CAPITALS
    if lower.removesuffix(".") in _ABBREVIATIONS:
        traits |= _SHORT
    if lower in _NUMBER_SIGNS:
        traits |= _NUMBER_SIGN
    if letters == len(form):
        return traits
    if any(map(str.isdigit, form)):
        traits |= _DIGIT
    if _TERMINAL.fullmatch(form):
        return traits | _END
    if form in _CLOSERS:
        return traits | _CLOSER
    return traits | _DOTTED if form.endswith(".") else traits
