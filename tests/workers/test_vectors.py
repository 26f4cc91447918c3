"""Encoding and refreshing, step by step, while jobs and other changes come between."""

from types import SimpleNamespace

import pytest

from tests.feedback import feedback, ids_by_subject
from tests.snapshots import projections
from tests.stacks import wait_for
from tests.texts import BEAVERS, PEAT, long_text
from tests.workers.conftest import drain, query
from themegraph.meaning.encoder import encoder_named
from themegraph.runtime.settings import DEFAULT_ENCODER
from themegraph_cypher.collection import applied_collection
from themegraph_cypher.contents import contents_of
from themegraph_cypher.invariants import breaches
from themegraph_cypher.topics import refresh, vectors


@pytest.fixture
def add(client, store, collection):
    def analysed(*documents):
        client.submit_many(collection, documents)
        drain(store)
        offer = "MATCH (c:Collection {name: $name}) SET c.encoder = $encoder, c.find_after = 0"
        query(store, offer, name=collection, encoder=DEFAULT_ENCODER)

    return analysed


@pytest.fixture
def encoding(monkeypatch):
    """Records the texts that are encoded, and calls each of `meanwhile` once, in the middle."""
    encoder, seen = encoder_named(DEFAULT_ENCODER), SimpleNamespace(texts=[], meanwhile=[])

    def encode(texts):
        seen.texts += texts
        while seen.meanwhile:
            seen.meanwhile.pop()()
        return encoder.encode(texts)

    watched = SimpleNamespace(name=encoder.name, encode=encode)
    monkeypatch.setattr(vectors, "encoder_of", lambda _: watched)
    return seen


def is_due(store, collection, duty):
    return {"name": collection} in store.rows(f"{duty}/due", limit=10_000)


def encode_all(store, collection):
    while store.rows("vectors/waiting", collection=collection, limit=1):
        vectors.encode_some(store, collection)


def test_encoding_gives_way_to_a_job_and_resumes_where_it_stopped(
    client, store, collection, add, encoding
):
    add({"id": "long", "text": long_text(4000)})
    passages = client.document_topics(collection, "long")
    wait_for(lambda: is_due(store, collection, "vectors"))
    assert not is_due(store, collection, "topics")

    encoding.meanwhile.append(lambda: client.submit(f"{collection}-other", PEAT))
    vectors.encode_some(store, collection)
    first_step = len(encoding.texts)
    assert 0 < first_step < len(passages) / 2

    drain(store)
    encode_all(store, collection)
    assert first_step < len(set(encoding.texts)) == len(encoding.texts) <= len(passages)
    assert client.topics(collection).stale
    assert is_due(store, collection, "topics")


def test_a_search_before_a_new_collection_has_its_encoder_does_not_leave_it_without(
    client, store, collection, add
):
    client.submit(collection, BEAVERS)
    drain(store)
    early = applied_collection(store, collection)
    assert early.encoder is None and not contents_of(store, early).passages.vectors.size
    add()
    encode_all(store, collection)
    assert contents_of(store, applied_collection(store, collection), True).passages.vectors.any()


def test_a_document_that_is_replaced_while_it_is_encoded_gets_its_new_passages(
    client, store, collection, add, encoding
):
    add({"id": "a", "text": BEAVERS})
    encoding.meanwhile.append(lambda: add({"id": "a", "text": PEAT}))
    encode_all(store, collection)
    refresh.refresh_topics(store, collection)
    assert client.document_topics(collection, "a")[-1].end == len(PEAT)
    assert not client.topics(collection).stale
    assert list(breaches(store, [collection])) == []


def test_a_few_documents_join_the_topics_and_the_graph_without_a_full_refresh(
    client, store, collection, add, encoding, monkeypatch
):
    def refreshed():
        encode_all(store, collection)
        wait_for(lambda: is_due(store, collection, "topics"))
        refresh.refresh_topics(store, collection)
        assert list(breaches(store, [collection])) == []
        return client.topics(collection)

    monkeypatch.setattr("themegraph.collection.steering.refresh.PASSAGES_A_CHANGE", 9)
    add(*feedback())
    wifi = ids_by_subject(refreshed().items)["wifi"]
    monkeypatch.delattr(refresh, "next_topics")
    add({"id": "new", "text": "The wifi signal was too weak for the internet."})
    client.delete(collection, "pizza-0")
    assert not refreshed().stale
    assert [passage.topic for passage in client.document_topics(collection, "new")] == [wifi]


def test_the_rest_after_a_full_refresh_holds_up_only_another_that_nobody_asked_for(
    client, store, collection, add, encoding, monkeypatch
):
    def is_stale_after_a_try():
        encode_all(store, collection)
        refresh.refresh_topics(store, collection)
        return client.topics(collection).stale

    def change_while_resting(*documents):
        add(*documents)
        rest = "MATCH (c:Collection {name: $name}) SET c.find_after = timestamp() + 600000"
        query(store, rest, name=collection)

    monkeypatch.setattr("themegraph.collection.steering.refresh.PASSAGES_A_CHANGE", 9)
    add(*feedback())
    assert not is_stale_after_a_try()
    change_while_resting("The wifi signal was too weak for the internet.")
    assert not is_stale_after_a_try()
    change_while_resting(*(f"The wifi in room {number} was down." for number in range(30)))
    assert is_stale_after_a_try()
    client.set_codebook(collection, ["Internet"])
    assert not is_stale_after_a_try()


def test_a_change_during_a_refresh_leaves_the_topics_stale_until_the_next(
    client, store, collection, add, encoding, monkeypatch
):
    def find_and_change(*arguments):
        monkeypatch.setattr(refresh, "next_topics", find)
        client.delete(collection, "wifi-0")
        client.describe(collection, "wifi-1", date="2024")
        return find(*arguments)

    add(*feedback())
    encode_all(store, collection)
    find, left_by_others = refresh.next_topics, set(projections(store))
    monkeypatch.setattr(refresh, "next_topics", find_and_change)
    refresh.refresh_topics(store, collection)
    topics = client.topics(collection)
    assert (topics.stale, sum(topic.segments for topic in topics.items)) == (True, 35)

    wait_for(lambda: is_due(store, collection, "topics"))
    add()  # which ends the rest
    refresh.refresh_topics(store, collection)
    assert not client.topics(collection).stale
    assert len(encoding.texts) == 36
    assert list(breaches(store, [collection])) == []
    assert set(projections(store)) <= left_by_others


def test_a_reader_gets_vectors_as_they_are_saved_and_fetches_each_once(store, collection, add):
    def passages():
        return contents_of(store, applied_collection(store, collection), encoded=True).passages

    add({"id": "peat", "text": PEAT})
    assert not passages().ready.any()
    encode_all(store, collection)
    peat = passages().vectors
    assert peat.any(axis=1).all()

    query(store, "MATCH (d:Document {collection: $name}) REMOVE d.vectors", name=collection)
    add({"id": "beavers", "text": BEAVERS})
    assert passages().ready.tolist() == [False, True]
    assert (passages().vectors[passages().document == 1] == peat).all()
