"""Identifiers, such as PIP_INDEX_URL, --no-cache-dir, os.path.join and E501, found as written."""

from collections.abc import Callable, Iterable

import numpy as np
import regex

from themegraph.arrays import Ints
from themegraph.collection.ranking.stem_index import StemIndex
from themegraph.language.dictionary import is_ordinary
from themegraph.language.frequencies import common_words
from themegraph.language.mentions import spelt_words
from themegraph.model.document import Span

TextsWith = Callable[[Iterable[str], str], dict[str, str]]
"""Fetches the texts of those of some documents that have a string in them, in any case."""

_BY_SIGNS = regex.compile(
    r"""(?<![\w-])--[a-zA-Z][\w-]*\w       # an option
    | \b[a-zA-Z_][\w-]*(?:(?:\.|::)[a-zA-Z_]\w+)+  # a qualified name, but not "e.g."
    | \b_*[a-zA-Z]\w*_\w+ | \b_+[a-zA-Z]\w+    # a name with underscores
    | \b[A-Z]+(?:-\d{3,})+\b | \b[a-zA-Z]+\d{3,}\b | \b0x[0-9a-fA-F]+\b  # a code""",
    regex.VERBOSE,
)
_BY_CAPITALS = regex.compile(r"\b(?=\w+[A-Z])[a-zA-Z]\w{4,}\b")  # ValueError, ENOENT


def identifiers_in(query: str, language: str) -> list[str]:
    """List a query's identifiers.

    Capitals inside a word make it one only if the language lacks it: useState, but not YouTube.
    """
    rest = _BY_SIGNS.sub(" ", query)
    is_shouted = rest.isupper() and len(rest.split()) > 1
    known = common_words(language).ranks
    coined = [
        word
        for word in ([] if is_shouted else _BY_CAPITALS.findall(rest))
        if word.lower() not in known
        and not (word.isupper() and is_ordinary(word.lower(), language))
    ]
    return list(dict.fromkeys(_BY_SIGNS.findall(query) + coined))


def find_identifier(index: StemIndex, texts_with: TextsWith, name: str) -> tuple[Ints, Ints]:
    """Return the passage and the span of each place where an identifier stands, in any case.

    The index knows no punctuation, so it only tells which texts are worth looking through.
    """
    passages, found = index.passages, [np.zeros((0, 3), np.intp)]
    candidates = np.unique(passages.document[_passages_with_its_words(index, name)]).tolist()
    ids = [passages.catalog.ids[document] for document in candidates]
    for document_id, text in sorted(texts_with(ids, name).items()):
        document = passages.catalog.number_of[document_id]
        first, end = passages.first[document : document + 2].tolist()
        spans = np.array(_spans(name, text), np.intp).reshape(-1, 2)
        own = passages.records["start"][first:end].searchsorted(spans[:, 0], side="right") - 1
        found.append(np.column_stack([first + own, spans]))
    table = np.concatenate(found)
    return table[:, 0], table[:, 1:]


def _passages_with_its_words(index: StemIndex, name: str) -> Ints:
    stems = {stem for word in spelt_words(name.lower()) for stem in index.table.asked_for(word)}
    if not stems or not stems <= index.table.number_of.keys():
        return np.zeros(0, np.intp)
    holders = [index.holding(index.table.number_of[stem])[0] for stem in stems]
    return np.flatnonzero(np.bincount(np.concatenate(holders)) == len(stems))


def _spans(name: str, text: str) -> list[Span]:
    """--no-cache is no part of --no-cache-dir, but os.path is one of os.path.join."""
    joiner = r"[\w-]" if name.startswith("-") else r"\w"
    pattern = rf"(?<!{joiner}){regex.escape(name)}(?!{joiner})"
    return [match.span() for match in regex.finditer(pattern, text, regex.IGNORECASE)]
