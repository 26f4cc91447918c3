"""Topics through the service: vectors, GDS, the levels, steering, and what the graph shows."""

import csv
import io
import json
from itertools import pairwise

import pytest

from tests.feedback import feedback, ids_by_subject
from tests.texts import PARAGRAPHS
from themegraph.errors import InputError, NotFoundError
from themegraph.runtime.settings import DEFAULT_ENCODER
from themegraph_cypher.invariants import breaches

IN_GRAPH = """
MATCH (topic:Topic {collection: $name})
RETURN topic.id AS id, topic.label AS label, COUNT { (topic)<-[:IN_TOPIC]-() } AS segments,
  COLLECT { MATCH (topic)<-[:MAIN_TOPIC]-(d) RETURN d.id AS id ORDER BY id } AS document_ids,
  COUNT { (topic)<-[:PART_OF]-(:Subtopic)<-[:DISCUSSES]-(:Segment) } AS passage_count,
  [(topic)-[:PART_OF]->(whole:Supertopic) | whole.id][0] AS parent
ORDER BY segments DESC, passage_count DESC, id
"""


def fresh(client, collection, records=(), **question):
    client.wait_all(client.submit_many(collection, records) if records else [])
    topics = client.topics(collection, wait=120, **question)
    assert not topics.stale
    return topics


def assert_graph_agrees(client, store, cypher, collection):
    topics, rows = fresh(client, collection).items, cypher(IN_GRAPH, name=collection)
    assert rows == [topic.model_dump(include=set(rows[0])) for topic in topics]
    assert list(breaches(store, [collection])) == []


def sheet(client, collection, form):
    text = b"".join(client.export(collection, form)).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


@pytest.fixture(scope="module")
def campsite(client):
    """The wifi is complained of only in the later year, and the showers only in the earlier."""
    years = {"shower": "2023", "wifi": "2024"}
    records = [
        own | {"date": years.get(own["id"].partition("-")[0], str(2023 + number % 2))}
        for number, own in enumerate(feedback())
    ]
    fresh(client, "campsite", records)
    return "campsite"


def test_short_texts_are_sorted_by_subject_and_quoted(client, campsite):
    topics = client.topics(campsite)
    assert set(ids_by_subject(topics.items)) == {"shower", "wifi", "pizza", "parking"}
    assert (topics.scope, topics.scope_setting, topics.encoder) == (
        "across",
        "auto",
        DEFAULT_ENCODER,
    )
    assert (topics.passage_counts.total, topics.documents_left_out, topics.warnings) == (36, 0, [])
    short = client.topics(campsite, document_ids=False).items
    assert [(own.document_count, own.document_ids) for own in short] == [
        (len(own.document_ids), []) for own in topics.items
    ]
    texts = {own["id"]: own["text"] for own in feedback()}
    for topic in topics.items:
        hits = list(client.topic_passages(campsite, topic.id))
        assert {hit.document_id: hit.text for hit in hits} == {
            n: texts[n] for n in topic.document_ids
        }
        assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
        assert topic.passages[0].matches
        summary = client.summary(campsite, topic=topic.id)
        assert {sentence.topic_label for sentence in summary} == {topic.label}


def test_the_levels_nest_and_cover_each_document(client, store, cypher, library):
    levels = [client.topics(library, level=level).items for level in (-1, 0, 1)]
    for coarser, finer in pairwise(levels):
        assert {part.parent for part in finer} == {whole.id for whole in coarser}
        for whole in coarser:
            parts = client.topics(library, parent=whole.id).items
            assert sum(part.passage_count for part in parts) == whole.passage_count
    parent = {topic.id: topic.parent for topics in levels for topic in topics} | {None: None}
    passages = client.document_topics(library, "examples/beavers.txt")
    finest = client.document_topics(library, "examples/beavers.txt", level=1)
    text = client.document(library, "examples/beavers.txt").text
    assert "".join(text[own.start : own.end] for own in passages) == text
    assert [own.topic for own in passages] == [parent[own.topic] for own in finest]
    assert any(own.topic is not None for own in passages)
    assert_graph_agrees(client, store, cypher, library)
    exemplars = """MATCH (t:Topic {collection: $name})-[:EXEMPLAR]->(s)
                   RETURN EXISTS { (s)-[:IN_TOPIC]->(t) } AS own"""
    assert {row["own"] for row in cypher(exemplars, name=library)} == {True}
    with pytest.raises(NotFoundError):
        client.document_topics(library, "absent")


def test_ids_and_vectors_outlast_new_dates_new_documents_and_other_settings(
    client, cypher, collection
):
    first = feedback("shower", "wifi", "pizza")
    before = ids_by_subject(fresh(client, collection, first).items)
    # Another passage's vector would be put right if this text were encoded again.
    pair = """MATCH (a:Document {collection: $name, id: "wifi-0"})
              MATCH (b:Document {collection: $name, id: "wifi-1"})"""
    cypher(f"{pair} SET a.vectors = b.vectors", name=collection)
    client.wait_all(client.submit_many(collection, [own | {"date": "2024"} for own in feedback()]))
    assert client.topics(collection).stale
    after = ids_by_subject(fresh(client, collection).items)
    assert before.items() < after.items()
    assert cypher(f"{pair} RETURN a.vectors = b.vectors AS same", name=collection)[0]["same"]

    client.set_topic_granularity(collection, -3)
    assert len(fresh(client, collection).items) < len(after)
    client.set_topic_granularity(collection, 0)
    assert ids_by_subject(fresh(client, collection).items) == after


def test_the_scope_can_be_overruled_and_topics_made_finer(client, http, collection):
    usual = fresh(client, collection, PARAGRAPHS)
    client.set_topic_granularity(collection, 5)
    assert len(fresh(client, collection).items) > len(usual.items)
    client.set_topic_scope(collection, "within")
    topics = fresh(client, collection)
    assert (topics.scope, topics.scope_setting, topics.granularity) == ("within", "within", 5)
    assert http.put(f"/v1/collections/{collection}/topics", json={}).status_code == 422


def test_edits_show_at_once_outlast_new_documents_and_reach_the_graph(
    stack, client, store, cypher, collection
):
    ids = ids_by_subject(fresh(client, collection, feedback(each=7)).items)
    client.edit_topic(collection, ids["wifi"], label="=Facilities")
    client.edit_topic(collection, ids["shower"], merged_into=ids["wifi"])
    stack.cli("edit-topic", ids["pizza"], "--hide", "-c", collection)
    edited = {"shower wifi": ids["wifi"], "parking": ids["parking"]}
    assert ids_by_subject(client.topics(collection).items) == edited
    with pytest.raises(InputError, match="hidden"):
        client.edit_topic(collection, ids["wifi"], merged_into=ids["pizza"])

    topics = fresh(client, collection, feedback())
    assert ids_by_subject(topics.items) == edited
    assert (topics.items[0].label, topics.passage_counts.hidden) == ("=Facilities", 9)
    assert client.document_topics(collection, "pizza-8")[0].topic is None
    labels = [row["topic_label"] for row in sheet(client, collection, "documents-csv")]
    assert (labels.count("'=Facilities"), labels.count("")) == (18, 9)
    assert_graph_agrees(client, store, cypher, collection)

    for edit in client.topic_edits(collection):
        client.edit_topic(collection, edit.id, label=None, hidden=False, merged_into=None)
    assert ids_by_subject(client.topics(collection).items) == ids
    assert_graph_agrees(client, store, cypher, collection)
    cypher("MATCH (:Topic {collection: $name})<-[r:IN_TOPIC]-() DELETE r", name=collection)
    assert "links of topic" in next(breaches(store, [collection]))


def test_a_codebook_may_come_first_and_what_fits_no_code_forms_topics(
    stack, client, collection, tmp_path
):
    (file := tmp_path / "codes.csv").write_text("name,terms\nFood,\nInternet access,wifi\n")
    stack.cli("codebook", file, "-c", collection)
    assert [code.terms for code in client.codebook(collection).codes] == [[], ["wifi"]]
    codes = {topic.label: topic.id for topic in fresh(client, collection).items}
    found = ids_by_subject(fresh(client, collection, feedback()).items)
    assert {"Food": found["pizza"], "Internet access": found["wifi"]} == codes
    assert len(found) > len(codes)
    client.delete_codebook(collection)
    assert not any(topic.code for topic in fresh(client, collection).items)


def test_topics_by_metadata_and_by_date_in_the_api_the_command_and_the_exports(
    stack, client, campsite
):
    ids = ids_by_subject(client.topics(campsite).items)
    stars = client.breakdown(campsite, "stars")
    assert (stars.groups, stars.documents, stars.mean) == (["2", "5"], [27, 9], 2.75)
    by_topic = {own.topic: (own.share, own.mean) for own in stars.topics}
    assert (by_topic[ids["pizza"]], by_topic[ids["wifi"]]) == (([0, 1], 5), ([0.333333, 0], 2))
    assert "33.3%" in stack.cli("breakdown", "stars", "-c", campsite).stdout
    means = [row["mean"] for row in sheet(client, campsite, "breakdown-csv") if not row["group"]]
    assert sorted(means) == ["2.0", "2.0", "2.0", "5.0"]

    changes = json.loads(stack.cli("rising", "-c", campsite, "--format", "json").stdout)
    moving = {own["direction"]: own["topic"] for own in changes["items"]}
    assert (moving["rising"], moving["falling"]) == (ids["wifi"], ids["shower"])
    rows = [row for row in sheet(client, campsite, "topics-csv") if row["level"] == "0"]
    assert [int(row["topic"]) for row in rows if row["direction"] == "rising"] == [ids["wifi"]]
    (series,) = client.trends(campsite, topic=[ids["wifi"]]).series
    assert (series.documents, series.text_share) == ([0, 9], [0, 0.5])
    narrowed = client.topics(campsite, since="2024").items
    assert sorted(topic.segments for topic in narrowed) == [4, 5, 9]
    assert client.topic_pairs(campsite) == sheet(client, campsite, "pairs-csv") == []


def test_a_collection_that_the_encoder_cannot_read_goes_by_words(client, cypher, collection):
    texts = ["Der Biber baut einen Damm im Fluss.", "Am Fluss staut der Damm vom Biber das Wasser."]
    topics = fresh(client, collection, [{"text": text, "language": "de"} for text in texts])
    assert (topics.encoder, topics.passage_counts.total, topics.warnings) == (None, 2, [])
    encoded = "MATCH (d:Document {collection: $name}) RETURN count(d.vectors) AS documents"
    assert cypher(encoded, name=collection) == [{"documents": 0}]
    assert fresh(client, collection, feedback("wifi")).encoder == DEFAULT_ENCODER
    assert cypher(encoded, name=collection) == [{"documents": 11}]
