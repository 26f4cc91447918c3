"""A collection's topics by the groups of a metadata key."""

from flask import Response

from themegraph.collection.facets import folded
from themegraph.model.questions.topic_statistics import ByKey
from themegraph.model.questions.topics import AtLevel
from themegraph.report.groups import HeatMap, grouping_keys, heat_map, telling_breakdowns
from themegraph_service.api.questions import COLLECTION
from themegraph_service.api.topics import break_topics_down
from themegraph_service.pages.asking import ask, question
from themegraph_service.pages.downloads import picture, sheet, wants
from themegraph_service.pages.links import only_group, ticked
from themegraph_service.pages.rendering import given, pages, within
from themegraph_service.pages.topic_tabs import tab, topics_in_view

SHOWN_GROUPS = 24  # more cannot be taken in; the CSV has the rest
COLUMNS = (
    "topic topic_label key group group_documents documents share rest_share difference"
).split()


@pages.get(f"{COLLECTION}/groups")
def groups(collection: str) -> Response:
    """Show the topics by a key as a heat map. By default it is the key that tells the most."""
    selection, view = topics_in_view(collection)
    if given("key"):
        found = [ask(break_topics_down, collection, question(ByKey))]
    else:
        found = telling_breakdowns(view, selection.chosen, question(AtLevel).level)
    keys = grouping_keys(selection.catalog)
    if not found:
        return tab("groups.html", collection, heat=None, keys=keys)
    key = found[0].key
    chosen = ticked(key).values()

    def wanted(group: str) -> bool:
        """A list's other values would make groups that no filter could lead to."""
        return not chosen or folded(group) in chosen

    if wants("groups.csv"):
        return sheet(COLUMNS, _rows(heat_map(found[0], wanted=wanted)))
    heat = heat_map(found[0], SHOWN_GROUPS, wanted=wanted)
    if wants("groups.svg"):
        return picture("groups.svg", heat=heat)
    where = {group: only_group(key, group) for group, _ in heat.groups}
    urls = {
        "topic": lambda topic: within("topic", topic_id=topic),
        "group": lambda group: within("documents", where=where[group]),
        "cell": lambda cell: within("topic", topic_id=cell.topic.topic, where=where[cell.group]),
    }
    return tab("groups.html", collection, heat=heat, keys=keys, urls=urls)


def _rows(heat: HeatMap) -> list[dict[str, object]]:
    return [
        cell._asdict()
        | {"topic": cell.topic.topic, "topic_label": cell.topic.label}
        | {"key": heat.breakdown.key, "group_documents": cell.size}
        for cell in heat.cells
    ]
