"""The terms that a collection offers by itself: its content words, and its recurring phrases.

The table is for choosing terms. A count that is shown comes from `TermTable.find`.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from themegraph.arrays import Bools, Floats, Ints, runs
from themegraph.collection.corpus import Corpus, Mentions
from themegraph.collection.dwelling import dwelling_on_terms
from themegraph.collection.indexing import MAX_PHRASE_WORDS
from themegraph.collection.word_runs import (
    NO_WORD,
    phrase_places,
    run_codes,
)
from themegraph.language.frequencies import common_words
from themegraph.language.languages import language_of
from themegraph.model.word_index import Joint, WordClass

EVERYDAY, RARE = 3.2, 4.5  # -log10 of a word's frequency in its language
LEAST_SPECIFICITY = 0.1
WHOLE_SHARE = 0.3  # a word that is alone less often than this is a piece of a phrase
LEAST_COMPOUND = 0.5  # any phrase says more than its words do: "easy to use"
_CLASS_WORTH = np.array([1, 1, 0.5, 0.3, 0])  # by WordClass


class Keyphrases(NamedTuple):
    """Indexed by each keyphrase of each document."""

    term: Ints
    document: Ints
    rank: Ints


class TermTable:
    """Arrays are indexed by term. Single words come first, in alphabetical order."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        vocabulary, marked = corpus.vocabulary, corpus.words
        word: Ints = vocabulary.word_of_spelling[corpus.spelling]  # by position

        # The phrases that the documents' indexes mark.
        document = np.repeat(np.arange(corpus.documents), np.diff(corpus.first_phrase))
        first, size = corpus.first_word[document] + marked.phrase_first, marked.phrase_words
        # Nobody who looks a phrase up finds it across punctuation, so such a one is no term.
        breaks = np.append(0, (marked.joint < Joint.SPACE).cumsum(dtype=np.int32))
        unbroken = breaks[first + size - 1] == breaks[first]
        document, first, size, rank = (
            column[unbroken] for column in (document, first, size, marked.phrase_rank)
        )
        is_key = rank > 0
        code = run_codes(word, first, size)

        classes = vocabulary.classes
        is_term = classes[:, : WordClass.OTHER].sum(axis=1) > classes[:, WordClass.STOP]
        is_term[word[first[is_key & (size == 1)]]] = True
        singles = np.flatnonzero(is_term)
        term_of_word = np.where(is_term, is_term.cumsum() - 1, NO_WORD).astype(np.int32)

        codes, example, which = np.unique(code, return_index=True, return_inverse=True)
        times_whole = np.bincount(which, ~is_key)
        kept = (size[example] > 1) & ((times_whole > 1) | (np.bincount(which, is_key) > 0))
        codes, example = codes[kept], example[kept]
        step = np.arange(MAX_PHRASE_WORDS)
        phrase_words = word.take(first[example, None] + step, mode="clip")

        self.words: Ints = np.full((len(singles) + len(codes), len(step)), NO_WORD, np.int32)
        """By term and place in it: a word of the vocabulary, or NO_WORD past its end."""
        self.words[: len(singles), 0] = singles
        self.words[len(singles) :] = np.where(step < size[example, None], phrase_words, NO_WORD)
        self.size: Ints = (self.words != NO_WORD).sum(axis=1)
        """How many words it has."""
        self.parts: Ints = np.append(term_of_word, NO_WORD)[self.words]
        """By term and place in it: that word's own term, or NO_WORD for a stop word."""

        phrase_term = len(singles) + kept.cumsum() - 1
        marked_term = np.where(size == 1, term_of_word[word[first]], phrase_term[which])
        self.keyphrases = Keyphrases(marked_term[is_key], document[is_key], rank[is_key])

        at_phrase, phrase = phrase_places(word, marked.joint, self.words[len(singles) :], codes)
        at_word = np.flatnonzero(is_term[word])
        place = np.concatenate([at_word, at_phrase])
        term = np.concatenate([term_of_word[word[at_word]], len(singles) + phrase])
        self.times: Ints = np.bincount(term, minlength=len(self))
        """How often it is mentioned."""
        self.by_sentence = sparse.csr_array(
            (np.ones(len(term), np.float32), (corpus.sentence[place], term.astype(np.int32))),
            (len(corpus.sentence_document), len(self)),
        )
        """By sentence and term: how often. A word within a phrase counts as well."""
        self.alone: Floats = self._share_alone(place, term, len(word))
        """The share of its mentions outside a longer term that recurs. "York" is seldom alone."""

    def __len__(self) -> int:
        return len(self.words)

    def find(self, term: int) -> Mentions:
        """Find every mention of a term, exactly as a user who looks it up would."""
        return self.corpus.find_words(self.words[term, : self.size[term]].tolist())

    def name(self, term: int) -> str:
        """Return the base spellings of a term's words, which find the same mentions."""
        words = self.words[term, : self.size[term]].tolist()
        return " ".join(map(self.corpus.vocabulary.name, words))

    def text(self, term: int) -> str:
        """Return a term as the documents mostly write it."""
        return self.corpus.usual_wording(self.find(term)) or self.name(term)

    def overlaps(self, terms: Ints, words: Sequence[int]) -> Bools:
        """Tell which of these terms have a content word among these words of the vocabulary."""
        shared = np.isin(self.words[terms], words) & (self.parts[terms] != NO_WORD)
        return np.asarray(shared.any(axis=1))

    def within(self, words: Sequence[int]) -> Ints:
        """Return the terms that have no content word but these words of the vocabulary."""
        terms = np.arange(len(self))
        for word, part in zip(self.words.T, self.parts.T, strict=True):
            terms = terms[(part[terms] == NO_WORD) | np.isin(word[terms], words)]
        return terms

    @cached_property
    def by_document(self) -> sparse.csr_array:
        """By document and term: how often."""
        rows = self.by_sentence
        first_sentence = self.corpus.sentence_first.searchsorted(self.corpus.first_word)
        merged = (rows.data.copy(), rows.indices.copy(), rows.indptr[first_sentence])
        counts = sparse.csr_array(merged, (self.corpus.documents, len(self))).tocsc()
        counts.sum_duplicates()
        return counts.tocsr()

    @cached_property
    def presence(self) -> sparse.csr_array:
        """By document and term: 1 if it mentions the term."""
        return self._by_document(np.ones_like(self.by_document.data))

    @cached_property
    def spread(self) -> Ints:
        """How many documents mention it."""
        return np.bincount(self.by_document.indices, minlength=len(self))

    @cached_property
    def weights(self) -> sparse.csr_array:
        """By document and term: 1 for one mention, and less and less for each further one."""
        return self._by_document(np.sqrt(self.by_document.data))

    @cached_property
    def repeats(self) -> Ints:
        """By sentence: how many sentences have just the same terms."""
        lots = np.random.default_rng(0).random(len(self))
        _, which, times = np.unique(
            self.by_sentence @ lots, return_inverse=True, return_counts=True
        )
        return times[which]

    @cached_property
    def classes(self) -> Floats:
        """By term and WordClass: the share of its uses. A phrase has its words' mean."""
        uses = self.corpus.vocabulary.classes[:, : WordClass.STOP]
        shares = uses / uses.sum(axis=1, keepdims=True).clip(1)
        total: Floats = np.zeros((len(self), WordClass.STOP), np.float32)
        for words in self.words.T:
            present = np.flatnonzero(words != NO_WORD)
            total[present] += shares[words[present]]
        return np.asarray(total / total.sum(axis=1, keepdims=True).clip(1e-9))

    @cached_property
    def is_noun(self) -> Bools:
        """Whether it is a phrase, or a word that is mostly a noun or a name."""
        nouns = self.classes[:, WordClass.NOUN] + self.classes[:, WordClass.NAME]
        return np.asarray((self.size > 1) | (nouns >= 0.5))

    @cached_property
    def rarity(self) -> Floats:
        """-log10 of its frequency in the language at large. A phrase has its rarest word's."""
        ranks, rarity = common_words(self.corpus.language)
        keys = self.corpus.vocabulary.keys
        of_key = rarity[[ranks.get(key, 0) for key in keys]]
        of_word = np.append(np.column_stack([of_key, np.maximum(of_key, RARE)]).ravel(), 0)
        return np.asarray(of_word[self.words].max(axis=1))

    @cached_property
    def specificity(self) -> Floats:
        """That of its rarest word."""
        return specificity(self.rarity)

    @cached_property
    def subjectness(self) -> Floats:
        """From 0 to 1: how surely it names a subject, and is no matter of style.

        A subject is a noun, a rare word or a compound, a whole term, and one that a long text
        stays with for a while. "Tonight" and "consideration" come and go.
        """
        nouns = self.classes[:, WordClass.NOUN] + self.classes[:, WordClass.NAME]
        kind = self.classes @ _CLASS_WORTH
        compound = (self.size > 1) * np.maximum(nouns**2, LEAST_COMPOUND)
        specific = self.specificity + compound * (1 - self.specificity)
        whole = (self.alone / WHOLE_SHARE).clip(max=1)
        dwelling = dwelling_on_terms(self.corpus, self.by_sentence, self.by_document)
        specific = np.maximum(specific, dwelling.beyond_chance)
        return np.asarray(kind * specific * whole * dwelling.persistence * ~self._is_bland)

    @property
    def _is_bland(self) -> Bools:
        """Days, months and measures, and what starts with a number: "11th"."""
        bland = {word.casefold() for word in language_of(self.corpus.language).bland}
        of_key = [key in bland or key[0].isdigit() for key in self.corpus.vocabulary.keys]
        of_word = np.append(np.repeat(np.array(of_key, bool), 2), True)
        return np.asarray((of_word[self.words] | (self.parts == NO_WORD)).all(axis=1))

    def _by_document(self, values: Floats) -> sparse.csr_array:
        counts = self.by_document
        return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)

    def _share_alone(self, place: Ints, term: Ints, positions: int) -> Floats:
        size, recurs = self.size[term].astype(np.int8), (self.times > 1)[term]
        longest = np.ones(positions, np.int8)  # by position: the longest term that covers it
        for words in range(2, MAX_PHRASE_WORDS + 1):
            first = place[(size == words) & recurs]
            longest[runs(first, np.full(len(first), words))] = words
        inside = np.minimum(longest[place], longest[place + size - 1]) > size
        share: Floats = np.bincount(term[inside], minlength=len(self)) / self.times.clip(1)
        return 1 - share


def specificity(rarity: Floats) -> Floats:
    """Return 0.1 for a word as everyday as "year", rising to 1 for a rare one."""
    return ((rarity - EVERYDAY) / (RARE - EVERYDAY)).clip(LEAST_SPECIFICITY, 1)
