"""Whether a spelling is an ordinary word of a language, as "aids" is and "nato" is not."""

import re
from collections.abc import Mapping
from functools import cache

_VOWEL = re.compile(r"[^b-df-hj-np-tv-xz]")


def is_ordinary(word: str, language: str) -> bool:
    """Tell whether a content word in small letters means something else than its capitals do.

    Dictionaries list "ai", "tv" and "pdf" too, so a word must also be long enough to be spoken.
    """
    if len(word) < 3 or not _VOWEL.search(word):
        return False
    return _lemmas(language).get(word, "").islower()


@cache
def _lemmas(language: str) -> Mapping[str, str]:
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

    try:
        return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(language)
    except ValueError:  # simplemma has no dictionary of this language
        return {}
