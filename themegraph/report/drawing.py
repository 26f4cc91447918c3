"""A network laid out for SVG. Nothing is random, so the same network gives the same picture."""

import unicodedata
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import igraph
import numpy as np

from themegraph.arrays import Floats

# In the picture's own units, which are pixels at its full size.
LABEL_HEIGHT = 16
LETTER_SIZES = {False: 12, True: 13.5}  # by whether a node is major, as figures.css has them
GAP = 5
MAX_LABEL_LETTERS = 38

# The width of a letter of a sans-serif face, against its size.
NARROW, USUAL, WIDE, BOLD = 0.3, 0.59, 0.92, 1.04

# The lengths that the layout aims for, between nodes that are linked, alike, or neither.
LINKED, SAME_HUE, ACROSS_HUES, APART = 1.0, 1.6, 2.2, 3.4
UNCROWDING_ROUNDS = 300


class Node(NamedTuple):
    """A circle to be placed, with its label."""

    name: str
    hue: int | None
    radius: float
    major: bool = False
    link: str | None = None
    note: str = ""

    @property
    def label(self) -> str:
        """The name, or as many of its parts as fit."""
        return shortened(self.name, MAX_LABEL_LETTERS)


class Drawing(NamedTuple):
    """A network whose nodes have their places."""

    width: int
    height: int
    nodes: Sequence[Node]
    places: list[list[float]]
    """By node: the x and y of its circle. Its label hangs below."""
    edges: Sequence[tuple[int, int]]


def shortened(name: str, letters: int) -> str:
    """Return a name, or as many of its parts as fit in so many letters."""
    cut = name[:letters]
    return cut if cut == name else cut.rpartition(", ")[0] or f"{cut}…"


def text_width(text: str, size: float, bold: bool = False) -> float:
    """Estimate how wide a line of text is, in the units of its size."""

    def width(letter: str) -> float:
        if letter in "mwMW" or unicodedata.east_asian_width(letter) in "WF":
            return WIDE
        return NARROW if letter in "fijlrt I.,'" else USUAL

    return sum(map(width, text)) * size * (BOLD if bold else 1)


def radii(values: Sequence[float], least: float, most: float) -> list[float]:
    """Radii for circles whose areas grow with the values."""
    largest = max(values, default=0) or 1
    return [round(least + (most - least) * (value / largest) ** 0.5, 1) for value in values]


def draw(
    nodes: Sequence[Node], edges: Sequence[tuple[int, int]], width: int, height: int
) -> Drawing:
    """Place a network's nodes within a width and a height."""
    if not nodes:
        return Drawing(width, height, nodes, [], edges)
    half = np.array([_half_box(node) for node in nodes])  # by node: x and y
    room = np.array([width, height]) - 2 * half
    centres = half + _spread(_layout(nodes, edges)) * room
    centres = _uncrowded(centres, half, half + room) - [0, LABEL_HEIGHT / 2]
    return Drawing(width, height, nodes, centres.round(1).tolist(), edges)


def _half_box(node: Node) -> tuple[float, float]:
    label = text_width(node.label, LETTER_SIZES[node.major], node.major) + 2 * GAP
    return max(node.radius, label / 2) + GAP, node.radius + LABEL_HEIGHT / 2 + GAP / 2


def _layout(nodes: Sequence[Node], edges: Sequence[tuple[int, int]]) -> Floats:
    """Kamada and Kawai's. Unlinked pairs get a length too, which keeps a hue's nodes together."""
    linked = {frozenset(edge) for edge in edges}

    def length(first: int, second: int) -> float:
        alike = nodes[first].hue == nodes[second].hue and nodes[first].hue is not None
        if {first, second} in linked:
            return LINKED if alike or None in (nodes[first].hue, nodes[second].hue) else ACROSS_HUES
        return SAME_HUE if alike else APART

    pairs = list(combinations(range(len(nodes)), 2))
    by_hue = np.argsort([node.hue or 0 for node in nodes], kind="stable").argsort()
    angle = 2 * np.pi * by_hue / len(nodes)
    layout = igraph.Graph(len(nodes), pairs).layout_kamada_kawai(
        seed=np.c_[np.cos(angle), np.sin(angle)].tolist(),
        weights=[length(*pair) for pair in pairs] or None,
    )
    return np.array(layout.coords)


def _spread(places: Floats) -> Floats:
    """Between 0 and 1 on each axis."""
    extent = np.ptp(places, axis=0)
    spread: Floats = (places - places.min(axis=0)) / np.maximum(extent, 1e-9)
    return np.where(extent > 1e-6, spread, 0.5)


def _uncrowded(centres: Floats, half: Floats, furthest: Floats) -> Floats:
    """Push boxes that overlap apart, each pair along the axis on which that is the shorter way."""
    order = np.arange(len(centres))
    nudge = np.sign(order[:, None] - order)[..., None] * 1e-3  # parts two that coincide
    for _ in range(UNCROWDING_ROUNDS):
        offset = centres[:, None] - centres + nudge  # by pair: x and y
        overlap = half[:, None] + half - np.abs(offset)
        crowded = (overlap > 1).all(axis=2) & (order[:, None] != order)
        if not crowded.any():
            break
        shorter = overlap == overlap.min(axis=2, keepdims=True)
        push = np.sign(offset) * overlap * shorter * crowded[..., None]
        centres = np.clip(centres + 0.6 * push.sum(axis=1), half, furthest)
    return centres
