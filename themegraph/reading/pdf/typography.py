"""The type that a document's running text is set in, against which all else stands out."""

from collections import Counter, defaultdict
from itertools import pairwise

from themegraph.reading.pdf.glyphs import Style
from themegraph.reading.pdf.lines import Line

SIZE_TOLERANCE = 0.055
USUAL_LEADING = 1.25
"""The distance from one line to the next, in type sizes, where a document shows no other."""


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
    return style.size > other.size * (1 + SIZE_TOLERANCE)
