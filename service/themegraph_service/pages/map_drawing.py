"""The map of passages, worked out for SVG: its dots by colour, and labels that never overlap."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from themegraph.arrays import Floats
from themegraph.collection.facets import as_number
from themegraph.model.questions.passage_map import MAP_SIDE, MapPoint
from themegraph.report.colours import COLOURS, colour, ramp
from themegraph.report.drawing import shortened, text_width

MARGIN = 30
SCREENS = {"wide": (18, 40), "narrow": (33, 10)}
"""For each width of screen: a size of about 12 pixels in the map's units, and the most labels."""
LONGEST_LABEL = 26
STEPS = 11  # of colour for a number: one for each point of a scale from 0 to 10
CORE = 60  # a topic's label goes where most of its dots are within this distance
# Where a label may go, in its own widths and heights from that spot, the best first.
SHIFTS = [(across, down) for down in (0, -1, 1, -2, 2) for across in (0, -0.4, 0.4)]


class Dots(NamedTuple):
    """The passages of one colour."""

    name: str
    colour: str
    topic: int | None
    group: str | None
    """The value that they share, if they go by a metadata key."""
    points: list[MapPoint]


class MapLabel(NamedTuple):
    """A topic's name, and the box that it is made to fill."""

    topic: int
    text: str
    x: float
    y: float
    """The middle of the box."""
    width: float


class MapDrawing(NamedTuple):
    """All that a template needs to draw the map."""

    box: tuple[int, int, int, int]
    """The left, top, width and height of what is shown."""
    radius: float
    dots: list[Dots]
    labels: dict[str, tuple[int, list[MapLabel]]]
    """For each width of screen: the size of the letters, and the labels that there is room for."""

    @property
    def legend(self) -> list[tuple[str, str]]:
        """What each colour stands for, and the colour."""
        return [(own.name, own.colour) for own in self.dots]


def draw_map(points: Sequence[MapPoint], names: Mapping[int, str], by_group: bool) -> MapDrawing:
    """Colour points by their topics or their groups. `names` has the topics' labels, by id."""
    heights = [point.y for point in points] or [MAP_SIDE // 2]
    reach = max(abs(y - MAP_SIDE // 2) for y in heights) + MARGIN
    reach = max(reach, MAP_SIDE // 4)
    box = (-MARGIN, MAP_SIDE // 2 - reach, MAP_SIDE + 2 * MARGIN, 2 * reach)
    by_topic = _by_topic(points, names)
    spots = [(own.topic, own.name, _core(own.points)) for own in by_topic if own.topic is not None]
    return MapDrawing(
        box=box,
        radius=round(min(240 / (len(points) or 1) ** 0.5, 11), 1),
        dots=_by_group(points) if by_group else by_topic,
        labels={
            screen: (size, _labels(spots[:most], size, box))
            for screen, (size, most) in SCREENS.items()
        },
    )


def _by_topic(points: Sequence[MapPoint], names: Mapping[int, str]) -> list[Dots]:
    """The largest topic first, and last what has none."""
    members: dict[int | None, list[MapPoint]] = {}
    for point in points:
        members.setdefault(point.topic if point.topic in names else None, []).append(point)
    order = sorted(members, key=lambda topic: (topic is None, -len(members[topic])))
    return [
        Dots("No topic" if own is None else names[own], colour(own), own, None, members[own])
        for own in order
    ]


def _by_group(points: Sequence[MapPoint]) -> list[Dots]:
    """Numbers get a ramp of colours. Of other values, the commonest get a colour each."""
    sizes = Counter(point.group for point in points if point.group is not None)
    numbers = {group: number for group in sizes if (number := as_number(group)) is not None}
    if 2 * len(numbers) > len(sizes):
        order = sorted(numbers, key=numbers.__getitem__)
        runs = [[*run] for run in np.array_split(np.array(order, object), min(len(order), STEPS))]
        colours = ramp(len(runs))
    else:
        runs = [[group] for group, _ in sizes.most_common(len(COLOURS))]
        colours = COLOURS[: len(runs)]
    run_of = {group: at for at, run in enumerate(runs) for group in run}
    dots = [
        Dots(run[0], own, None, run[0], [])
        if len(run) == 1
        else Dots(f"{run[0]} to {run[-1]}", own, None, None, [])
        for run, own in zip(runs, colours, strict=True)
    ]
    dots.append(Dots("Another value, or none", colour(None), None, None, []))
    for point in points:
        dots[run_of.get(point.group, -1)].points.append(point)
    return [own for own in dots if own.points]


def _core(points: Sequence[MapPoint]) -> Floats:
    """The middle of the densest part, since the mean of a scattered topic may lie outside it."""
    places = np.array([(point.x, point.y) for point in points], float)
    near = cdist(places[:: len(places) // 200 + 1], places) < CORE
    return np.asarray(places[near[near.sum(axis=1).argmax()]].mean(axis=0))


def _labels(
    spots: Sequence[tuple[int, str, Floats]], size: int, box: tuple[int, int, int, int]
) -> list[MapLabel]:
    """Each takes the best free place near its spot. One that finds none is left to the legend."""
    labels: list[MapLabel] = []
    (left, top, width, height), line = box, 1.45 * size
    for topic, name, (x, y) in spots:
        text = shortened(name, LONGEST_LABEL)
        wide = round(text_width(text, size, bold=True))
        for across, down in SHIFTS:
            at_x = round(min(max(x + across * wide, left + wide / 2), left + width - wide / 2))
            at_y = round(min(max(y + down * line / 1.9, top + line), top + height - line))
            if all(
                abs(at_x - other.x) > (wide + other.width + size) / 2 or abs(at_y - other.y) > line
                for other in labels
            ):
                labels.append(MapLabel(topic, text, at_x, at_y, wide))
                break
    return labels
