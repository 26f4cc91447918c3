"""Word identity: when two spellings are one word. Every key, stem and plural rule is here."""

import re
import unicodedata
from functools import cache, lru_cache

import Stemmer

_JOINERS = re.compile(r"[-‐‑–—/_\s]+")  # "long term" finds "long-term"
_ACCENTS = re.compile("[\u0300-\u036f]")
_LONGEST_STEM = 64


@lru_cache(maxsize=100_000)
def stems_of(term: str, language: str) -> tuple[str, ...]:
    """Return the stem of each word of a term, without accents. Ranked search matches on these."""
    parts = [part[:_LONGEST_STEM] for part in _JOINERS.split(term) if part]
    stems = stemmer.stemWords(parts) if (stemmer := _stemmer(language)) else parts
    if not term.isascii():
        stems = [_ACCENTS.sub("", unicodedata.normalize("NFD", stem)) for stem in stems]
    return tuple(filter(None, stems))


@cache
def _stemmer(language: str) -> Stemmer.Stemmer | None:
    try:
        return Stemmer.Stemmer(language, maxCacheSize=0)
    except KeyError:  # Chinese, for one, has no inflections
        return None
