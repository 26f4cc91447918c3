"""The type that a document's running text is set in, against which all else stands out."""

from collections import Counter, defaultdict
from itertools import pairwise

from themegraph.reading.pdf.glyphs import Style
from themegraph.reading.pdf.lines import Line

SIZE_TOLERANCE = 0.055
OCR_JITTER = 0.25
MIN_FULL_LINE = 30
USUAL_LEADING = 1.25
"""The distance from one line to the next, in type sizes, where a document shows no other."""


def even_out_sizes(pages: list[list[Line]]) -> None:
    """OCR guesses each line's size afresh. Where sizes jump in mid-sentence, like ones are one."""
    lines = [line for page in pages for line in page]
    sizes = sorted(line.style.size for line in lines if len(line.text) > MIN_FULL_LINE)
    if len(sizes) < 10:
        return
    middle = sizes[len(sizes) // 2]
    jumps = sum(
        above.style.size != line.style.size
        for above, line in pairwise(lines)
        if line.text[0].islower()
    )
    if 2 * jumps > sum(line.text[0].islower() for line in lines):
        for line in lines:
            if abs(line.style.size - middle) < OCR_JITTER * middle:
                line.style = line.opening = line.closing = line.style._replace(size=middle)


def body_style(pages: list[list[Line]]) -> Style:
    """The commonest style, or a larger one that is nearly as common: notes can outweigh a text."""
    weight: Counter[Style] = Counter()
    for lines in pages:
        for line in lines:
            weight[line.style] += len(line.text) if line.cells == 1 else 1
    most = max(weight.values(), default=0)
    common = [style for style, count in weight.most_common() if count >= most / 2]
    plain = [style for style in common if not style.bold] or common
    return max(plain, key=lambda style: style.size, default=Style(10))


def leadings(pages: list[list[Line]]) -> dict[float, float]:
    """For each type size, the usual distance between two lines of one paragraph."""
    steps: defaultdict[float, list[float]] = defaultdict(list)
    for lines in pages:
        for above, line in pairwise(lines):
            step, size = line.bottom - above.bottom, line.style.size
            runs_on = line.text[0].islower() or not line.text[0].isascii()
            if runs_on and size == above.style.size and 0.8 * size < step < 3 * size:
                steps[size].append(step)
    return {size: sorted(found)[len(found) // 2] for size, found in steps.items()}


def is_larger(style: Style, other: Style) -> bool:
    """Whether one type is larger than another by more than rounding could explain."""
    return style.size > other.size * (1 + SIZE_TOLERANCE)
