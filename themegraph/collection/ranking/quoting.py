"""The part of a passage that best shows why it is a hit."""

import re
from bisect import bisect_right
from collections import Counter
from operator import attrgetter

import numpy as np

from themegraph.collection.citations import cite
from themegraph.collection.quotes import Marks, best_passage
from themegraph.collection.ranking.query import Query
from themegraph.collection.ranking.stem_index import StemIndex
from themegraph.collection.selection import AnalysedDocument
from themegraph.model.document import Block, Span
from themegraph.model.questions.citations import Citation


def quote_hit(
    document: AnalysedDocument, index: StemIndex, query: Query, passage: int, words: int
) -> Citation:
    """Cite about so many words of a passage, with the query's words marked.

    If it has a quoted phrase or an identifier of the query, the quote shows that.
    """
    start, end = index.passages.records[["start", "end"]][passage].tolist()
    exact: Marks = sorted(
        (first, last, f"term {number}")
        for number, term in enumerate(query.phrases + query.identifiers)
        for first, last in term.spans[term.passage == passage].tolist()
    )
    loose = [
        mark
        for mark in _stem_marks(index, query, passage)
        if not any(mark[0] < last and first < mark[1] for first, last, _ in exact)
    ]
    span = _best_stretch(document, (start, end), exact or loose, words)
    return cite(document, span, sorted({mark[:2] for mark in exact + loose}))


def _stem_marks(index: StemIndex, query: Query, passage: int) -> Marks:
    stem, _, position = index.stems_in(np.array([passage]))
    asked = np.isin(stem, query.stems)
    start, length = index.corpus.words.start, index.corpus.words.length
    starts, ends = start[position[asked]], start[position[asked]] + length[position[asked]]
    return list(zip(starts.tolist(), ends.tolist(), map(str, stem[asked].tolist()), strict=True))


def _best_stretch(document: AnalysedDocument, span: Span, marks: Marks, words: int) -> Span:
    """Prose, unless a heading, a table or a piece of code has more of what was asked for."""
    blocks = document.structure.blocks
    block_of = {mark: bisect_right(blocks, mark[0], key=attrgetter("start")) - 1 for mark in marks}
    shown = Counter(block for block, _ in {(block, mark[2]) for mark, block in block_of.items()})
    best = min(shown, key=lambda at: (-shown[at], blocks[at].kind != "paragraph", at), default=0)
    if not marks or blocks[best].kind == "paragraph":
        in_prose = [mark for mark in marks if blocks[block_of[mark]].kind == "paragraph"]
        start, end = best_passage(document.concordance, document.structure, span, in_prose, words)
        start, end = max(start, span[0]), min(end, span[1])  # a limit on segments parts sentences
        if not marks or any(start <= mark[0] < end for mark in marks):
            return start, max([end, *(last for first, last, _ in marks if first < end)])
    first = next(mark for mark in marks if block_of[mark] == best)
    return _around(document.analysis.text, _room(blocks[best], span), first[:2], words)


def _room(block: Block, span: Span) -> Span:
    """A heading says little without the text under it."""
    end = span[1] if block.kind == "heading" else min(block.end, span[1])
    return max(block.start, span[0]), end


def _around(text: str, room: Span, mark: Span, words: int) -> Span:
    """About so many words of `room`, a third of them before the mark if there are enough."""
    if not room[0] <= mark[0] < room[1]:  # a speaker's label is in no block
        return mark
    pieces = [piece.span() for piece in re.compile(r"\S+").finditer(text, *room)]
    at = bisect_right(pieces, (mark[0], len(text))) - 1
    first = max(0, min(at - words // 3, len(pieces) - words))
    return pieces[first][0], max(pieces[first : first + words][-1][1], mark[1])
