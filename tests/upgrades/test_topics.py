"""The topics of format 1 are served until new ones are found, which then take their ids."""

from importlib import import_module

from tests.collection.refreshed import Refreshed
from tests.feedback import feedback
from themegraph.collection.steering.encoding import cuts_of, records_of
from themegraph.runtime.settings import DEFAULT_ENCODER


def test_an_upgraded_collection_gets_vectors_and_three_levels_by_itself(client):
    topics = client.topics("rivers", wait=120)
    assert (topics.stale, topics.encoder) == (False, DEFAULT_ENCODER)
    finest = {passage.topic for passage in client.document_topics("rivers", "beavers", level=1)}
    parts = client.topics("rivers", level=1).items
    assert finest - {None}
    assert {part.parent for part in parts} == {topic.id for topic in topics.items}


def test_new_topics_inherit_the_ids_of_the_segments_topics():
    old_ids, collection = {"wifi": 7, "pizza": 3}, Refreshed(feedback())
    documents = collection.contents.read(collection.contents.catalog.ids)
    stored = {
        "next_topic": 9,
        "topics": [{"id": own, "label": name, "terms": [name]} for name, own in old_ids.items()],
        "documents": [
            {
                "id": name,
                "digest": document.analysis.text,
                "passages": records_of(cuts_of(document)).tobytes(),
                "segments": [[old_ids.get(name.partition("-")[0], -1), 0.5]],
            }
            for name, document in documents.items()
        ],
    }
    migration = import_module("themegraph_cypher.migrations.0006_passages")
    collection.found, collection.history = migration.carried_over(stored)
    assert collection.ids() == old_ids
    ids = collection.refresh().ids()
    assert old_ids.items() < ids.items()
    assert min(ids["shower"], ids["parking"]) >= 9
