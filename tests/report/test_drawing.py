import math
from itertools import combinations

import pytest

from themegraph.report.drawing import Node, draw

WORDS = "otter eel river bank water stone baker dough oven bread flour crust".split()


@pytest.mark.parametrize("size", [0, 1, 2, 3, 12])
def test_circles_stay_inside_the_picture_and_apart(size):
    nodes = [Node(word, place // 6, 20 - place) for place, word in enumerate(WORDS[:size])]
    edges = [(place, 0) for place in range(1, size, 2)]

    drawing = draw(nodes, edges, 400, 260)

    assert drawing == draw(nodes, edges, 400, 260)
    circles = [(place, node.radius) for place, node in zip(drawing.places, nodes, strict=True)]
    assert all(r <= x <= 400 - r and r <= y <= 260 - r for (x, y), r in circles)
    assert all(math.dist(p, q) > r + s for (p, r), (q, s) in combinations(circles, 2))


def test_words_of_one_theme_lie_nearer_each_other_than_the_rest():
    nodes = [Node(word, place % 2, 5) for place, word in enumerate(WORDS)]
    places = draw(nodes, [], 400, 400).places

    def mean_distance(alike):
        pairs = [(a, b) for a, b in combinations(range(12), 2) if (a % 2 == b % 2) == alike]
        return sum(math.dist(places[a], places[b]) for a, b in pairs) / len(pairs)

    assert mean_distance(alike=True) < 0.8 * mean_distance(alike=False)
