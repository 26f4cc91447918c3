"""From a place in a document to a Citation."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from operator import attrgetter

import numpy as np

from themegraph.arrays import Floats, Ints, changes
from themegraph.collection.corpus import Corpus, Mentions
from themegraph.collection.quotes import Marks, best_passage, find_stems
from themegraph.collection.selection import AnalysedDocument, Selection
from themegraph.model.document import Span
from themegraph.model.locations import location_of, speaker_at
from themegraph.model.questions.citations import Citation

QUOTED_WORDS = 60
CONTEXT_WORDS = 12  # on each side of a mention
SHORTEST_EXAMPLE = 12  # words; a text that is only "Crashes." shows nothing


def cite(document: AnalysedDocument, span: Span, matches: Sequence[Span] = ()) -> Citation:
    """Cite exactly this stretch, with those of the matches that lie in it."""
    (start, end), analysis = span, document.analysis
    segment = bisect_right(analysis.segments, start, key=attrgetter("start")) - 1
    return Citation(
        **location_of(document.structure, start, end),
        document_id=analysis.id or "",
        title=analysis.title,
        date=analysis.date,
        segment=segment,
        label=analysis.segments[segment].label,
        speaker=speaker_at(document.structure, start),
        text=analysis.text[start:end],
        matches=[match for match in matches if start <= match[0] and match[1] <= end],
    )


def quote(
    document: AnalysedDocument,
    stems: Collection[str],
    span: Span | None = None,
    words: int = QUOTED_WORDS,
) -> Citation:
    """Cite the sentences that best show these stems, within a span or the whole document."""
    analysis = document.analysis
    span = span or (0, len(analysis.text))
    marks = find_stems(analysis.text, document.concordance, analysis.language, span, stems)
    passage = best_passage(document.concordance, document.structure, span, marks, words)
    return cite(document, passage, [mark[:2] for mark in marks])


def quote_mentions(
    document: AnalysedDocument,
    corpus: Corpus,
    terms: Sequence[Mentions],
    span: Span | None = None,
    words: int = 1,
) -> Citation:
    """Cite the sentences that best show some terms, given their mentions in this document."""
    concordance = document.concordance
    marks: Marks = sorted(
        (start, end, str(term))
        for term, mentions in enumerate(terms)
        for start, end in corpus.spans(mentions)
    )
    starts = np.array([mark[0] for mark in marks])
    sentence = concordance.sentence_start.searchsorted(starts, side="right") - 1
    in_prose = starts < np.append(concordance.sentence_end, 0)[sentence]
    if not in_prose.any():  # asides have no sentences
        return in_context(document, corpus, terms[0][:1])
    shown = [mark for mark, kept in zip(marks, in_prose, strict=True) if kept]
    span = span or (0, len(document.analysis.text))
    passage = best_passage(concordance, document.structure, span, shown, words)
    return cite(document, passage, [mark[:2] for mark in marks])


def in_context(document: AnalysedDocument, corpus: Corpus, mention: Mentions) -> Citation:
    """Cite one mention with the words on either side, as far as its paragraph goes."""
    ((start, end),), number = corpus.spans(mention), mention.document[0]
    blocks = document.structure.blocks
    block = blocks[bisect_right(blocks, start, key=attrgetter("start")) - 1]
    first, last = mention.first[0] - CONTEXT_WORDS, mention.end[0] - 1 + CONTEXT_WORDS
    opening, closing = block.start, block.end
    if first >= corpus.first_word[number]:
        opening = max(opening, int(corpus.words.start[first]))
    if last < corpus.first_word[number + 1]:
        closing = min(closing, int(corpus.words.start[last] + corpus.words.length[last]))
    return cite(document, (opening, closing), [(start, end)])


def dwelling_on(selection: Selection, mentions: Mentions, most: int) -> tuple[Ints, Floats]:
    """Return the documents that make most of a term, best first, with scores from 0 to 1."""
    firsts = np.flatnonzero(changes(mentions.document))
    documents, times = mentions.document[firsts], np.diff(firsts, append=len(mentions))
    length = np.diff(selection.corpus.first_word)[documents]
    usual = np.sqrt(length / length.mean()) if len(length) else length
    score = times / (times + usual) * (length / SHORTEST_EXAMPLE).clip(max=1)
    best = np.argsort(-score.round(6), kind="stable")[:most]
    return documents[best], score[best].round(6)


def examples(selection: Selection, terms: Sequence[Mentions]) -> list[Citation | None]:
    """Cite a sentence for each term, from the document that makes most of it."""
    best = [dwelling_on(selection, mentions, 1)[0].tolist() for mentions in terms]
    documents = selection.read(number for own in best for number in own)
    return [
        quote_mentions(documents[own[0]], selection.corpus, [mentions.of(own[0])])
        if own and own[0] in documents
        else None
        for mentions, own in zip(terms, best, strict=True)
    ]
