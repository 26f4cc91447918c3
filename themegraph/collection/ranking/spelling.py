"""What a query may have meant: each misspelt word as the collection spells it."""

import regex
from rapidfuzz import process
from rapidfuzz.distance import OSA

from themegraph.collection.corpus import Corpus
from themegraph.language.dictionary import is_ordinary
from themegraph.language.frequencies import common_words
from themegraph.language.mentions import key_of

SHORTEST = 4  # letters; a shorter word is one slip away from too many others
LONG_WORD = 8  # letters
MOST_CORRECTIONS = 8  # each is a pass over all the collection's words
# Documents have slips too. A spelling this rare gives way to one that is so many times commoner.
RARE_TIMES, COMMONER = 2, 20
_WORD = regex.compile(rf"(?<![\w'’])[\p{{L}}\p{{M}}_]{{{SHORTEST},}}(?![\w'’])")


def suggestion_for(corpus: Corpus, query: str) -> str | None:
    """Return the query with its misspelt words corrected, or None if it seems to have none."""
    doubtful = [word for word in dict.fromkeys(_WORD.findall(query)) if _is_doubtful(corpus, word)]
    better = {word: _correction(corpus, word) for word in doubtful[:MOST_CORRECTIONS]}
    corrected = _WORD.sub(lambda word: better.get(word[0]) or word[0], query)
    return corrected if corrected != query else None


def is_a_word(key: str, language: str) -> bool:
    """Tell whether a language's word list or its dictionary has a word in small letters."""
    return key in common_words(language).ranks or is_ordinary(key, language)


def _is_doubtful(corpus: Corpus, word: str) -> bool:
    """A real word that the collection lacks is no slip: "voles" was not meant to be "votes".

    Dictionaries list some slips of long words, such as "dependancies", so they excuse short ones.
    """
    key = key_of(word)
    return corpus.vocabulary.times_written(key) <= RARE_TIMES and not any(
        is_a_word(key, language) if len(key) < LONG_WORD else key in common_words(language).ranks
        for language in corpus.languages
    )


def _correction(corpus: Corpus, word: str) -> str | None:
    """The commonest of the nearest spellings. Two letters that change places are one slip."""
    key, times = key_of(word), corpus.vocabulary.times_written
    is_unheard_of = not times(key) and not is_a_word(key, corpus.language)
    slips = 2 if len(key) >= LONG_WORD and is_unheard_of else 1
    near = process.extract(
        key, corpus.vocabulary.keys, scorer=OSA.distance, score_cutoff=slips, limit=None
    )
    likelier = [
        (far, -times(own), own) for own, far, _ in near if times(own) > COMMONER * times(key)
    ]
    if not likelier:
        return None
    best = min(likelier)[2]
    return best.upper() if word.isupper() else best.capitalize() if word.istitle() else best
