"""Frozen processes, long lines of jobs, short memory and a crowded disk."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from neo4j.exceptions import Neo4jError
from redis import Redis

from tests.stacks import wait_for
from tests.texts import BEAVERS, PEAT, notes
from tests.workers.conftest import drain, query, running
from themegraph import Document
from themegraph.errors import ConflictError, UnavailableError
from themegraph_cypher import attempts, deletion, schema, steps, transactions
from themegraph_cypher.collection import lock_collection
from themegraph_cypher.jobs import Order, submit
from themegraph_cypher.store import Transaction, query_text
from themegraph_service.app import create_app
from themegraph_workers import duties, ingestion
from themegraph_workers.broker import MAX_MESSAGES, Broker


def versions(count, name="one"):
    return [Order.of(Document(id=name, text=f"Gauge reading {n}.")) for n in range(count)]


def database_hits(store, name, **parameters):
    def hits(step):
        return step["dbHits"] + sum(map(hits, step.get("children", [])))

    with store.session() as session, session.begin_transaction() as transaction:
        profile = transaction.run(f"PROFILE {query_text(name)}", parameters).consume().profile
        transaction.rollback()
    return hits(profile)


def test_claiming_does_no_more_work_with_thousands_of_jobs_behind_one(client, store, collection):
    def work():
        line = {"collection": collection, "document_id": "one"}
        return [
            database_hits(store, "jobs/waiting", limit=48),
            database_hits(store, "jobs/claimable", limit=2),
            database_hits(store, "jobs/lined_up", collection=collection, ids=["one"]),
            database_hits(store, "jobs/give_turns", lines=[line]),
        ]

    first = submit(store, collection, versions(3), bulk=True)
    few = work()
    submit(store, collection, versions(2000), bulk=True)
    assert work() == few

    for job in first:
        (claimed,) = attempts.claim(store, "test/1")
        assert (claimed.id, attempts.claim(store, "test/2")) == (job.id, [])
        ingestion.ingest(store, [claimed])
    client.delete(collection, "one")
    last = client.submit(collection, "Moss holds water.", id="one")
    drain(store)
    assert client.job(last).status == "succeeded"


def test_a_line_moves_on_past_jobs_that_are_cancelled_failed_or_retried(client, store, collection):
    first, second, third, fourth = submit(store, collection, versions(4), bulk=False)
    client.cancel(second)
    client.cancel(first)
    (claimed,) = attempts.claim(store, "test/1")
    assert claimed.id == third.id
    client.cancel(fourth)
    attempts.fail(store, third.id, claimed.token, UnavailableError("download_failed", "Later."))
    client.retry(third)
    drain(store)
    assert client.document(collection, "one").text == "Gauge reading 2."


def test_wake_ups_do_not_pile_up(stack, client, collection):
    broker = Broker(stack.settings())
    for _ in range(30):
        assert broker.wake(8)
    with Redis.from_url(stack.settings().redis_url.get_secret_value()) as redis:
        assert redis.llen("themegraph:themegraph") == MAX_MESSAGES


def test_topics_are_refreshed_behind_another_collections_backlog(stack, client, store, collection):
    client.submit_many(collection, notes(6, paragraphs=1))
    drain(store)
    backdate = "MATCH (c:Collection {name: $name}) SET c.changed = c.changed - 30000"
    query(store, backdate, name=collection)  # Vectors first give way to jobs for this long.
    submit(store, f"{collection}-bulk", versions(5000), bulk=True)
    with running(stack, "worker", workers=1, encoder="none"):
        assert not client.topics(collection, wait=200).stale
        assert next(client.jobs(collection=f"{collection}-bulk", status=["queued"]))
        client.delete_collection(f"{collection}-bulk")


@contextmanager
def frozen_before_its_commit(store, monkeypatch):
    """A worker that has written its claimed jobs, holds all their locks, and goes no further."""
    holding, thawed, succeed = threading.Event(), threading.Event(), ingestion.succeed

    def succeed_and_freeze(*arguments):
        succeed(*arguments)
        holding.set()
        thawed.wait()

    monkeypatch.setattr(ingestion, "succeed", succeed_and_freeze)
    with ThreadPoolExecutor() as pool:
        ingesting = pool.submit(ingestion.ingest, store, attempts.claim(store, "frozen/1"))
        try:
            assert holding.wait(60)
            yield ingesting
        finally:
            thawed.set()


def test_reads_and_submissions_go_on_beside_a_frozen_writer(
    client, http, store, collection, monkeypatch
):
    client.submit(collection, BEAVERS, id="a")
    drain(store)
    job = client.submit(collection, PEAT, id="a")
    with frozen_before_its_commit(store, monkeypatch):
        routes = ["", "/documents", "/search?q=dam", "/keyphrases", "/terms/dam", "/topics"]
        routes += ["/summary", "/export", "/export?format=segments", "/documents/a/graph"]
        for route in [*routes, "/documents/a/keywords/dam", "/documents/a/similar"]:
            assert http.get(f"/v1/collections/{collection}{route}").status_code == 200, route
        assert client.document(collection, "a").text == BEAVERS
        assert http.get(f"/v1/jobs/{job.id}").json()["status"] == "running"
        late = http.post(f"/v1/collections/{collection}/documents", json={"id": "a", "text": "Ab."})
        assert late.status_code == 202
    assert client.document(collection, "a").text == PEAT
    client.delete_collection(collection)


def test_a_frozen_writer_is_ended_once_it_holds_another_up(client, store, collection, monkeypatch):
    monkeypatch.setattr(transactions, "STALL_SECONDS", 0)
    job, watch = client.submit(collection, PEAT), transactions.StallWatch(store)
    with frozen_before_its_commit(store, monkeypatch) as frozen, ThreadPoolExecutor() as pool:
        for _ in range(3):  # It harms nobody yet.
            watch.look()
        assert "Running" in [
            row["status"] for row in store.rows("store/transactions") if row["idle"]
        ]
        waiting = pool.submit(store.transact, lambda writer: lock_collection(writer, collection))
        wait_for(lambda: watch.look() or waiting.done(), 15)
        assert waiting.result().documents == 0
    assert isinstance(frozen.exception(), UnavailableError)
    attempts.release(store, "frozen/1")
    drain(store)
    assert (client.job(job).status, client.job(job).attempts) == ("succeeded", 0)


def test_a_commit_is_never_read_in_part(client, store, collection):
    """The commit is large, so Neo4j takes a while to apply it, and a plain read does see a part."""
    count, numbers = 30_000, range(1, 9)
    query(store, "UNWIND range(0, $count) AS n CREATE (:Tally {n: n, round: 0})", count=count)
    first, last = query(store, "MATCH (t:Tally) RETURN min(id(t)) AS a, max(id(t)) AS b")[
        0
    ].values()
    rounds = "MATCH (t) WHERE id(t) = $node RETURN t.round AS round"

    def write():
        for number in numbers:
            query(store, "MATCH (t:Tally) SET t.round = $number", number=number)

    def round_of(node):
        return lambda cypher: cypher._run(rounds, {"node": node}).single()["round"]

    def both(cypher):
        return round_of(first)(cypher), round_of(last)(cypher)

    with ThreadPoolExecutor() as pool:
        writing, seen = pool.submit(write), set()
        while not writing.done():
            seen.add(store.unchanged(round_of(first), both))
    query(store, "MATCH (t:Tally) DELETE t")
    assert len(seen) > 1
    assert [pair for pair in seen if pair[0] != pair[1]] == []


def test_with_neo4j_frozen_every_request_ends_in_503(stack, client, http, library_of_one):
    routes = ["/readyz", "/v1/jobs", f"/v1/collections/{library_of_one}/search?q=moss"] * 50
    (server,) = (process for process in stack.processes() if process.name() == "java")
    server.suspend()
    try:
        with ThreadPoolExecutor(len(routes)) as pool:
            assert http.get("/readyz", timeout=10).status_code == 503
            replies = list(pool.map(lambda route: http.get(route, timeout=30), routes))
        assert {reply.status_code for reply in replies} == {503}
        assert http.get("/healthz").status_code == 200
        assert "themegraph_neo4j_up 0" in http.get("/metrics").text
    finally:
        server.resume()
    assert client.search(library_of_one, "moss")


@pytest.fixture
def library_of_one(client, store, collection):
    client.submit(collection, "Moss holds water.")
    drain(store)
    return collection


def run_out_of_memory(*_):
    raise Neo4jError._hydrate_neo4j(
        code="Neo.TransientError.General.MemoryPoolOutOfMemoryError", message="The pool is empty."
    )


def test_memory_that_others_hold_is_not_blamed_on_the_document(
    client, store, collection, monkeypatch
):
    job = client.submit(collection, "Moss holds water.")
    with monkeypatch.context() as short, store.session() as session:
        short.setattr(ingestion, "write_documents", run_out_of_memory)
        with session.begin_transaction() as greedy:
            greedy.run("UNWIND range(1, 100000) AS n CREATE (:Hoard {n: n})").consume()
            for _ in range(attempts.MAX_ATTEMPTS + 1):
                assert not duties._do_jobs(store, "test/1")
            greedy.rollback()
        assert (client.job(job).status, client.job(job).attempts) == ("queued", 0)
        drain(store)  # With nobody else to blame, it is too large.
    assert client.job(job).error.code == "neo4j_out_of_memory"
    client.retry(job)
    drain(store)
    assert client.job(job).status == "succeeded"


def test_a_request_that_meets_a_shortage_of_memory_gets_503(stack, http, monkeypatch):
    monkeypatch.setattr(Transaction, "rows", run_out_of_memory)
    reply = create_app(stack.settings()).test_client().get("/v1/jobs", headers=dict(http.headers))
    assert (reply.status_code, reply.json["code"]) == (503, "neo4j_out_of_memory")


def test_erasing_a_collection_stops_short_of_filling_the_disk(
    stack, client, store, collection, monkeypatch
):
    """The disk is taken to hold nothing that grows but the transaction log, which is real."""

    def logged():
        return sum(file.stat().st_size for file in stack.home.glob("neo4j/data/transactions/*/*"))

    client.submit_many(collection, notes(60, paragraphs=1))
    drain(store)
    monkeypatch.setattr(deletion, "WORDS_A_TRANSACTION", 500)
    allowed = 600_000
    capacity = logged() + deletion.LAST_BYTES + allowed
    with monkeypatch.context() as crowded:
        crowded.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=capacity - logged()))
        assert not deletion.delete_collection(store, collection, seconds=60)
    assert 0 <= capacity - logged() - deletion.LAST_BYTES < allowed
    left = "MATCH (d:Document {collection: $name}) RETURN count(d) AS n"
    assert 0 < query(store, left, name=collection)[0]["n"] < 60
    wait_for(lambda: deletion.erase_some(store, collection))


def test_aura_is_refused_by_name(store, monkeypatch):
    rows = store.rows

    def as_aura(name, **parameters):
        if name == "store/gds":
            raise Neo4jError._hydrate_neo4j(
                code="Neo.ClientError.Procedure.ProcedureCallFailed",
                message="Aura Graph Analytics is versionless.",
            )
        return rows(name, **parameters)

    monkeypatch.setattr(store, "rows", as_aura)
    with pytest.raises(ConflictError, match="one self-managed Neo4j server"):
        schema.migrate(store)


def test_parts_that_start_together_visit_each_document_once(client, store, collection, monkeypatch):
    client.submit_many(collection, notes(20, paragraphs=1))
    drain(store)
    visited, current = [], schema.FORMAT_VERSION

    def visit(_, name, documents):
        visited.extend((name, document["id"]) for document in documents)

    monkeypatch.setattr(steps, "BATCH_DOCUMENTS", 3)
    monkeypatch.setattr(schema, "FORMAT_VERSION", current + 1)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "next"])
    monkeypatch.setattr(schema, "_steps", lambda *_: [steps.each_document("visiting", visit)])
    try:
        store.rows("workers/beat", id="older", processes=[], format=current)
        with pytest.raises(UnavailableError, match="runs an older themegraph"):
            schema.migrate(store)
        query(store, "MATCH (worker:Worker) DELETE worker")
        with ThreadPoolExecutor() as pool:
            list(pool.map(schema.open_store, [store] * 3))
    finally:
        query(store, "MATCH (s:ThemegraphStore) SET s.version = $current", current=current)
    names = sorted(info.name for info in client.collections())
    assert visited == [(name, info.id) for name in names for info in client.documents(name)]
