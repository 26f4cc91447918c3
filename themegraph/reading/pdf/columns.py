"""The order in which a page is read: down each column, and across what spans them."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from themegraph.reading.pdf.lines import Line

MAX_STEP = 3.5
"""A line that is further below the last, in type sizes, starts another stack."""
MAX_DEPTH = 8


@dataclass(slots=True)
class LineStack:
    """Lines that were drawn one under another, and the box around them."""

    lines: list[Line]
    drawn: int
    left: float
    right: float
    top: float
    bottom: float


def in_reading_order(lines: list[Line]) -> list[Line]:
    """Cut the page along its white space. Where none divides it, keep the order of drawing."""
    layers = (list(layer) for _, layer in groupby(lines, key=lambda line: line.layer))
    stacks = (stack for layer in layers for stack in _ordered(_stacks(layer), MAX_DEPTH))
    return [line for stack in stacks for line in stack.lines]


def _stacks(lines: list[Line]) -> list[LineStack]:
    groups: list[list[Line]] = []
    for line in lines:
        if groups and _is_under(line, groups[-1][-1]):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [
        LineStack(
            group,
            drawn,
            min(line.left for line in group),
            max(line.right for line in group),
            (group[0].top + group[0].bottom) / 2 - 1,  # the boxes of close lines overlap
            (group[-1].top + group[-1].bottom) / 2 + 1,
        )
        for drawn, group in enumerate(groups)
    ]


def _is_under(line: Line, above: Line) -> bool:
    size = line.style.size
    return line.shares_column(above) and size / 2 < line.bottom - above.bottom < MAX_STEP * size


def _ordered(stacks: list[LineStack], depth: int) -> list[LineStack]:
    if depth and len(stacks) > 1:
        parts = _columns(stacks)
        if len(parts) == 1:
            parts = _sections(stacks)
        if len(parts) > 1:
            return [stack for part in parts for stack in _ordered(part, depth - 1)]
    return sorted(stacks, key=lambda stack: stack.drawn)


def _columns(stacks: list[LineStack]) -> list[list[LineStack]]:
    return _divided(stacks, lambda stack: (stack.left, stack.right))


def _sections(stacks: list[LineStack]) -> list[list[LineStack]]:
    """Bands from top to bottom. Those that share a gutter stay together, to be read by column."""
    sections: list[list[LineStack]] = []
    outline: list[LineStack] = []
    for band in _divided(stacks, lambda stack: (stack.top, stack.bottom)):
        columns = _columns(outline + band)
        if len(outline) > 1 and len(columns) > 1:
            sections[-1] += band
        else:
            sections.append(band)
            columns = _columns(band)
        outline = [
            LineStack([], 0, column[0].left, max(stack.right for stack in column), 0, 0)
            for column in columns
        ]
    return sections


def _divided(
    stacks: list[LineStack], extent: Callable[[LineStack], tuple[float, float]]
) -> list[list[LineStack]]:
    """The stacks in groups, along one axis, with clear space between the groups."""
    groups: list[list[LineStack]] = []
    reach = float("-inf")
    for stack in sorted(stacks, key=extent):
        start, end = extent(stack)
        if start > reach or not groups:
            groups.append([])
        groups[-1].append(stack)
        reach = max(reach, end)
    return groups
