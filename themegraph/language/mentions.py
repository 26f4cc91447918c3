"""What a word is when mentions are counted, in a document and in a user's term alike."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import regex

from themegraph.arrays import Bools, Ints, runs
from themegraph.language.dictionary import is_ordinary
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.terms import LONGEST_ACRONYM, singular
from themegraph.language.tokens import Tokens
from themegraph.model.word_index import Case, Joint, WordClass

LONGEST_WORD = 200  # characters; the tagger cuts a longer run too

_DOTTED = r"(?:\p{L}\.)+\p{L}(?!\w)\.?"  # U.S.
_WORD = regex.compile(
    rf"{_DOTTED}|\d+(?:[.,:]\d+)+|(?:(?<![\w.])\.(?=(?i:net)\b))?"
    rf"\w{{1,{LONGEST_WORD}}}(?:['’&]\w{{1,20}}){{0,3}}(?:(?<=\b\p{{L}})(?:\+\+|#))?"
)
_IS_DOTTED = regex.compile(_DOTTED).fullmatch
_JOINTS = {
    Joint.NOTHING: regex.compile(r"\p{Cf}*"),
    Joint.SPACE: regex.compile(r"[\s\p{Cf}]+"),
    Joint.HYPHEN: regex.compile(r"[-‐‑]\s*"),
    Joint.APOSTROPHE: regex.compile(r"['’]"),
    Joint.POSSESSIVE: regex.compile(r"\.?['’][sS]\s+"),
    Joint.PLURAL_POSSESSIVE: regex.compile(r"['’]\s+"),
    Joint.DOT: regex.compile(r"\.\s+"),
}
_POSSESSIVES = frozenset(["'s", "’s", "'S", "’S"])
_NAME = int(WordClass.NAME)  # an Enum is slow in a loop
_CLASS_OF_POS = np.full(len(Pos), WordClass.OTHER)
_CLASS_OF_POS[[Pos.NOUN, Pos.PROPN, Pos.ADJ]] = WordClass.NOUN, WordClass.NAME, WordClass.ADJECTIVE
_CLASS_OF_POS[[Pos.VERB, Pos.PARTICIPLE, Pos.GERUND]] = WordClass.VERB


class WordUse(NamedTuple):
    """One way in which a text uses a word: an entry of a WordIndex."""

    form: str
    lemma: str
    word_class: int
    case: int


class TextWords(NamedTuple):
    """The words of one text. The arrays are indexed by word."""

    uses: list[WordUse]
    use: Ints
    start: Ints
    end: Ints
    joint: Ints


class TermWord(NamedTuple):
    """A word of a term that a user asks about."""

    key: str
    lemma: str
    case: int
    joined: bool
    """Whether the next word must stand beside it. After a comma in the term, it need not."""


def key_of(word: str) -> str:
    """Return what all the ways of writing a word share: U.S., US and us give "us"."""
    key = word.casefold().replace("’", "'")
    return key.replace(".", "") if "." in key and _IS_DOTTED(key) else key


def words_in(tokens: Tokens, as_subjects: bool = True) -> list[TextWords]:
    """Split each text's tokens into words. A hyphen parts words, and a possessive ending is none.

    Without `as_subjects` the words are only counted, and never offered as what a text is about.
    """
    split_tokens, split = _split_tokens(tokens, as_subjects)
    example = np.empty(len(split_tokens), np.intp)  # a token of each kind
    example[split] = np.arange(len(tokens))
    uses = []
    rows: list[int] = []
    for own_tokens in tokens.text_tokens.among(example).split(split_tokens):
        use_of: dict[WordUse, int] = {}
        for use, before, after, joint in chain.from_iterable(own_tokens):
            rows += (use_of.setdefault(use, len(use_of)), before, after, joint)
        uses.append(list(use_of))

    # Repeat each distinct token's parts wherever it occurs.
    sizes = np.fromiter(map(len, split_tokens), np.intp)
    token = np.arange(len(tokens)).repeat(sizes[split])
    part = runs((sizes.cumsum() - sizes)[split], sizes[split])
    entry, lead, trail, inner_joint = np.array(rows, np.int32).reshape(-1, 4)[part].T
    start = np.minimum(tokens.start[token] + lead, tokens.end[token] - 1)
    end = np.maximum(tokens.end[token] - trail, start + 1)
    joints = _joints(tokens, token, start, end, inner_joint)

    by_text = tokens.text_tokens.among(token)
    shift = by_text.spread(np.array(tokens.text_start))
    columns = map(by_text.split, (entry, start - shift, end - shift, joints))
    return list(map(TextWords, uses, *columns))


def spelt_words(term: str) -> list[TermWord]:
    """Split a term into words with no tagger, so that each word is its own lemma."""
    parts = _parts(unicodedata.normalize("NFC", term), "", WordClass.OTHER, shouted=False)
    return _term_words([part.use for part in parts], [part.joint for part in parts])


def tagged_words(tokens: Tokens) -> list[TermWord]:
    """Split a parsed term into words, just as a document in its language is split."""
    (words,) = words_in(tokens)
    return _term_words([words.uses[use] for use in words.use.tolist()], words.joint.tolist())


def _term_words(uses: Sequence[WordUse], joints: Sequence[int]) -> list[TermWord]:
    """In "CIVIL RIGHTS" the capitals say nothing. In "AIDS" they do."""
    shouted = len(uses) > 1 and all(use.form.isupper() and "." not in use.form for use in uses)
    return [
        TermWord(
            key_of(use.form),
            use.lemma,
            Case.SHOUTED if shouted else _case(use.form, shouted=False),
            joint >= Joint.SPACE,
        )
        for use, joint in zip(uses, joints, strict=True)
    ]


class _Part(NamedTuple):
    """A word within a token."""

    use: WordUse
    before: int
    """How many of the token's characters come before it."""
    after: int
    joint: int
    """To the token's next word, if it has one."""


def _split_tokens(tokens: Tokens, as_subjects: bool) -> tuple[list[tuple[_Part, ...]], Ints]:
    """The words of each distinct kind of token, and each token's place in that list."""
    word_class = np.where(tokens.useful & as_subjects, _CLASS_OF_POS[tokens.pos], WordClass.OTHER)
    word_class[tokens.has(Trait.STOP)] = WordClass.STOP
    # "Us" is no form of "we" to anyone who counts it, nor "la" of "le".
    inflects = (tokens.pos != Pos.PRON) & (tokens.pos != Pos.DET)
    plural = tokens.has(Trait.PLURAL)
    columns = (tokens.form, tokens.term, word_class, inflects, plural, _shouted(tokens))
    shape = (len(tokens.forms) + 1, len(tokens.terms) + 1, len(WordClass), 2, 2, 2)
    distinct, split = np.unique(np.ravel_multi_index(columns, shape), return_inverse=True)

    split_tokens = []
    kinds = zip(*(column.tolist() for column in np.unravel_index(distinct, shape)), strict=True)
    for form, term, own_class, has_lemma, is_plural, shouted in kinds:
        written, lemma = tokens.forms[form], tokens.terms[term]
        if own_class == _NAME:
            lemma = _singular_name(written, lemma, is_plural, tokens.language)
        split_tokens.append(_parts(written, lemma if has_lemma else "", own_class, shouted))
    return split_tokens, split


def _singular_name(name: str, term: str, is_plural: bool, language: str) -> str:
    """A tagger leaves names their plurals: Democrats. It also takes "Owls" for a name if it opens
    a sentence, and then a dictionary tells it from Williams."""
    base = singular(name, language)
    if base != name.casefold() and (is_plural or is_ordinary(name.casefold(), language)):
        return base
    return term


def _shouted(tokens: Tokens) -> Bools:
    """By token: whether it is in a sentence of capitals, or is a word that no acronym can be."""
    capitals = tokens.has(Trait.CAPITALS)
    if not capitals.any():
        return capitals
    small = np.bincount(tokens.sentence, tokens.has(Trait.LOWER))
    loud = (small == 0) & (np.bincount(tokens.sentence, capitals) > 1)
    stressed = tokens.has(Trait.STOP) | (tokens.pos > Pos.PROPN)
    shouted: Bools = capitals & (loud[tokens.sentence] | stressed)
    return shouted


@lru_cache(maxsize=100_000)
def _parts(form: str, lemma: str, word_class: int, shouted: bool) -> tuple[_Part, ...]:
    if form.isalpha() and lemma.isalpha():
        return (_Part(_use(form, lemma, word_class, shouted), 0, 0, Joint.SPACE),)
    found = [] if form in _POSSESSIVES else list(_WORD.finditer(form))
    lemmas = _WORD.findall(lemma)
    if len(lemmas) != len(found):  # Spanish "del" has the lemma "de el"
        lemmas = [word[0] for word in found]
    if len(found) > 1:
        word_class = max(word_class, WordClass.OTHER)
    next_starts = [word.start() for word in found[1:]]
    return tuple(
        _Part(
            _use(word[0], own_lemma, word_class, shouted),
            word.start(),
            len(form) - word.end(),
            _joint_of(form[word.end() : next_start]),
        )
        for word, own_lemma, next_start in zip(found, lemmas, [*next_starts, None], strict=False)
    )


def _use(word: str, lemma: str, word_class: int, shouted: bool) -> WordUse:
    """Whatever a tagger thinks, AIDS is not the plural of AID."""
    may_be_acronym = word.isupper() and len(word) <= LONGEST_ACRONYM
    return WordUse(
        word, key_of(word if may_be_acronym else lemma), word_class, _case(word, shouted)
    )


def _case(word: str, shouted: bool) -> int:
    if "." in word and _IS_DOTTED(word):
        return Case.CAPITALS
    if len(word) > 1 and word[1].isupper() and word.removesuffix("s").isupper():
        return Case.SHOUTED if shouted else Case.CAPITALS
    return Case.PLAIN


def _joints(tokens: Tokens, token: Ints, start: Ints, end: Ints, inner_joint: Ints) -> Ints:
    """By word. Between tokens the text itself tells, but nearly always it is one space."""
    joint = np.full(len(token), Joint.SENTENCE_END, np.int8)
    goes_on = np.flatnonzero(np.diff(tokens.sentence[token]) == 0)
    joint[goes_on] = inner_joint[goes_on]
    between = goes_on[token[goes_on] != token[goes_on + 1]]
    joint[between] = Joint.SPACE
    one_space = tokens.spaced[token[between]] & (start[between + 1] - end[between] == 1)
    unusual = between[~one_space]
    text, gaps = tokens.text, zip(end[unusual].tolist(), start[unusual + 1].tolist(), strict=True)
    joint[unusual] = [_joint_of(text[first : min(last, first + 80)]) for first, last in gaps]
    return joint


@lru_cache(maxsize=1000)
def _joint_of(gap: str) -> int:
    fitting = (joint for joint, pattern in _JOINTS.items() if pattern.fullmatch(gap))
    return next(fitting, Joint.PUNCTUATION)
