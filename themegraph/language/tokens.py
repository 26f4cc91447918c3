"""Tokens: a parsed document as arrays. Every later stage works on these."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from themegraph.arrays import Bools, Ints
from themegraph.language.languages import LanguageRules, language_of
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.pipelines import PLAIN, with_warning_of
from themegraph.language.terms import term_in_phrase
from themegraph.model.document import Block, Document, MarkKind, Structure

_KEEP_THEIR_FORM = frozenset([Pos.VERB, Pos.PARTICIPLE, Pos.GERUND, Pos.AUX, Pos.PART])


@dataclass(frozen=True)
class Tokens:
    """The tokens of a document's paragraphs and headings, without white space."""

    document: Document
    structure: Structure
    language: str
    pipeline: str
    """The spaCy pipeline's name and version."""
    forms: list[str]
    """The distinct words as they are spelt, mended."""
    terms: list[str]
    """The distinct keys. The first `words` belong to useful words, in order of first appearance."""
    words: int
    blocks: list[Block]
    """The blocks that were parsed."""

    # Indexed by token.
    form: Ints
    term: Ints
    pos: Ints
    traits: Ints
    spaced: Bools
    """Whether white space follows."""
    start: Ints
    """Offsets in the document's own text."""
    end: Ints
    sentence: Ints

    # Indexed by sentence.
    first_token: Ints
    """One item longer than the sentences: sentence i ends where i + 1 starts."""
    block: Ints

    spoken: bool = False
    """Whether the text is talk, such as a meeting or an interview."""

    def __len__(self) -> int:
        return len(self.term)

    def has(self, trait: Trait) -> Bools:
        """Which tokens have any of these traits."""
        return (self.traits & int(trait)).astype(bool)

    def marked(self, *kinds: MarkKind) -> Bools:
        """Return which tokens start within one of the structure's marks of these kinds."""
        marked = np.zeros(len(self), dtype=bool)
        marks = self.structure.marks or ()
        if spans := [(mark.start, mark.end) for mark in marks if mark.kind in kinds]:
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
    def sentence_start(self) -> Ints:
        """Where each sentence starts in the document's own text."""
        return self.start[self.first_token[:-1]]

    @cached_property
    def sentence_end(self) -> Ints:
        """Where each sentence ends in the document's own text."""
        return self.end[self.first_token[1:] - 1]

    @cached_property
    def sentence_words(self) -> Ints:
        """Each sentence's length as budgets count it: `len(slice.split())`, or Chinese words."""
        if self.rules.unspaced:
            return np.bincount(self.sentence[self.pos != Pos.PUNCT], minlength=self.sentences)
        text = self.document.text
        spans = zip(self.sentence_start.tolist(), self.sentence_end.tolist(), strict=True)
        return np.array([len(text[start:end].split()) for start, end in spans], dtype=np.intp)

    def opening(self, sentence: int) -> int:
        """Where a segment that opens with this sentence starts: before any speaker's label."""
        block = self.block[sentence]
        opens_block = sentence == 0 or self.block[sentence - 1] != block
        return self.blocks[block].start if opens_block else int(self.sentence_start[sentence])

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
