"""Word identity: when two spellings are one word. Every key, stem and plural rule is here.

From the strictest to the loosest:

- A **term** is a word's lemma in lower case. Graphs count terms, and the store names them.
- A **key** is the term of a phrase.
- A **singular** needs no tagger, so mentions that were tagged differently still agree on it.
- A **stem** joins derived words too. Ranked search matches on stems.
"""

import math
import re
import unicodedata
from collections.abc import Container
from functools import cache, lru_cache

import Stemmer

from themegraph.language.frequencies import common_words
from themegraph.language.languages import LanguageRules, language_of

LONGEST_ACRONYM = 5  # letters; a longer word in capitals is more often a shout or a heading
_NO_LEMMA = ("", "--")  # what spaCy's lemmatisers give when they have nothing
_SINGULAR_ENDINGS = ("ss", "us", "sis", "his", "ics", "news")  # glass, virus, basis, optics
_HISSING_PLURALS = ("sses", "ches", "shes", "xes")
_IRREGULAR_PLURAL = re.compile("ves$|eses$")  # leaves, theses
_MOSTLY_BEFORE_E = re.compile("^[^aeiou]*([aeiou][^aeiouwxy])?$|(?:is|et)$")  # waned, secreted
_NEVER_BEFORE_E = re.compile("(?:ll|ss|sh|[nr]d|[cnr]k|[cnpr]t|mp)$")  # at the end of a verb
_JOINERS = re.compile(r"[-‐‑–—/_\s]+")  # "long term" finds "long-term"
_ACCENTS = re.compile("[\u0300-\u036f]")
_LONGEST_STEM = 64


def term_of(form: str, lemma: str, plural: bool, rules: LanguageRules) -> str:
    """Return the term of a word that is spelt `form`, given the tagger's lemma and number."""
    if settled := _whatever_the_tag(form, rules):
        return settled
    if lemma in _NO_LEMMA:
        return form.lower()
    word, lemma = _folded(form), _folded(lemma)
    if plural and word in rules.irregular_plurals:
        return rules.irregular_plurals[word]
    return _likelier_lemma(word, lemma, rules) if rules.plurals_in_s and lemma != word else lemma


def term_in_phrase(form: str, term: str, is_verb: bool) -> str:
    """Return a word's part of a key of several words.

    A verb keeps its form, for "machine learning" is not "machine learn". So does a word that
    leans on the next, as in "chef d'état".
    """
    return _folded(form) if is_verb or form.endswith(("'", "’")) else term


def singular(spelling: str, language: str) -> str:
    """Return a word in lower case, less its plural ending if spelling alone can tell one.

    The tagger takes "Sensor Networks" for a name, and leaves its plural on. "CPUs" gives "cpu",
    and "AIDS" stays "aids". Outside English only the case changes, so pass a lemma.
    """
    rules = language_of(language)
    if not rules.plurals_in_s:
        return spelling.casefold()
    word = _folded(spelling)
    if len(word) < 3 or not word.endswith("s"):
        return word
    if settled := _whatever_the_tag(spelling, rules):
        return settled
    if len(word) == 3 or word.endswith(_SINGULAR_ENDINGS):
        return word
    less_s, less_es, with_y = _possible_singulars(word)
    known = common_words(language).ranks
    if word.endswith("ies") and with_y in known:
        return with_y
    return less_es if word.endswith(_HISSING_PLURALS) and less_s not in known else less_s


def singular_among(term: str, nouns: Container[str]) -> str:
    """Return the one of these nouns that `term` is the plural of, or else `term` itself."""
    if not term.endswith("s"):
        return term
    return next((noun for noun in _possible_singulars(term) if noun in nouns), term)


def is_mostly_a_verb(form: str, term: str, language: str) -> bool:
    """Return whether an English word in -s is no commoner than its gerund: hums, but not times."""
    ranks, rarity = common_words(language)
    gerunds = (f"{term}ing", f"{term.removesuffix('e')}ing", f"{term}{term[-1]}ing")
    return bool(min(rarity[ranks.get(word, 0)] for word in gerunds) <= rarity[ranks.get(form, 0)])


@lru_cache(maxsize=100_000)
def stems_of(term: str, language: str) -> tuple[str, ...]:
    """Return the stem of each word of a term, without accents."""
    parts = [part[:_LONGEST_STEM] for part in _JOINERS.split(term) if part]
    stemmer = _stemmer(language_of(language).stemmer or language)
    stems = stemmer.stemWords(parts) if stemmer else parts
    if not term.isascii():
        stems = [_ACCENTS.sub("", unicodedata.normalize("NFD", stem)) for stem in stems]
    return tuple(filter(None, stems))


def porter_stem(word: str) -> str:
    """Return a word's stem by Porter's published rules, which the scores in the literature use.

    NLTK's default mode departs from them on a few words, such as "day" and "dying".
    """
    stemmer = _stemmer("porter")
    assert stemmer
    return str(stemmer.stemWord(word))


def _whatever_the_tag(form: str, rules: LanguageRules) -> str | None:
    """The term of a word whose spelling settles it: an acronym, or a word such as "news"."""
    lower = form.lower()
    if form.endswith("s") and len(form) > 2 and form[:-1].isupper():
        return lower[:-1]  # SVMs
    if lower in rules.invariable or (form.isupper() and len(form) <= LONGEST_ACRONYM):
        return lower  # AIDS is not the plural of aid
    return None


def _likelier_lemma(word: str, lemma: str, rules: LanguageRules) -> str:
    """spaCy takes the first English base that its rules give: taxis, glitche, instal, synce."""
    ranks = common_words(rules.code).ranks

    def commonest(*bases: str) -> str:
        return min(bases, key=lambda base: ranks.get(base, math.inf))

    if word.endswith("es"):
        if _IRREGULAR_PLURAL.search(word):
            return lemma
        base = singular(word, rules.code)
        if word.endswith("oes") and lemma not in ranks:
            return commonest(lemma, word.removesuffix("es"))
        return lemma if base == word else commonest(lemma, base)
    stem = word.removesuffix("ed") if word.endswith("ed") else word.removesuffix("ing")
    if stem == f"{lemma}l":
        return commonest(lemma, stem)
    if lemma != f"{stem}e" or lemma in ranks or _MOSTLY_BEFORE_E.search(stem):
        return lemma
    if _NEVER_BEFORE_E.search(stem):
        return stem
    undoubled = stem[:-1] if stem[-2:-1] == stem[-1:] else stem
    return commonest(lemma, f"{stem[:-1]}y" if stem.endswith("i") else stem, undoubled)


def _possible_singulars(plural: str) -> tuple[str, str, str]:
    """As for pumps, boxes and ferries."""
    return plural[:-1], plural.removesuffix("es"), plural.removesuffix("ies") + "y"


def _folded(word: str) -> str:
    return word.lower().replace("’", "'")


@cache
def _stemmer(name: str) -> Stemmer.Stemmer | None:
    try:
        return Stemmer.Stemmer(name, maxCacheSize=0)
    except KeyError:  # Chinese, for one, has no inflections
        return None
