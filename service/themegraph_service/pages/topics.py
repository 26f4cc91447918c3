"""A collection's topics as a ranked list, and one topic with its passages."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Literal

from flask import Response, redirect, request
from flask.typing import ResponseReturnValue

from themegraph.collection.questions.keyphrases import keyphrases
from themegraph.collection.questions.topics import typical_quotes
from themegraph.model.questions.narrowing import Listing, Narrowing, Words
from themegraph.model.questions.summary import Digest
from themegraph.model.questions.terms import Keyterm
from themegraph.model.questions.topics import AtLevel, TopicEdit, TopicSetting
from themegraph.report.overview import Overview, RankedTopic, numeric_keys, overview
from themegraph_cypher.questions.selection import StoredSelection
from themegraph_cypher.questions.topics import selected_topics, topic_family
from themegraph_service.access import caller
from themegraph_service.api import questions
from themegraph_service.api import topics as topic_operations
from themegraph_service.api.questions import COLLECTION, selected
from themegraph_service.operations import M, validated
from themegraph_service.pages.asking import ask, checked, question
from themegraph_service.pages.downloads import passage_sheet, picture, sheet, wants
from themegraph_service.pages.rendering import given, page, pages, within
from themegraph_service.pages.topic_tabs import tab, topics_in_view

BRIEF_SUMMARY_WORDS = 100
QUOTES = 2  # of a topic that is unfolded
KEYPHRASE_COLUMNS = "text documents mentions keyphrase_of".split()
TOPIC_COLUMNS = (
    "topic topic_label terms share passages documents mean_of mean split earlier later direction"
).split()
ORDERS: dict[str, Callable[[RankedTopic], tuple[bool, float]]] = {
    "share": lambda row: (False, -row.share),
    "rise": lambda row: (False, row.change.earlier - row.change.later if row.change else 0),
    "mean": lambda row: (row.mean is None, row.mean or 0),
}


class Ranking(AtLevel):
    """Which topics the list has, and in what order."""

    sort: Literal["share", "rise", "mean"] = "share"
    mean: Words | None = None
    """The metadata key whose means are shown."""


@pages.get(COLLECTION)
def topics(collection: str) -> Response:
    """Rank the topics of a level."""
    (selection, view), asked = topics_in_view(collection), question(Ranking)
    found = overview(view, selection.chosen, asked.level, asked.mean)
    found.rows.sort(key=ORDERS[asked.sort])
    if wants("topics.csv"):
        return sheet(TOPIC_COLUMNS, _topic_rows(found))
    if wants("topics.svg"):
        return picture("topics.svg", found=found)
    phrases = _keyphrases(selected(collection, question(Narrowing)))
    if wants("keyphrases.csv"):
        return sheet(KEYPHRASE_COLUMNS, map(vars, phrases))
    return tab(
        "topics.html",
        collection,
        found=found,
        sort=asked.sort,
        numbers=numeric_keys(selection.catalog),
        edits=ask(topic_operations.list_topic_edits, collection).items,
        keyphrases=phrases,
    )


@pages.get(f"{COLLECTION}/topics/<int:topic_id>/quotes")
def topic_quotes(collection: str, topic_id: int) -> Response:
    """Show a topic's typical quotes, which the list fetches when the topic is unfolded."""
    selection, view = topics_in_view(collection)
    (quotes,) = typical_quotes(selection, view, [view.find(topic_id)], QUOTES)
    return page("topic_quotes.html", quotes=quotes)


@pages.post(f"{COLLECTION}/granularity")
def set_granularity(collection: str) -> ResponseReturnValue:
    """Ask for fewer or more topics, or for another scope."""
    setting = _posted(TopicSetting)
    ask(topic_operations.set_topic_granularity, collection, setting)
    return redirect(within("topics"), 303)


@pages.get(f"{COLLECTION}/topics/<int:topic_id>")
def topic(collection: str, topic_id: int) -> Response:
    """Show one topic, its passages, and its place among the levels."""
    selection, view = topics_in_view(collection)
    own, *kin = topic_family(selected(collection, question(Narrowing)), topic_id, caller().browser)
    read = partial(checked(topic_operations.list_topic_passages), collection, topic_id)
    if wants("passages.csv"):
        return passage_sheet(question(Listing), read)
    found = overview(view, selection.chosen, own.level, question(Ranking).mean)
    others = [one for one in view.topics.values() if one.level == own.level and one.id != topic_id]
    brief = question(Digest, q=None, topic=topic_id, words=BRIEF_SUMMARY_WORDS)
    summarised = own.passage_count > question(Listing).limit and not given("cursor")
    return page(
        "topic.html",
        topic=own,
        found=found,
        row=next((row for row in found.rows if row.topic.id == topic_id and row.passages), None),
        parent=next((other for other in kin if other.id == own.parent), None),
        others=sorted(others, key=lambda other: other.label.casefold()),
        passages=read(question(Listing)),
        summary=ask(questions.summarize_collection, collection, brief).items if summarised else [],
    )


@pages.get(f"{COLLECTION}/topics/left-out")
def left_out(collection: str) -> Response:
    """Show the passages that fit no topic."""
    read = partial(checked(topic_operations.list_left_out_passages), collection)
    passages = read(question(Listing))
    if wants("passages.csv"):
        return passage_sheet(question(Listing), read)
    return tab("left_out.html", collection, passages=passages)


@pages.post(f"{COLLECTION}/topics/<int:topic_id>")
def edit_topic(collection: str, topic_id: int) -> ResponseReturnValue:
    """Rename, merge or hide a topic, or undo that, and go back to the topics of its level."""
    ask(topic_operations.edit_topic, collection, topic_id, _posted(TopicEdit))
    edited = selected_topics(selected(collection, Narrowing())).view.found.by_id.get(topic_id)
    return redirect(within("topics", level=(edited and edited.level) or None), 303)


@lru_cache(maxsize=16)  # in a large collection they take as long as all the rest of the page
def _keyphrases(stored: StoredSelection) -> list[Keyterm]:
    return keyphrases(stored.indexed, Listing()).items


def _topic_rows(found: Overview) -> Iterator[dict[str, object]]:
    shared = {"mean_of": found.number and found.number.key, "split": found.changes.split}
    for row in found.rows:
        named = {"topic": row.topic.id, "topic_label": row.topic.label}
        change = vars(row.change) if row.change else {}
        yield row._asdict() | change | named | shared | {"terms": "; ".join(row.topic.terms)}


def _posted(model: type[M]) -> M:
    """The form's fields that the model knows. A blank one is null."""
    form = request.form
    fields = {name: form[name].strip() or None for name in model.model_fields if name in form}
    return validated(model, fields, "parameter")
