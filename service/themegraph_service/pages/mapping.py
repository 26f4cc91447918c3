"""The map of a collection's passages, and the list of those in a region of it."""

from functools import partial

from flask import Response

from themegraph.model.questions.passage_map import MapColouring, MapRegion
from themegraph.report.groups import grouping_keys
from themegraph_service.api.questions import COLLECTION
from themegraph_service.api.topics import list_mapped_passages, map_passages
from themegraph_service.pages.asking import ask, checked, question
from themegraph_service.pages.downloads import passage_sheet, picture, wants
from themegraph_service.pages.map_drawing import draw_map
from themegraph_service.pages.rendering import given, page, pages
from themegraph_service.pages.topic_tabs import tab, topics_in_view

EDGES = ("left", "top", "right", "bottom")


@pages.get(f"{COLLECTION}/map")
def passage_map(collection: str) -> Response:
    """Show the passages where near means alike, with those of a region if one is chosen."""
    (selection, view), asked = topics_in_view(collection), question(MapColouring)
    read, region = partial(checked(list_mapped_passages), collection), question(MapRegion)
    if wants("map.csv"):
        return passage_sheet(region, read, "x", "y", "topic", "topic_label")
    found = ask(map_passages, collection, asked)
    names = {topic.id: topic.label for topic in view.topics.values()}
    drawing = draw_map(found.points, names, by_group=bool(asked.key))
    values = {"found": found, "drawing": drawing, "key": asked.key}
    if wants("map.svg"):
        return picture("map.svg", **values)
    listed = read(region) if any(map(given, EDGES)) else None
    keys = grouping_keys(selection.catalog)
    return tab("map.html", collection, region=region, listed=listed, keys=keys, **values)


@pages.get(f"{COLLECTION}/map/passages")
def map_region(collection: str) -> Response:
    """Show a region's passages alone, for the map to put beside itself or under the pointer."""
    listed = ask(list_mapped_passages, collection, question(MapRegion))
    return page("map_region.html", listed=listed)
