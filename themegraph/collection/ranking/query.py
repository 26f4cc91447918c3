"""A Query: what a user typed, read against one collection."""

import re
from dataclasses import dataclass

import numpy as np

from themegraph.arrays import Ints
from themegraph.collection.ranking.identifiers import find_identifier, identifiers_in
from themegraph.collection.ranking.spelling import is_a_word
from themegraph.collection.ranking.stem_index import StemIndex
from themegraph.collection.selection import Contents
from themegraph.language.mentions import TermWord, spelt_words, tagged_words, words_in
from themegraph.language.parsing import parse_phrase
from themegraph.language.stems import bare_words
from themegraph.language.tokens import Tokens
from themegraph.model.word_index import WordClass

MOST_IDENTIFIERS = 8  # each costs a look at texts, and a pasted stack trace has many
ABSENT = -1
_QUOTED = re.compile('["“”„]([^"“”„]*)["“”]')


@dataclass(frozen=True)
class ExactTerm:
    """A quoted phrase or an identifier. The arrays are indexed by its mentions, in order."""

    passage: Ints
    spans: Ints
    """Each one's start and end in its document's text."""


@dataclass(frozen=True)
class Query:
    """What to rank passages by."""

    text: str
    """What the encoder reads. It is empty if no word of it means anything."""
    stems: list[int]
    """Those of its unquoted words but stop words, in order. ABSENT is one that no passage has."""
    phrases: list[ExactTerm]
    """Every hit has them all."""
    identifiers: list[ExactTerm]
    other_words: int
    """How many unquoted words it has but identifiers and stop words."""


def phrases_and_rest(query: str) -> tuple[list[str], str]:
    """Split a query into its quoted terms and its other words. An unpaired quote is text."""
    phrases = [phrase for phrase in _QUOTED.findall(query) if spelt_words(phrase)]
    return list(dict.fromkeys(phrases)), _QUOTED.sub(" ", query)


def read_query(contents: Contents, index: StemIndex, text: str) -> Query:
    """Look a query's words, phrases and identifiers up in a collection."""
    corpus = index.corpus
    phrases, rest = phrases_and_rest(text)
    names = identifiers_in(rest, corpus.language)[:MOST_IDENTIFIERS]
    others = rest
    for name in sorted(names, key=len, reverse=True):
        others = others.replace(name, " ")
    other_words = words = _words(index, others)
    if names and other_words:  # then the parts of an identifier count too, as any words do
        words = _words(index, rest)
    elif not (words or names or phrases):
        words = _words(index, rest, with_stop_words=True)
    stems = _stems(index, words)
    has_meaning = (
        phrases
        or set(stems) - {ABSENT}
        or any(is_a_word(word.key, corpus.language) for word in words)
    )
    return Query(
        text=re.sub('["“”„]', "", text) if has_meaning or names else "",
        stems=stems,
        phrases=[_phrase(index, phrase) for phrase in phrases],
        identifiers=[ExactTerm(*find_identifier(index, contents.texts_with, n)) for n in names],
        other_words=len(other_words),
    )


def _words(index: StemIndex, text: str, with_stop_words: bool = False) -> list[TermWord]:
    """A text's words, read in whichever of the collection's languages leaves fewest unknown."""
    bare = bare_words(text)
    readings = []
    for language in index.corpus.languages if bare else ():
        tokens = parse_phrase(bare, language)
        readings.append(tagged_words(tokens) if with_stop_words else _content_words(index, tokens))
        if ABSENT not in _stems(index, readings[-1]):
            break
    return min(readings, key=lambda words: _stems(index, words).count(ABSENT), default=[])


def _content_words(index: StemIndex, tokens: Tokens) -> list[TermWord]:
    """Out of context a tagger takes "well" for a stop word. The collection may know better."""
    (words,), is_content = words_in(tokens), index.table.is_content
    return [
        word
        for word, use in zip(tagged_words(tokens), words.use.tolist(), strict=True)
        if words.uses[use].word_class != WordClass.STOP
        or any(stem != ABSENT and is_content[stem] for stem in _stems(index, [word]))
    ]


def _stems(index: StemIndex, words: list[TermWord]) -> list[int]:
    table = index.table
    return [table.number_of.get(stem, ABSENT) for word in words for stem in table.asked_for(word)]


def _phrase(index: StemIndex, phrase: str) -> ExactTerm:
    mentions = index.corpus.find(phrase)
    words, last = index.corpus.words, mentions.end - 1
    spans = np.column_stack([words.start[mentions.first], words.start[last] + words.length[last]])
    return ExactTerm(index.passage_at(mentions.first), spans)
