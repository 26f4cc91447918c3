"""From a parsed document to its WordIndex."""

from collections.abc import Sequence

import numpy as np

from themegraph.arrays import Ints
from themegraph.keyphrases.candidates import noun_phrases
from themegraph.language.batching import batch_kind, joined
from themegraph.language.mentions import TextWords, words_in
from themegraph.language.parsing import parse
from themegraph.language.tokens import Tokens
from themegraph.model.analysis import Keyphrase
from themegraph.model.document import Block, Span, Structure
from themegraph.model.options import Options
from themegraph.model.word_index import WordIndex
from themegraph.runtime.batches import in_batches

MAX_PHRASE_WORDS = 8


def index_words(
    tokens: Tokens, options: Options, keyphrases: Sequence[Keyphrase] = ()
) -> WordIndex:
    """Index every word of a document. The turns of excluded speakers are left out."""
    return index_all([tokens], [options], [keyphrases])[0]


def index_all(
    texts: Sequence[Tokens], options: Sequence[Options], keyphrases: Sequence[Sequence[Keyphrase]]
) -> list[WordIndex]:
    """Return what `index_words` gives for each document, in far less time if they are short."""
    found = in_batches(_words_and_nouns, texts, batch_kind, lambda tokens: len(tokens.text))
    return [
        _index(_with_asides(words, tokens, own_options), nouns, own_keyphrases, tokens.text)
        for (words, nouns), tokens, own_options, own_keyphrases in zip(
            found, texts, options, keyphrases, strict=True
        )
    ]


def _words_and_nouns(texts: list[Tokens]) -> list[tuple[TextWords, Ints]]:
    """Each text's words, and the start and the end of each of its noun phrases."""
    batch = joined(texts)
    first, end = np.array(noun_phrases(batch), np.intp).reshape(-1, 2).T
    by_text = batch.text_tokens.among(first)
    spans = np.array([batch.start[first], batch.end[end - 1]])
    spans -= by_text.spread(np.array(batch.text_start))
    return list(zip(words_in(batch), by_text.split(spans.T), strict=True))


def _index(
    words: TextWords, noun_spans: Ints, keyphrases: Sequence[Keyphrase], text: str
) -> WordIndex:
    spans = [_usual_mention(keyphrase, text) for keyphrase in keyphrases]
    phrase_spans = np.concatenate([np.array(spans, np.intp).reshape(-1, 2), noun_spans])
    first, end = words.start.searchsorted(phrase_spans).T
    rank = np.arange(1, len(phrase_spans) + 1)
    rank[len(spans) :] = 0
    size = end - first
    kept = (size > (rank == 0)) & (size <= MAX_PHRASE_WORDS)  # a noun phrase needs two words

    forms, lemmas, word_class, case = list(zip(*words.uses, strict=True)) or [()] * 4
    return WordIndex(
        forms=list(forms),
        lemmas=list(lemmas),
        word_class=np.array(word_class, np.int8),
        case=np.array(case, np.int8),
        entry=words.use,
        start=words.start,
        length=np.minimum(words.end - words.start, 2**15 - 1),
        joint=words.joint,
        phrase_first=first[kept],
        phrase_words=size[kept],
        phrase_rank=rank[kept],
    )


def _with_asides(words: TextWords, tokens: Tokens, options: Options) -> TextWords:
    """The analysis passes over captions, tables and code, but what they mention counts."""
    blocks = [
        Block(start=block.start, end=block.end, speaker=block.speaker)
        for block in tokens.structure.blocks
        if block.kind == "aside"
    ]
    if not blocks:
        return words
    structure = Structure(blocks=blocks, muted=tokens.structure.muted)
    asides = parse(
        tokens.document.model_copy(update={"structure": structure}),
        Options(
            language=options.language or tokens.language,
            exclude_speakers=options.exclude_speakers,
        ),
    )
    return _merged(words, *words_in(asides, as_subjects=False))


def _merged(one: TextWords, other: TextWords) -> TextWords:
    """The words of two sets of blocks, in reading order."""
    order = np.concatenate([one.start, other.start]).argsort(kind="stable")

    def together(first: Ints, second: Ints) -> Ints:
        return np.concatenate([first, second])[order]

    return TextWords(
        one.uses + other.uses,
        together(one.use, other.use + len(one.uses)),
        together(one.start, other.start),
        together(one.end, other.end),
        together(one.joint, other.joint),
    )


def _usual_mention(keyphrase: Keyphrase, text: str) -> Span:
    """A mention that is spelt as the keyphrase is, since others may be its acronym."""
    alike = (span for span in keyphrase.mentions if text[slice(*span)] == keyphrase.text)
    return next(alike, keyphrase.mentions[0])
