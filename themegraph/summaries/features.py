"""What the two models see of each sentence and of each word. Training uses this same code."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from themegraph.arrays import Bools, Floats, Ints, changes
from themegraph.language.lexicon import Pos
from themegraph.language.tokens import Tokens
from themegraph.summaries.coverage import distinct_mentions
from themegraph.summaries.cues import CueClass, SentenceCues

SummaryFeatures = dict[str, Floats | Ints | Bools]

SHORT = 12  # words; a shorter sentence is not made dense by its shortness
_SMOOTHING = 0.3  # added to a ratio of densities, so that the logarithm of none is finite


@dataclass(frozen=True)
class WordUsage:
    """Where the useful words occur."""

    # Indexed by mention: each word of each sentence, once.
    sentence: Ints
    word: Ints

    # Indexed by word.
    isf: Ints
    first: Ints
    """The first sentence that has it, counted from the start of its text."""
    spread: Floats
    """The share of the text between its first and its last use."""
    in_heading: Bools
    nominal: Bools
    """Whether it is ever a noun or a name."""
    themerank: Floats
    """Its logarithm."""

    @classmethod
    def of(cls, tokens: Tokens, themerank: Floats) -> Self:
        """Find where the useful words occur."""
        useful = tokens.useful.nonzero()[0]
        term, words = tokens.term[useful], tokens.words
        sentence, word = distinct_mentions(tokens.sentence[useful], term, words)
        first, last = np.full(words, tokens.sentences), np.zeros(words, np.intp)
        np.minimum.at(first, word, sentence)
        np.maximum.at(last, word, sentence)
        return cls(
            sentence=sentence,
            word=word,
            isf=np.bincount(word, minlength=words),
            first=tokens.text_sentences.place[first],
            spread=(last - first) / tokens.text_words.spread(tokens.text_sentences.size),
            in_heading=np.bincount(word, tokens.in_heading[sentence], words) > 0,
            nominal=np.bincount(term, tokens.pos[useful] <= int(Pos.PROPN), words) > 0,
            themerank=np.log1p(themerank),
        )


def sentence_features(tokens: Tokens, cues: SentenceCues, usage: WordUsage) -> SummaryFeatures:
    """Describe each sentence by its place, its wording and the centrality of its words."""
    return _place(tokens, cues) | _wording(tokens, cues) | _centrality(tokens, cues, usage)


def word_features(tokens: Tokens, usage: WordUsage, score: Floats) -> SummaryFeatures:
    """Describe each useful word, given each sentence's score."""
    total = tokens.text_words.spread(tokens.text_sentences.sum(score))
    mass = np.bincount(usage.word, score[usage.sentence], len(total)) / np.where(total, total, 1)
    return {
        "bias": np.ones(len(mass)),
        "in good sentences": np.log(mass + 1e-4),
        "first use": np.log1p(usage.first),
        "spread": usage.spread,
        "in a heading": usage.in_heading,
        "themerank": usage.themerank,
        "noun or name": usage.nominal,
    }


def _place(tokens: Tokens, cues: SentenceCues) -> SummaryFeatures:
    texts, heading = tokens.text_sentences, cues.heading
    # These are indexed by sentence.
    section = (tokens.in_heading | (texts.place == 0)).cumsum()
    since_heading = np.arange(tokens.sentences) - cues.last_heading - 1
    return {
        "from the end": np.log1p(texts.spread(texts.size - 1) - texts.place),
        "into its section": np.log1p(np.minimum(np.maximum(since_heading, 0), texts.place)),
        "length of its section": np.log(np.bincount(section)[section]),
        "in the first section": section == texts.spread(section[texts.first(~tokens.in_heading)]),
        "in the introduction": heading[CueClass.INTRODUCTION],
        "in the conclusion": heading[CueClass.CONCLUSION],
        "in related work": heading[CueClass.RELATED_WORK],
    }


def _wording(tokens: Tokens, cues: SentenceCues) -> SummaryFeatures:
    has, share = cues.anywhere, cues.parts / cues.size
    length = np.log1p(tokens.sentence_words)
    return {
        "length": length,
        "shortness": np.maximum(np.log1p(SHORT) - length, 0),
        "we propose": has[CueClass.WE] & has[CueClass.PROPOSE],
        "we show": has[CueClass.WE] & has[CueClass.RESULT],
        "this paper": cues.opening[CueClass.THIS] & cues.opening[CueClass.WORK],
        "cross-reference": has[CueClass.CROSS_REFERENCE],
        "example": has[CueClass.EXAMPLE],
        "formula": has[CueClass.FORMULA],
        "enactment": has[CueClass.ENACT],
        "colon": has[CueClass.COLON],
        "gives a name": has[CueClass.NAME] & has[CueClass.QUOTE],
        "hedge or denial": has[CueClass.HEDGE],
        "editing instruction": has[CueClass.EDIT] & has[CueClass.QUOTE],
        "and": has[CueClass.AND],
        "determiners": share[Pos.DET],
        "prepositions": share[Pos.ADP],
        "participles": share[Pos.PARTICIPLE],
        "punctuation": share[Pos.PUNCT],
    }


def _centrality(tokens: Tokens, cues: SentenceCues, usage: WordUsage) -> SummaryFeatures:
    """How rich a sentence is in each kind of word, against the document's other sentences."""
    sentence, word, size = usage.sentence, usage.word, tokens.sentences
    concluding = cues.heading[CueClass.CONCLUSION][sentence]
    worth = {
        "widespread words": usage.spread[word],
        "early words": ((1 + usage.first) ** -0.5)[word],
        "words of headings": usage.in_heading[word],
        "words of the conclusion": np.log1p(np.bincount(word, concluding)[word] - concluding),
        "themerank": usage.themerank[word],
    }
    totals: SummaryFeatures = {
        name: np.bincount(sentence, values, size) for name, values in worth.items()
    }
    totals["recurring pairs"] = _recurring_pairs(tokens)
    density = np.array(list(totals.values())) / np.maximum(tokens.sentence_words, SHORT)
    texts = tokens.text_sentences
    usual = texts.spread(np.array(list(map(texts.sum, density))) / texts.size)
    return dict(zip(totals, np.log(density / (usual + 1e-9) + _SMOOTHING), strict=True))


def _recurring_pairs(tokens: Tokens) -> Floats | Ints:
    """By sentence: the sum of the log counts of its pairs of neighbouring words."""
    worded, following = tokens.pos != int(Pos.PUNCT), tokens.text_tokens.next
    left = ((tokens.useful | following(tokens.useful)) & worded & following(worded)).nonzero()[0]
    pairs = tokens.term[left].astype(np.int64) * len(tokens.terms) + tokens.term[left + 1]
    order = pairs.argsort()
    kind = changes(pairs[order]).cumsum() - 1
    counts = np.empty(len(pairs))
    counts[order] = np.bincount(kind)[kind]
    return np.bincount(tokens.sentence[left], np.log(counts), tokens.sentences)
