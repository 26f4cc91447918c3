"""What a short, informal text says of its subject: "won't sync", "keeps freezing", "too slow".

Each token gets a letter for its part in such a phrase, and patterns run over the letters.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from themegraph.language.frequencies import is_everyday
from themegraph.language.languages import language_of
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.tokens import Tokens

# A text is a remark up to these lengths, in tokens.
ONE_LINE = 30  # whatever it says
LONGEST_COMPLAINT = 60  # if it has a negation, "too" or curt sentences
LONGEST_REMARK = 150  # if it has "I" or "n't", or starts with a small letter
CURT_SENTENCE = 14  # tokens, on average

FEW_TOKENS = 8  # in a longer text, a lone everyday verb such as "told" says too little
LONGEST_PREDICATE = 7  # tokens; a longer one loses its object

# A predicate's log odds, against those of the text's best noun phrase. They are set by eye.
COMPLAINT = 0.5  # it has a negation, "too" or "keeps"
STATEMENT = -0.5
EVERYDAY_WORD = -1.5

_LETTER_BY_POS = {
    Pos.NOUN: "N",
    Pos.PROPN: "N",
    Pos.VERB: "V",
    Pos.PARTICIPLE: "P",
    Pos.GERUND: "P",
    Pos.ADJ: "A",
    Pos.ADV: "R",
    Pos.DET: "d",
    Pos.PRON: "o",
    Pos.AUX: "x",
    Pos.PART: "t",  # the "to" of an infinitive
    Pos.ADP: "i",
}
# A small n, v, p, a or r is a stop word or small talk. The language's record gives the others:
# "!" negates, "+" is "too", "k" is a verb such as "keep", and "d" is also a possessive. "u" is a
# particle, and "j" is one only where no object follows.

_NEGATION = r"x?![rRxo]{0,3}"
_LEAD_IN = r"(?:k[ot]?|[aA]t|[vp]!?[ot])"
_TAIL = r"(?:o?u|o?j(?![daAN]))?(?P<object>d?[aA]*P?N+)?"
_PURPOSE = r"t[Vv](?:u|j(?![daAN]))?"
_PATTERNS = [
    # can't log in; not able to pay; won't let me add a customer; ne marche pas
    (COMPLAINT, rf"{_NEGATION}{_LEAD_IN}?[VPkvp]!?{_TAIL}"),
    # keeps freezing; fails to load
    (COMPLAINT, rf"k(?:t[Vv]|[Pp]){_TAIL}"),
    # too slow to load; not user friendly; not worth using
    (COMPLAINT, rf"(?:![rRxd]{{0,2}}(?:\+|N(?=A))?|\+)[aAR](?![aA]*N)(?:{_PURPOSE}|[Pp](?!N))?"),
    # no refund; don't have a password; not a good tool; a verb that was tagged as a noun
    (COMPLAINT, r"(?:x(?=!x|!N+(?![NAV])))?!x?d?[aAP]*N+"),
    # an adjective that was tagged as a noun: too buggy
    (COMPLAINT, r"\+N(?!N)"),
    # funktioniert nicht
    (COMPLAINT, r"[VP][rR]?!(?![rRxd]*[VPvpaAN])"),
    # easy to use; overpriced
    (STATEMENT, rf"A{_PURPOSE}|A(?![aAP]*N)"),
    # lost my phone; crashes; top up. Beside an article or a noun, a participle is an adjective.
    (STATEMENT, rf"(?:[Vk]|(?<![daA])P(?!N)|(?<=[xo])P|[vp](?=u)){_TAIL}"),
]
_COMPILED = [(merit, re.compile(pattern)) for merit, pattern in _PATTERNS]
_ANY_PATTERN = re.compile("|".join(pattern for _, pattern in _PATTERNS).replace("?P<object>", ""))


class Predicate(NamedTuple):
    """A verb or adjective phrase, with its negation and without its subject."""

    first: int
    last: int
    merit: float
    """Its log odds, against those of the text's best noun phrase."""


def predicates(tokens: Tokens) -> list[Predicate]:
    """Return the predicates of the texts that are remarks. None of them overlap."""
    found: list[Predicate] = []
    for text, sentences in enumerate(pairwise(tokens.text_sentences.edges.tolist())):
        openers = tokens.first_token[sentences[0] : sentences[1] + 1].tolist()
        if _is_remark(tokens, text, slice(*sentences), slice(openers[0], openers[-1])):
            found += _predicates_of(tokens, openers)
    return found


def _is_remark(tokens: Tokens, text: int, sentences: slice, own: slice) -> bool:
    """Whether the text that has these sentences and tokens is like a review or a ticket."""
    length = own.stop - own.start
    if length <= ONE_LINE:
        return True
    if length > LONGEST_REMARK or tokens.spoken[text]:
        return False
    forms = [tokens.forms[form] for form in tokens.form[own].tolist()]
    rules, words = tokens.rules, set(map(_plain, forms))
    if forms[0].islower() or not words.isdisjoint(rules.informal):
        return True
    if length > LONGEST_COMPLAINT:
        return False
    in_heading = tokens.in_heading[sentences]
    curt = length <= CURT_SENTENCE * len(in_heading) and not in_heading.any()
    return curt or not words.isdisjoint(rules.negations | rules.excess)


def _predicates_of(tokens: Tokens, openers: list[int]) -> Iterator[Predicate]:
    """Those of one remark, given the first token of each of its sentences, and then its end."""
    start = openers[0]
    letters = _letters(tokens, slice(start, openers[-1]))
    for sentence in pairwise(opener - start for opener in openers):
        for at, stop, merit in _matches(letters, *sentence):
            first, last = start + at, start + stop - 1
            if letters[at - 1] == "x" and not tokens.spaced[first - 1]:
                continue  # half a word, as in "Why won't my card work?"
            if tokens.guessed and merit < COMPLAINT:
                continue  # a guessed verb needs a second sign
            if first < last or not _is_everyday(tokens, first):
                yield Predicate(first, last, merit)
            elif letters[at] == "A" or (len(letters) <= FEW_TOKENS and tokens.useful[first]):
                yield Predicate(first, last, EVERYDAY_WORD)


def _is_everyday(tokens: Tokens, token: int) -> bool:
    """A participle goes by its form, for "broken" says more than "break"."""
    if tokens.pos.item(token) == Pos.PARTICIPLE:
        return is_everyday(_plain(tokens.forms[tokens.form.item(token)]), tokens.language)
    return is_everyday(tokens.terms[tokens.term.item(token)], tokens.language)


def _matches(letters: str, start: int, end: int) -> Iterator[tuple[int, int, float]]:
    """The start, end and merit of each match of a pattern, from left to right."""
    while match := _ANY_PATTERN.search(letters, start, end):
        start = match.start()
        merit, match = next(
            (merit, own)
            for merit, pattern in _COMPILED
            if (own := pattern.match(letters, start, end))
        )
        too_long = match.end() - start > LONGEST_PREDICATE and match.lastgroup
        stop = match.start("object") if too_long else match.end()
        yield start, stop, merit
        start = stop


def _letters(tokens: Tokens, own: slice) -> str:
    columns = (
        column[own].tolist() for column in (tokens.form, tokens.term, tokens.pos, tokens.traits)
    )
    letters = "".join(
        [
            _letter(tokens.forms[form], tokens.terms[term], pos, traits, tokens.language)
            for form, term, pos, traits in zip(*columns, strict=True)
        ]
    )
    if tokens.rules.head_first:  # an adjective straight after a noun is part of its phrase
        letters = re.sub("(?<=N)A+", lambda run: "N" * len(run[0]), letters)
    # Where parts of speech are guessed, every stop word is an auxiliary.
    return letters.replace("x", "r") if tokens.guessed else letters


@lru_cache(maxsize=50_000)
def _letter(form: str, term: str, pos: int, traits: int, language: str) -> str:
    word, rules = _plain(form), language_of(language)
    if pos == Pos.OTHER or word.startswith("'"):  # the user's stop words are among the first
        return "."
    if word in rules.slurs and traits & Trait.STOP:
        return "x"
    if word in rules.negations:
        return "!"
    if word in rules.excess and pos != Pos.ADP:
        return "+"
    if word in rules.particles:
        return "u"
    if word in rules.final_particles:
        return "j"
    if word in rules.possessives:
        return "d"
    if term in rules.aspect_verbs and pos <= Pos.GERUND:
        return "k"
    letter = _LETTER_BY_POS.get(Pos(pos), ".")
    says_much = traits & Trait.USEFUL and (pos == Pos.ADJ or term not in rules.small_talk)
    return letter if says_much else letter.lower()


def _plain(form: str) -> str:
    return form.lower().replace("’", "'")
