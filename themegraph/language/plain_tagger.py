"""A tagger for any language, with no model: a tokeniser, stop words, a dictionary and guesses.

A word is a noun unless its capital, its ending or its conjugation says otherwise. Every stop word
but a link counts as an auxiliary, so that a sentence is not taken for a verbless fragment.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence, Set
from typing import cast

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer

from themegraph.arrays import Ints
from themegraph.language.dictionary import lemma_of
from themegraph.language.frequencies import common_words
from themegraph.language.languages import LanguageRules
from themegraph.language.lexicon import TERMINAL_MARKS, Entry, Lexicon
from themegraph.language.pieces import with_long_runs_cut
from themegraph.language.pipelines import PLAIN
from themegraph.language.tokenizer import keep_names_whole

FUNCTION_WORD = 2.9  # a rarity: about the commonest hundred words of a language
SHORT_WORD = 2  # letters; where a language has no list at all, so short a word is a stop word
_STOP_AFTER_ANY_SCRIPT = r"(?<=[\u0530-\ud7ff])\."  # spaCy's rules do not know Georgian, for one
_OPENING_MARKS = frozenset("\"'«“„‘¿¡(-–—")


class PlainTagger:
    """A `Tagger` for a language that has no pipeline."""

    def __init__(self, rules: LanguageRules) -> None:
        self.language, self.release = rules.code, rules.code + PLAIN
        self.entries: list[Entry] = []
        self._rules = rules
        self._numbers: dict[tuple[str, bool], int] = {}
        spacy_class = _spacy_class(rules.code)
        self._tokenizer = None if rules.unspaced else _tokenizer_of(spacy_class)
        self._stop_words = _stop_words(rules, spacy_class)
        self._lexicon = Lexicon(rules, self._stop_words)

    def __len__(self) -> int:
        return len(self.entries)

    def read(self, pieces: Sequence[str]) -> list[Ints]:
        """Return the rows that `Tagger.read` describes."""
        return list(map(self._read, pieces))

    def _read(self, piece: str) -> Ints:
        rows = []
        opens_sentence = True
        for start, form in self._tokens(piece):
            if form.isspace():
                opens_sentence |= "\n" in form
                continue
            like_a_name = form[0].isupper() and not opens_sentence
            number = self._numbers.setdefault((form, like_a_name), len(self.entries))
            if number == len(self.entries):
                self.entries.append(self._entry(form, like_a_name))
            rows.append((number, start, start + len(form)))
            if form not in _OPENING_MARKS:
                opens_sentence = bool(TERMINAL_MARKS.fullmatch(form))
        return np.array(rows, np.int32).reshape(-1, 3).T

    def _tokens(self, piece: str) -> Iterator[tuple[int, str]]:
        if self._tokenizer is None:
            yield from _by_dictionary(piece, self.language)
            return
        for offset, part in with_long_runs_cut(0, piece):
            for token in self._tokenizer(part):
                start, form = offset + token.idx, token.text
                if cut := self._end_of_first_word(form):
                    yield start, form[:cut]
                    start, form = start + cut, form[cut:]
                yield start, form

    def _end_of_first_word(self, form: str) -> int:
        """Where a particle that is written on to a word parts from it, or 0."""
        if not self._rules.attached or not (found := re.search(self._rules.attached, form)):
            return 0
        if not found.start():
            return found.end()
        # Korean's "apple" ends as if in "and", so a listed word stays whole.
        listed = common_words(self.language).ranks
        plausible = form not in listed and (found.start() > 1 or form[0] in listed)
        return found.start() if plausible else 0

    def _entry(self, form: str, like_a_name: bool) -> Entry:
        lemma, pos = self._guess(form, like_a_name)
        return self._lexicon.entry(form, lemma, pos, "", stop=pos in ("ADP", "AUX"))

    def _guess(self, form: str, like_a_name: bool) -> tuple[str, str]:
        """The lemma, and the universal part of speech."""
        rules, lower = self._rules, form.lower().replace("’", "'")
        if not any(map(str.isalpha, form)):
            return form, _kind_of_sign(form)
        if lower in rules.links:
            return lower, "ADP"
        if lower in rules.nouns_among_stop_words:
            return lemma_of(lower, self.language) or lower, "NOUN"
        if self._is_stop_word(lower):
            return lower, "AUX"
        if form[0].isupper():
            as_name = lemma_of(form, self.language)
            if rules.capitalises_nouns and as_name:
                return as_name, "NOUN"
            if like_a_name or form.isupper() or (as_name or "").istitle():
                return as_name if as_name and as_name.istitle() else form, "PROPN"
        lemma = lemma_of(lower, self.language) or lower
        return lemma, self._kind_of_word(lemma)

    def _is_stop_word(self, lower: str) -> bool:
        rules = self._rules
        if rules.attached and re.fullmatch(rules.attached, lower):
            return True
        if self._stop_words:
            return lower in self._stop_words
        return len(lower) <= SHORT_WORD and not rules.unspaced

    def _kind_of_word(self, lemma: str) -> str:
        for pattern, pos in self._rules.word_shapes.items():
            if re.search(pattern, lemma):
                return pos
        for infinitive, conjugated in self._rules.conjugations.items():
            stem = lemma.removesuffix(infinitive)
            if stem != lemma and lemma_of(stem + conjugated, self.language) == lemma:
                return "VERB"
        return "NOUN"


def _kind_of_sign(form: str) -> str:
    if any(map(str.isdigit, form)):
        return "NUM"
    return "PUNCT" if unicodedata.category(form[0]).startswith("P") else "SYM"


def _by_dictionary(piece: str, language: str) -> Iterator[tuple[int, str]]:
    """ICU has dictionaries of the scripts that have no spaces. Its own offsets count UTF-16."""
    from icu4py.breakers import WordBreaker

    start = 0
    for form in WordBreaker(piece, language):
        yield start, form
        start += len(form)


def _spacy_class(code: str) -> type[Language]:
    try:
        return spacy.util.get_lang_class(code)
    except ImportError:
        return spacy.util.get_lang_class("xx")


def _tokenizer_of(spacy_class: type[Language]) -> Tokenizer:
    """spaCy's rules for the language, never a tokeniser of its that needs another package."""
    config = {"nlp": {"tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}}
    nlp = spacy_class.from_config(config)
    suffixes = [*(nlp.Defaults.suffixes or []), _STOP_AFTER_ANY_SCRIPT]
    tokenizer = cast(Tokenizer, nlp.tokenizer)
    tokenizer.suffix_search = spacy.util.compile_suffix_regex(suffixes).search
    keep_names_whole(nlp)
    return tokenizer


def _stop_words(rules: LanguageRules, spacy_class: type[Language]) -> Set[str]:
    """Some of spaCy's lists are short, so the language's commonest words are added."""
    ranks, rarity = common_words(rules.code)
    commonest = {word for word, rank in ranks.items() if rarity.item(rank) < FUNCTION_WORD}
    return commonest | spacy_class.Defaults.stop_words
