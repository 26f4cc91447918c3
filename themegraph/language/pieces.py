"""A text in pieces that spaCy's tokenizer takes in linear time and bounded memory."""

import re
from collections.abc import Iterator

PIECE_CHARACTERS = 50_000
LONGEST_RUN = 200  # the tokenizer is quadratic in a run of characters without a space

_PART_OF_A_RUN = re.compile(rf".{{1,{LONGEST_RUN}}}(?:\b(?=\w)|$)|.{{1,{LONGEST_RUN}}}", re.DOTALL)
_LONG_RUN = re.compile(rf"(?<!\S)\S{{{LONGEST_RUN + 1},}}")


def pieces(text: str) -> Iterator[tuple[int, str]]:
    """Each piece with its offset. They end after a paragraph, a full stop or a space."""
    start = 0
    while start < len(text):
        piece = text[start : start + PIECE_CHARACTERS]
        if start + len(piece) < len(text):
            ends = (piece.rfind(mark, len(piece) // 2) for mark in ("\n", "。", " "))
            piece = piece[: next((end + 1 for end in ends if end >= 0), None)]
        yield start, piece
        start += len(piece)


def with_long_runs_cut(offset: int, piece: str) -> Iterator[tuple[int, str]]:
    """Yield the parts of a piece, each with its offset, so that none has an overlong run."""
    cuts = [
        part.start()
        for run in _LONG_RUN.finditer(piece)
        for part in list(_PART_OF_A_RUN.finditer(piece, *run.span()))[1:]
    ]
    for first, end in zip([0, *cuts], [*cuts, len(piece)], strict=True):
        yield offset + first, piece[first:end]
