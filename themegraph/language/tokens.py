"""Tokens: parsed text as arrays. Every later stage works on these.

They hold one document, or a batch of documents in one language, laid end to end. The texts of a
batch share no form and no term, so whatever is counted by term or by sentence is one text's own.
What concerns a text as a whole goes through `text_tokens`, `text_sentences` and `text_words`.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, Self

import numpy as np

from themegraph.arrays import Bools, Ints, Partition, by_first_appearance
from themegraph.language.languages import LanguageRules, language_of
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.pipelines import PLAIN, with_warning_of
from themegraph.language.terms import term_in_phrase
from themegraph.model.document import Block, Document, MarkKind, Structure

_KEEP_THEIR_FORM = frozenset([Pos.VERB, Pos.PARTICIPLE, Pos.GERUND, Pos.AUX, Pos.PART])


class Origin(NamedTuple):
    """What a text's tokens were made from. Its offsets are in its own text."""

    document: Document
    structure: Structure
    blocks: list[Block]
    """The blocks that were parsed."""


@dataclass(frozen=True)
class Tokens:
    """The tokens of paragraphs and headings, without white space."""

    language: str
    pipeline: str
    """The spaCy pipeline's name and version."""
    forms: list[str]
    """The distinct words as they are spelt, mended."""
    terms: list[str]
    """The distinct keys. The first `words` belong to useful words, in order of first appearance."""
    words: int

    # Indexed by text.
    origins: list[Origin]
    text_tokens: Partition
    spoken: Bools
    """Whether it is talk, such as a meeting or an interview."""

    # Indexed by token.
    form: Ints
    term: Ints
    pos: Ints
    traits: Ints
    spaced: Bools
    """Whether white space follows."""
    start: Ints
    """Offsets in `text`."""
    end: Ints
    sentence: Ints

    # Indexed by sentence.
    first_token: Ints
    """One item longer than the sentences: sentence i ends where i + 1 starts."""
    block: Ints

    def __len__(self) -> int:
        return len(self.term)

    @property
    def document(self) -> Document:
        """The document, where there is only one."""
        (only,) = self.origins
        return only.document

    @property
    def structure(self) -> Structure:
        """The document's structure, where there is only one."""
        (only,) = self.origins
        return only.structure

    @cached_property
    def text(self) -> str:
        """The documents' own texts, end to end."""
        return "".join([origin.document.text for origin in self.origins])

    @cached_property
    def text_start(self) -> list[int]:
        """By text: where it starts in `text`."""
        return [0, *accumulate(len(origin.document.text) for origin in self.origins[:-1])]

    @cached_property
    def text_sentences(self) -> Partition:
        """Each text's sentences."""
        return Partition(self.first_token.searchsorted(self.text_tokens.edges))

    @cached_property
    def text_words(self) -> Partition:
        """Each text's words."""
        token = np.empty(len(self.terms), np.intp)  # by term: any that has it
        token[self.term] = np.arange(len(self))
        return self.text_tokens.among(token[: self.words])

    @cached_property
    def blocks(self) -> list[Block]:
        """The blocks that were parsed."""
        return [block for origin in self.origins for block in origin.blocks]

    def has(self, trait: Trait) -> Bools:
        """Which tokens have any of these traits."""
        return (self.traits & int(trait)).astype(bool)

    def marked(self, *kinds: MarkKind) -> Bools:
        """Return which tokens start within one of the structure's marks of these kinds."""
        marked = np.zeros(len(self), dtype=bool)
        spans = [
            (shift + mark.start, shift + mark.end)
            for origin, shift in zip(self.origins, self.text_start, strict=True)
            for mark in origin.structure.marks or ()
            if mark.kind in kinds
        ]
        if spans:
            for first, end in self.start.searchsorted(spans).tolist():
                marked[first:end] = True
        return marked

    def in_marked_sentence(self, *kinds: MarkKind) -> Bools:
        """Return which sentences hold a token that is marked as one of these kinds."""
        holds = np.zeros(self.sentences, dtype=bool)
        holds[self.sentence[self.marked(*kinds)]] = True
        return holds

    @cached_property
    def rules(self) -> LanguageRules:
        """The record of the text's language."""
        return language_of(self.language)

    @property
    def guessed(self) -> bool:
        """Whether the parts of speech are guesses, for want of a model."""
        return self.pipeline.endswith(PLAIN)

    @property
    def warnings(self) -> list[str]:
        """The document's warnings, and one more if its language has no model."""
        return with_warning_of(self.pipeline, self.document.warnings)

    @property
    def sentences(self) -> int:
        """How many sentences there are."""
        return len(self.block)

    @cached_property
    def useful(self) -> Bools:
        """Nouns, proper nouns, verbs, adjectives and adverbs, less stop words."""
        return self.has(Trait.USEFUL)

    @cached_property
    def in_heading(self) -> Bools:
        """By sentence."""
        return np.array([block.kind == "heading" for block in self.blocks], dtype=bool)[self.block]

    @cached_property
    def in_talk(self) -> Bools:
        """By sentence."""
        return self.text_sentences.spread(self.spoken)

    @cached_property
    def sentence_start(self) -> Ints:
        """Where each sentence starts in `text`."""
        return self.start[self.first_token[:-1]]

    @cached_property
    def sentence_end(self) -> Ints:
        """Where each sentence ends in `text`."""
        return self.end[self.first_token[1:] - 1]

    @cached_property
    def sentence_words(self) -> Ints:
        """Each sentence's length as budgets count it: `len(slice.split())`, or Chinese words."""
        if self.rules.unspaced:
            return np.bincount(self.sentence[self.pos != Pos.PUNCT], minlength=self.sentences)
        text = self.text
        spans = zip(self.sentence_start.tolist(), self.sentence_end.tolist(), strict=True)
        return np.array([len(text[start:end].split()) for start, end in spans], dtype=np.intp)

    def opening(self, sentence: int) -> int:
        """Where a lone text's segment starts if it opens with this sentence: before any speaker."""
        block = self.block[sentence]
        opens_block = sentence == 0 or self.block[sentence - 1] != block
        return self.blocks[block].start if opens_block else int(self.sentence_start[sentence])

    def with_words_first(self) -> Self:
        """Return the tokens with their terms numbered afresh, and `words` counted."""
        useful = self.term[self.useful]
        order, number = by_first_appearance(np.concatenate([useful, self.term]))
        return replace(
            self,
            terms=list(map(self.terms.__getitem__, order.tolist())),
            term=number[len(useful) :].astype(np.int32),
            words=int(number[: len(useful)].max(initial=-1)) + 1,
        )

    def spelling(self, first: int, end: int) -> str:
        """The mended text of the tokens from `first` up to `end`."""
        return self._joined([self.forms[form] for form in self.form[first:end].tolist()], first)

    def key(self, first: int, end: int) -> str:
        """The key of a word or a phrase, which is also the name of its Term."""
        if end - first == 1:
            return self.terms[int(self.term[first])]
        columns = (self.form, self.term, self.pos)
        tokens = zip(*(column[first:end].tolist() for column in columns), strict=True)
        parts = [
            term_in_phrase(self.forms[form], self.terms[term], pos in _KEEP_THEIR_FORM)
            for form, term, pos in tokens
        ]
        return self._joined(parts, first)

    def _joined(self, parts: list[str], first: int) -> str:
        spaces = self.spaced[first : first + len(parts) - 1].tolist()
        if all(spaces):
            return " ".join(parts)
        return "".join(part + " " * space for part, space in zip(parts, [*spaces, 0], strict=True))
