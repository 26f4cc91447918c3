"""simplemma's dictionaries: which spellings are words of a language, and their lemmas."""

import re
from collections.abc import Mapping
from functools import cache

from themegraph.language.languages import language_of

_VOWEL = re.compile(r"[^b-df-hj-np-tv-xz]")
_NO_DICTIONARY: Mapping[str, str] = {}


def is_ordinary(word: str, language: str) -> bool:
    """Tell whether a content word in small letters means something else than its capitals do.

    Dictionaries list "ai", "tv" and "pdf" too, so a word must also be long enough to be spoken.
    """
    if len(word) < 3 or not _VOWEL.search(word):
        return False
    return _lemmas(language).get(word, "").islower()


def lemma_of(word: str, language: str) -> str | None:
    """Return the lemma of a word in exactly this case, or None if no dictionary gives one."""
    lemmas = _lemmas(language)
    if lemma := lemmas.get(word):
        return lemma
    if lemmas is _NO_DICTIONARY or word[0].isupper():
        return None
    from simplemma import lemmatize  # its rules take off the affixes that a dictionary cannot list

    lemma = lemmatize(word, _name_of(language), low_memory=True)
    return lemma if lemma != word else None


def _name_of(language: str) -> str:
    return language_of(language).dictionary or language


@cache
def _lemmas(language: str) -> Mapping[str, str]:
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

    try:
        return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(_name_of(language))
    except ValueError:  # simplemma has no dictionary of this language
        return _NO_DICTIONARY
