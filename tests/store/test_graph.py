"""What writing, replacing and deleting leave in the graph."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.snapshots import graph_of
from tests.stacks import wait_for
from tests.texts import BEAVERS, PEAT, notes
from themegraph.errors import NotFoundError
from themegraph_cypher import deletion
from themegraph_cypher.invariants import breaches

TERMS = "MATCH (term:Term {collection: $name}) RETURN term.name AS name"


def add(client, collection, text, **details):
    job = client.wait(client.submit(collection, text, **details))
    assert job.status == "succeeded"
    return job


def test_a_document_is_stored_in_the_documented_shape(client, cypher, collection):
    add(client, collection, BEAVERS, segments=3)
    shapes = cypher(
        """MATCH (:Collection {name: $name})-[:CONTAINS|HAS_WORD|HAS_SEGMENT*0..2]->(a)-[r]->(b)
           WHERE NOT b:Topic|Subtopic
           RETURN DISTINCT labels(a)[0] + ' ' + type(r) + ' ' + labels(b)[0] AS s""",
        name=collection,
    )
    assert {row["s"] for row in shapes} == {
        "Collection CONTAINS Document",
        "Document HAS_SEGMENT Segment",
        "Segment NEXT Segment",
        "Document HAS_WORD Word",
        "Word OF_TERM Term",
        "Word CO_OCCURS Word",
        "Word THEME_FLOWS Word",
        "Document HAS_KEYPHRASE Term",
        "Segment MENTIONS Term",
    }


def test_inflections_of_a_phrase_share_one_term_across_documents(client, cypher, collection):
    add(
        client,
        collection,
        "A fish pass helps the trout. Fish passes are costly. The fish pass failed.",
    )
    add(client, collection, "New fish passes opened in May. Fish passes need cleaning.")
    query = (
        "MATCH (t:Term {collection: $name, name: 'fish pass'})<-[:HAS_KEYPHRASE]-(d) RETURN d.id"
    )
    assert len(cypher(query, name=collection)) == 2


def test_deleting_a_document_restores_the_graph(client, store, cypher, collection):
    add(client, collection, "Herons eat frogs.")
    before = graph_of(store, collection)
    add(client, collection, "Herons chase voles.", id="second")
    assert {"name": "vole"} in cypher(TERMS, name=collection)
    client.delete(collection, "second")
    assert graph_of(store, collection) == before
    assert {"name": "heron"} in cypher(TERMS, name=collection)


def test_replacing_leaves_what_adding_would(client, store, collection):
    assert add(client, collection, BEAVERS, id="a", title="Old").outcome == "created"
    assert add(client, collection, PEAT, id="a").outcome == "replaced"
    add(client, f"{collection}-fresh", PEAT, id="a")
    assert graph_of(store, collection) == graph_of(store, f"{collection}-fresh")


def test_the_same_input_again_gets_a_job_and_changes_nothing(client, store, collection):
    first = add(client, collection, "Ferns shade the wall.")
    before = graph_of(store, collection)
    second = add(client, collection, "Ferns shade the wall.")
    assert (second.document_id, second.outcome) == (first.document_id, "unchanged")
    assert second.id != first.id
    assert graph_of(store, collection) == before
    assert (
        add(client, collection, "Ferns shade the wall.", id=first.document_id, top=1).outcome
        == "replaced"
    )


def test_of_many_submissions_of_one_id_the_last_wins(client, collection):
    texts = [BEAVERS * 5, *(f"Version {number} of the note." for number in range(12))]
    jobs = client.wait_all([client.submit(collection, text, id="a") for text in texts])
    assert {job.status for job in jobs} == {"succeeded"}
    assert client.document(collection, "a").text == texts[-1]


def test_reanalysis_reaches_the_same_graph_and_keeps_changed_details(
    client, store, cypher, collection
):
    client.wait_all(client.submit_many(collection, notes(3), top=4))
    client.describe(collection, "note-0001", date="2020")
    before = graph_of(store, collection)
    assert client.reanalyze(collection, outdated=True) == []
    cypher(
        "MATCH (d:Document {collection: $name, id: 'note-0001'}) SET d.analyser = 'old'",
        name=collection,
    )
    (job,) = client.wait_all(client.reanalyze(collection, outdated=True))
    assert (job.document_id, job.outcome) == ("note-0001", "replaced")
    assert graph_of(store, collection) == before


def test_a_reader_sees_the_old_document_or_the_new(client, collection):
    wholes = []
    for text in (BEAVERS, PEAT):
        add(client, collection, text, id="a")
        wholes += [client.document(collection, "a"), client.graph(collection, "a")]
    done = threading.Event()

    def read():
        while not done.is_set():
            assert client.document(collection, "a") in wholes
            assert client.graph(collection, "a") in wholes

    with ThreadPoolExecutor() as pool:
        reader = pool.submit(read)
        client.wait_all([client.submit(collection, text, id="a") for text in [BEAVERS, PEAT] * 8])
        done.set()
        reader.result()


def test_a_collection_is_deleted_whole_and_its_name_is_free_again(client, cypher, collection):
    client.wait_all(client.submit_many(collection, notes(5)))
    client.topics(collection, wait=60)
    client.delete_collection(collection)
    left = "MATCH (n:!Job) WHERE n.collection = $name OR n:Collection AND n.name = $name RETURN n"
    assert cypher(left, name=collection) == []
    with pytest.raises(NotFoundError):
        client.search(collection, "dam")
    add(client, collection, PEAT)
    assert len(list(client.documents(collection))) == 1


def test_workers_finish_the_deletion_of_a_large_collection(
    client, store, cypher, collection, monkeypatch
):
    monkeypatch.setattr(deletion, "MOST_SEGMENTS_AWAITED", 2)
    client.wait_all(client.submit_many(collection, notes(3)))
    assert not deletion.delete_collection(store, collection, seconds=60)
    assert collection not in [info.name for info in client.collections()]
    wait_for(lambda: not cypher("MATCH (c:Collection {name: $name}) RETURN c", name=collection), 30)
    assert cypher(TERMS, name=collection) == []


@pytest.mark.parametrize(
    ("damage", "found"),
    [
        ("MATCH (d)-[:HAS_WORD]->(w {name: 'dam'}) SET w.themerank = 99", "ThemeRank of dam"),
        ("MATCH (d)-[:HAS_WORD]->()-[f:THEME_FLOWS]->() SET f.count = 50", "wrong weight"),
        ("MATCH (d)-[:HAS_WORD]->({name: 'dam'})-[r:OF_TERM]->() DELETE r", "its own Term"),
        ("MATCH (d)-[:HAS_SEGMENT]->()-[r:NEXT]->() DELETE r", "NEXT"),
        ("MATCH (d)-[:HAS_SEGMENT]->(s {position: 0}) SET s.end = 3", "do not cover"),
    ],
)
def test_check_finds_damage_and_reanalysis_mends_it(
    client, store, cypher, collection, damage, found
):
    def faults():
        return list(breaches(store, [collection]))

    add(client, collection, BEAVERS, segments=3)
    assert faults() == []
    cypher(f"MATCH (d:Document {{collection: $name}}) {damage}", name=collection)
    assert any(found in fault for fault in faults())
    client.wait_all(client.reanalyze(collection))
    assert faults() == []
