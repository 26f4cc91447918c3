"""From a parsed document to its WordIndex."""

from collections.abc import Sequence

import numpy as np

from themegraph.arrays import Ints
from themegraph.keyphrases.candidates import noun_phrases
from themegraph.language.mentions import TextWords, words_in
from themegraph.language.parsing import parse
from themegraph.language.tokens import Tokens
from themegraph.model.analysis import Keyphrase
from themegraph.model.document import Block, Span, Structure
from themegraph.model.options import Options
from themegraph.model.word_index import WordIndex

MAX_PHRASE_WORDS = 8


def index_words(
    tokens: Tokens, options: Options, keyphrases: Sequence[Keyphrase] = ()
) -> WordIndex:
    """Index every word of a document. The turns of excluded speakers are left out."""
    words = words_in(tokens)
    if asides := _asides(tokens, options):
        words = _merged(words, words_in(asides, as_subjects=False))

    spans = [_usual_mention(keyphrase, tokens.document.text) for keyphrase in keyphrases]
    first_token, end_token = np.array(noun_phrases(tokens), np.intp).reshape(-1, 2).T
    noun_spans = np.column_stack([tokens.start[first_token], tokens.end[end_token - 1]])
    phrase_spans = np.concatenate([np.array(spans, np.intp).reshape(-1, 2), noun_spans])
    first, end = words.start.searchsorted(phrase_spans).T
    rank = np.concatenate([np.arange(len(spans)) + 1, np.zeros(len(noun_spans), np.intp)])
    size = end - first
    kept = (size >= np.where(rank > 0, 1, 2)) & (size <= MAX_PHRASE_WORDS)

    return WordIndex(
        forms=[use.form for use in words.uses],
        lemmas=[use.lemma for use in words.uses],
        word_class=np.array([use.word_class for use in words.uses], np.int8),
        case=np.array([use.case for use in words.uses], np.int8),
        entry=words.use,
        start=words.start,
        length=(words.end - words.start).clip(max=2**15 - 1),
        joint=words.joint,
        phrase_first=first[kept],
        phrase_words=size[kept],
        phrase_rank=rank[kept],
    )


def _asides(tokens: Tokens, options: Options) -> Tokens | None:
    """The analysis passes over captions, tables and code, but what they mention counts."""
    blocks = [
        Block(start=block.start, end=block.end, speaker=block.speaker)
        for block in tokens.structure.blocks
        if block.kind == "aside"
    ]
    if not blocks:
        return None
    structure = Structure(blocks=blocks, muted=tokens.structure.muted)
    return parse(
        tokens.document.model_copy(update={"structure": structure}),
        Options(
            language=options.language or tokens.language,
            exclude_speakers=options.exclude_speakers,
        ),
    )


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
