"""A Corpus: the words of many documents in memory, where every mention of a term is found.

Every count that the product gives of a term comes from `Corpus.find`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from themegraph.arrays import Bools, Ints, changes
from themegraph.collection.vocabulary import EntryRegister, Vocabulary
from themegraph.language.mentions import TermWord, spelt_words, tagged_words
from themegraph.language.parsing import parse_phrase
from themegraph.model.document import Span
from themegraph.model.word_index import Case, Joint, WordIndex

_MIXER = np.int64(0x1E3779B97F4A7C15)


_WORD = np.dtype([("entry", "i4"), ("start", "i4"), ("length", "i2"), ("joint", "i1")])
_PHRASE = np.dtype([("phrase_first", "i4"), ("phrase_words", "i1"), ("phrase_rank", "i2")])


class DocumentWords(NamedTuple):
    """What a Corpus needs of one WordIndex, as records. Arrays would take far more room."""

    words: bytes = b""
    phrases: bytes = b""

    @classmethod
    def of(cls, index: WordIndex, register: EntryRegister) -> Self:
        """Take an index's arrays, with its entries numbered by a register."""
        words, phrases = (
            np.empty(len(index.entry), _WORD),
            np.empty(len(index.phrase_first), _PHRASE),
        )
        for records in (words, phrases):
            for name in records.dtype.names or ():
                records[name] = getattr(index, name)
        words["entry"] = register.numbers(index)[index.entry]
        return cls(words.tobytes(), phrases.tobytes())


NO_WORDS = DocumentWords()


class CorpusWords(NamedTuple):
    """The arrays of many documents' WordIndexes, end to end."""

    entry: Ints
    start: Ints
    length: Ints
    joint: Ints
    phrase_first: Ints
    phrase_words: Ints
    phrase_rank: Ints

    @classmethod
    def of(cls, documents: Sequence[DocumentWords]) -> Self:
        """Join these documents' records, and part them into columns."""
        words = np.frombuffer(b"".join(own.words for own in documents), _WORD)
        phrases = np.frombuffer(b"".join(own.phrases for own in documents), _PHRASE)
        return cls(
            *(own[name].copy() for own in (words, phrases) for name in own.dtype.names or ())
        )


@dataclass(frozen=True)
class Mentions:
    """Where a term stands. The arrays are indexed by mention, in the order of the corpus."""

    first: Ints
    """The position of its first word."""
    end: Ints
    sentence: Ints
    document: Ints

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, which: Ints | Bools | slice) -> "Mentions":
        return Mentions(
            self.first[which], self.end[which], self.sentence[which], self.document[which]
        )

    def among(self, documents: Bools) -> "Mentions":
        """Keep the mentions in these documents."""
        return self[documents[self.document]]

    def of(self, document: int) -> "Mentions":
        """Keep the mentions in one document."""
        return self[slice(*self.document.searchsorted([document, document + 1]))]

    @property
    def documents(self) -> Ints:
        """The documents that mention the term, each once."""
        return self.document[changes(self.document)]

    @property
    def sentences(self) -> Ints:
        """The sentences that mention the term, each once."""
        return self.sentence[changes(self.sentence)]


class Corpus:
    """Documents, sentences and word positions are each numbered through the whole corpus."""

    def __init__(
        self, documents: Sequence[DocumentWords], register: EntryRegister, languages: Sequence[str]
    ) -> None:
        self.languages = list(languages)
        """The commonest first."""
        self._register = register
        self.words = CorpusWords.of(documents)
        """By position, or by phrase. A `phrase_first` counts from the start of its document."""
        self.first_word: Ints = (
            np.cumsum([0, *(len(own.words) for own in documents)]) // _WORD.itemsize
        )
        """By document, and one more."""
        phrase_bytes = np.cumsum([0, *(len(own.phrases) for own in documents)])
        self.first_phrase: Ints = phrase_bytes // _PHRASE.itemsize
        self.vocabulary = Vocabulary(register, self.words.entry, self.language)
        self.spelling: Ints = self.vocabulary.spelling_of_entry[self.words.entry]
        """By position."""

        ends = np.flatnonzero(self.words.joint == Joint.SENTENCE_END) + 1
        self.sentence_first: Ints = np.append(0, ends)
        """By sentence, and one more: the position of its first word."""
        sizes = np.diff(self.sentence_first)
        self.sentence: Ints = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        """By position."""
        self.sentence_document: Ints = self.first_word.searchsorted(ends - 1, side="right") - 1

    @classmethod
    def of(cls, indexes: Sequence[WordIndex], languages: Sequence[str]) -> Self:
        """Make the corpus of these documents, which keep their order."""
        register = EntryRegister()
        return cls([DocumentWords.of(index, register) for index in indexes], register, languages)

    @property
    def language(self) -> str:
        """The commonest language."""
        return self.languages[0] if self.languages else "en"

    @property
    def documents(self) -> int:
        """How many there are."""
        return len(self.first_word) - 1

    @property
    def sentence_start(self) -> Ints:
        """By sentence: the offset of its first word in its document's text."""
        return self.words.start[self.sentence_first[:-1]]

    def find(self, term: str) -> Mentions:
        """Find every mention of a term, as a user types it."""
        found = [self._find(words) for words in (spelt_words(term), *self._parsed(term))]
        first, kept = np.unique(np.concatenate([m.first for m in found]), return_index=True)
        return self._mentions(first, np.concatenate([m.end for m in found])[kept])

    def find_graph_term(self, name: str) -> Mentions:
        """Find every mention of one of the graph's Terms."""
        words = spelt_words(name)
        if not all(map(self.vocabulary.knows, words)):  # parsing every Term would take minutes
            words = next(self._parsed(name), words)
        return self._find(list(map(self.vocabulary.of_graph_name, words)))

    def find_words(self, words: Sequence[int]) -> Mentions:
        """Find where these words of the vocabulary stand side by side."""
        return self._matches([self.vocabulary.forms([word]) for word in words], [True] * len(words))

    def words_of(self, mentions: Mentions) -> list[int]:
        """Return the words of the vocabulary that most of a term's mentions consist of."""
        size = mentions.end - mentions.first
        first = mentions.first[size == size[0]]
        rows = self.vocabulary.word_of_spelling[self.spelling[first[:, None] + np.arange(size[0])]]
        return [int(np.bincount(column).argmax()) for column in rows.T]

    def spans(self, mentions: Mentions) -> list[Span]:
        """Return the offsets of each mention in its document's text."""
        start, last = self.words.start, mentions.end - 1
        ends = start[last] + self.words.length[last]
        return list(zip(start[mentions.first].tolist(), ends.tolist(), strict=True))

    def wordings(self, mentions: Mentions) -> Counter[str]:
        """Count the ways in which these mentions are written, line breaks aside."""
        size = mentions.end - mentions.first
        step = np.arange(size.max(initial=0))
        position = np.minimum(mentions.first[:, None] + step, mentions.end[:, None] - 1)
        joint = np.where(step < size[:, None] - 1, self.words.joint[position], Joint.NOTHING)
        written = (self.words.entry[position].astype(np.int64) << 4) + joint
        code = written @ (_MIXER**step)  # a hash of each row, since sorting rows is slow
        _, example, times = np.unique(code, return_index=True, return_counts=True)

        forms, wordings = self._register.forms, Counter[str]()
        for row, words, own in zip(written[example].tolist(), size[example], times, strict=True):
            parts = (forms[item >> 4] + _WRITTEN[item & 15] for item in row[:words])
            wordings["".join(parts)] += int(own)
        return wordings

    def usual_wording(self, mentions: Mentions) -> str:
        """Return how a term is mostly written, where its place does not explain its capitals."""
        opens = self.sentence_first[mentions.sentence] == mentions.first
        shouted = self._register.table.rows[self.words.entry[mentions.first], 3] == Case.SHOUTED
        excuses = opens + 2 * shouted
        votes = self.wordings(mentions[excuses == excuses.min(initial=3)])
        return min(votes, key=lambda wording: (-votes[wording], wording.swapcase()), default="")

    def _parsed(self, term: str) -> Iterator[list[TermWord]]:
        """A term's words as each language's tagger splits them: "cannot" is two."""
        return (tagged_words(parse_phrase(term, language)) for language in self.languages)

    def _find(self, words: Sequence[TermWord]) -> Mentions:
        vocabulary = self.vocabulary
        forms = [vocabulary.forms(vocabulary.meanings(word)) for word in words]
        return self._matches(forms, [word.joined for word in words])

    def _matches(self, forms: Sequence[Ints], joined: Sequence[bool]) -> Mentions:
        """Start from the places of the rarest word, and check each of the others beside it."""
        if not forms:
            return self._mentions(np.zeros(0, np.intp), np.zeros(0, np.intp))
        rarest = int(np.argmin([self.vocabulary.times[own].sum() for own in forms]))
        places, edges = self._places.indices, self._places.indptr
        slices = [places[edges[form] : edges[form + 1]] for form in forms[rarest]]
        first = np.sort(np.concatenate([places[:0], *slices])) - rarest
        first = first[(first >= 0) & (first + len(forms) <= len(self.spelling))]
        for step, own in enumerate(forms):
            if step != rarest:
                first = first[np.isin(self.spelling[first + step], own)]
            if step < len(forms) - 1:
                least = Joint.SPACE if joined[step] else Joint.PUNCTUATION
                first = first[self.words.joint[first + step] >= least]
        return self._mentions(first, first + len(forms))

    def _mentions(self, first: Ints, end: Ints) -> Mentions:
        sentence = self.sentence[first]
        return Mentions(first, end, sentence, self.sentence_document[sentence])

    @cached_property
    def _places(self) -> sparse.csc_array:
        """By position and spelling. Turning rows into columns sorts them in linear time."""
        positions = len(self.spelling)
        rows = (np.ones(positions, bool), self.spelling, np.arange(positions + 1, dtype=np.int32))
        return sparse.csr_array(rows, (positions, len(self.vocabulary))).tocsc()


_WRITTEN = [joint.written for joint in Joint]
