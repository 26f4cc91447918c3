"""How common words are in a language at large. This is the only module that reads wordfreq."""

import gzip
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import msgpack
import numpy as np

from themegraph.arrays import Floats
from themegraph.errors import UnavailableError
from themegraph.language.languages import ENGLISH, language_of

RAREST = 6.5  # on the scale of -log10(frequency); the small lists stop at 6
EVERYDAY = 4.0  # on that scale: about the commonest 1,100 words of a language
_HEADER = {"format": "cB", "version": 1}  # then one list of words for each centibel of rarity


class CommonWords(NamedTuple):
    """The words that a language uses at least once in a million."""

    ranks: dict[str, int]
    """Each word's place, from 1 for the commonest."""
    rarity: Floats
    """By rank: -log10 of the frequency. Rank 0 stands for any word that is not listed."""


@cache
def common_words(language: str) -> CommonWords:
    """Return wordfreq's small list for a language, which is empty if wordfreq has none.

    The file is read directly, since importing wordfreq takes twenty times as long.
    """
    path = _word_lists().get(_list_name(language))
    header, *levels = msgpack.unpackb(gzip.decompress(path.read_bytes())) if path else [_HEADER]
    if header != _HEADER:
        raise _unreadable()
    words = [word for level in levels for word in level]
    sizes = np.array([len(level) for level in levels], int)
    rarity = np.repeat(np.arange(len(levels)) / 100, sizes)
    ranks = dict(zip(words, range(1, len(words) + 1), strict=True))
    return CommonWords(ranks, np.append(RAREST, rarity))


def is_everyday(word: str, language: str) -> bool:
    """Return whether a word in lower case is among the commonest of its language."""
    ranks, rarity = common_words(language)
    return bool(rarity.item(ranks.get(word, 0)) < EVERYDAY)


def has_word_list(language: str) -> bool:
    """Return whether wordfreq lists the words of this language."""
    return _list_name(language) in _word_lists()


def zipf_frequency(word: str, language: str) -> float:
    """Return a word's frequency in wordfreq's longest list: 3 is once in a million, 0 unknown.

    English stands in for a language that has no list, or whose list needs a word splitter.
    """
    import wordfreq

    splittable = has_word_list(language) and language not in ("ja", "ko", "zh")
    return wordfreq.zipf_frequency(word, _list_name(language) if splittable else ENGLISH.code)


def _list_name(language: str) -> str:
    return language_of(language).word_list or language


@cache
def _word_lists() -> dict[str, Path]:
    package = find_spec("wordfreq")
    if not package or not package.origin:
        raise _unreadable()
    paths = Path(package.origin).with_name("data").glob("small_*.msgpack.gz")
    lists = {path.name.removeprefix("small_").partition(".")[0]: path for path in paths}
    if ENGLISH.code not in lists:
        raise _unreadable()
    return lists


def _unreadable() -> UnavailableError:
    return UnavailableError(
        "word_lists_unreadable",
        "The word lists of the wordfreq package are missing, or are in another format. "
        "Install themegraph again, so that pip brings a version that it can read.",
    )
