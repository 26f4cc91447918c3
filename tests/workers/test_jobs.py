"""The promises behind a 202. The first tests need the database still unused."""

import json
import math
import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from pydantic import SecretStr

from tests.snapshots import graph_of, projections
from tests.stacks import wait_for
from tests.texts import long_text, notes
from tests.workers.conftest import drain, query, running
from themegraph.errors import ConflictError, UnavailableError
from themegraph_cypher import attempts, requirements, schema, writing
from themegraph_cypher.invariants import breaches
from themegraph_cypher.store import query_text
from themegraph_service.api.jobs import LONG_POLLS
from themegraph_service.app import create_app
from themegraph_workers.broker import Broker
from themegraph_workers.ingestion import ingest

EVERYTHING = "MATCH (n) RETURN labels(n) AS labels, properties(n) AS properties"


def process_of(store, job):
    """The pid of the process that is running a job, once one is."""
    owner = "MATCH (job:Job {id: $id}) WHERE job.owner IS NOT NULL RETURN job.owner AS owner"
    return int(wait_for(lambda: query(store, owner, id=job.id))[0]["owner"].rpartition("/")[2])


def test_another_tools_documents_and_projection_are_left_untouched(stack, store):
    query(store, "CREATE (:Document {id: 'theirs'})-[:CITES]->(:Paper)")
    query(store, "CALL gds.graph.project('theirs', '*', '*')")
    before = [query(store, text) for text in (EVERYTHING, "SHOW INDEXES YIELD name")]
    refusal = stack.cli("run", "worker", check=False)
    assert refusal.returncode == 1
    assert "already uses the labels Document" in refusal.stderr
    assert [query(store, text) for text in (EVERYTHING, "SHOW INDEXES YIELD name")] == before

    query(store, "MATCH (n:Document) DETACH DELETE n")
    with ThreadPoolExecutor() as pool:  # with no label in common, parts start, and together too
        list(pool.map(schema.open_store, [store] * 3))
    assert query(store, "MATCH (n:Paper) RETURN count(n) AS n") == [{"n": 1}]
    assert schema.stored_progress(store).version == schema.FORMAT_VERSION
    assert projections(store) == ["theirs"]


def test_a_store_of_a_newer_format_is_refused(store):
    schema.migrate(store)
    query(store, "MATCH (s:ThemegraphStore) SET s.version = s.version + 1")
    try:
        with pytest.raises(ConflictError, match="Upgrade themegraph"):
            schema.migrate(store)
    finally:
        query(store, "MATCH (s:ThemegraphStore) SET s.version = s.version - 1")


def test_a_server_that_is_too_old_is_named(store, monkeypatch):
    monkeypatch.setattr(requirements, "OLDEST_GDS", (99, 0))
    with pytest.raises(ConflictError, match=r"has GDS 2\.13"):
        schema.migrate(store)


def test_lookups_use_the_indexes_so_writes_do_not_slow_as_the_store_grows(
    client, store, collection
):
    def operators(plan):
        return [
            plan["operatorType"],
            *(name for child in plan.get("children", []) for name in operators(child)),
        ]

    client.submit_many(
        collection, [f"Gauge {number} reads a steady level." for number in range(90)]
    )
    drain(store)
    for name in (
        "documents/write",
        "documents/clear",
        "jobs/claim",
        "jobs/end",
        "collections/record_change",
    ):
        with store.session() as session:
            plan = session.run(f"EXPLAIN {query_text(name)}").consume().plan
        assert not [operator for operator in operators(plan) if "Scan" in operator], name


def test_a_full_queue_answers_429_and_the_client_waits(stack, client, store, collection):
    client.submit_many(collection, [f"Note {number}." for number in range(100)])
    with stack.http() as http:
        refusal = http.post(f"/v1/collections/{collection}/documents", json={"text": "One more."})
    assert (refusal.status_code, refusal.json()["code"]) == (429, "queue_full")
    assert "Retry-After" in refusal.headers
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(client.submit_many, collection, [f"Late {n}." for n in range(150)])
        wait_for(lambda: drain(store) or sending.done())
    drain(store)
    assert len(list(client.documents(collection))) == 250


def test_a_single_document_overtakes_a_batch(client, store, collection):
    client.submit_many(collection, notes(60, paragraphs=1))
    single = client.submit(f"{collection}-other", "Moss holds water.")
    claims = attempts.claim(store, "test/1")
    assert [claim.id for claim in claims] == [single.id]
    ingest(store, claims)
    client.delete_collection(collection)


def test_long_polls_do_not_starve_other_requests(stack, client, collection):
    job = client.submit(collection, "Moss holds water.")
    with stack.http() as http, ThreadPoolExecutor(3 * LONG_POLLS) as pool:
        polls = [
            pool.submit(http.get, f"/v1/jobs/{job.id}?wait=60", timeout=90)
            for _ in range(3 * LONG_POLLS)
        ]
        wait_for(lambda: sum(poll.done() for poll in polls) >= LONG_POLLS)
        assert client.cancel(job).status == "cancelled"
    assert {poll.result().json()["status"] for poll in polls} == {"queued", "cancelled"}


def test_a_job_that_was_taken_over_is_written_once(client, store, collection):
    job = client.submit(collection, "Ferns shade the wall.")
    stale = attempts.claim(store, "test/stale")
    attempts.release(store, "test/stale")
    drain(store)
    once, ended = graph_of(store, collection), client.job(job)
    ingest(store, stale)
    assert (graph_of(store, collection), client.job(job)) == (once, ended)
    assert (ended.outcome, ended.attempts) == ("created", 0)


def test_a_death_in_an_outage_is_not_held_against_the_job(client, store, collection, monkeypatch):
    monkeypatch.setattr(attempts, "LEASE_SECONDS", -1)
    job = client.submit(collection, "Ferns shade the wall.")
    for outage, counted in ((time.monotonic() + 60, 0), (-math.inf, 1)):
        monkeypatch.setattr(store, "last_outage", outage)
        attempts.claim(store, "gone/1")
        attempts.recover(store, trust_silence=True)
        assert (client.job(job).status, client.job(job).attempts) == ("queued", counted)
    drain(store)


def test_a_document_that_breaks_the_shared_transaction_fails_alone(
    client, store, collection, monkeypatch
):
    def finish_or_break(batch, answers):
        if "note-0001" in [prepared.tokens.document.id for prepared in batch]:
            raise ZeroDivisionError
        return finish_all(batch, answers)

    finish_all = writing.finish_all
    monkeypatch.setattr(writing, "finish_all", finish_or_break)
    jobs = client.submit_many(collection, notes(8, paragraphs=1))
    drain(store)
    failed = [job for job in client.wait_all(jobs) if job.status != "succeeded"]
    assert [(job.document_id, job.error.code) for job in failed] == [
        ("note-0001", "internal_error")
    ]
    assert list(breaches(store)) == []


def test_without_redis_a_submission_is_accepted_and_later_done(stack, client, collection):
    with socket.socket() as unused, stack.http() as http:
        unused.bind(("127.0.0.1", 0))
        away = {"redis_url": SecretStr(f"redis://127.0.0.1:{unused.getsockname()[1]}")}
        api = create_app(stack.settings().model_copy(update=away)).test_client()
        url, headers = f"/v1/collections/{collection}/documents", dict(http.headers)
        accepted = api.post(url, json={"text": "Moss holds water."}, headers=headers)
        assert accepted.status_code == 202
        assert "Redis" in api.get("/readyz").json["detail"]
    with running(stack, "worker", workers=1):
        assert client.wait(accepted.json["id"], timeout=60).status == "succeeded"


def test_a_nearly_full_disk_stops_new_work_and_loses_none(
    stack, client, store, collection, monkeypatch
):
    job = client.submit(collection, "Moss holds water.")
    with monkeypatch.context() as crowded, stack.http() as http:
        crowded.setattr("themegraph_cypher.store.RESERVED_BYTES", 2**60)
        api, url = (
            create_app(stack.settings()).test_client(),
            f"/v1/collections/{collection}/documents",
        )
        refusal = api.post(url, json={"text": "One more."}, headers=dict(http.headers))
        assert (refusal.status_code, refusal.json["code"]) == (507, "disk_full")
        assert api.get(url, headers=dict(http.headers)).status_code == 200
        with pytest.raises(UnavailableError, match="is full"):
            drain(store)
    drain(store)
    assert client.job(job).status == "succeeded"


def test_without_neo4j_the_api_answers_503(stack):
    with socket.socket() as unused, stack.http() as http:
        unused.bind(("127.0.0.1", 0))
        away = {"neo4j_uri": f"bolt://127.0.0.1:{unused.getsockname()[1]}"}
        api = create_app(stack.settings().model_copy(update=away)).test_client()
        reply = api.get("/v1/jobs", headers=dict(http.headers))
        assert (reply.status_code, reply.json["code"]) == (503, "neo4j_unavailable")
        assert reply.headers["Retry-After"]
        assert api.get("/healthz").status_code == 200


def test_a_document_that_hangs_its_worker_fails_after_three_attempts(
    stack, client, store, collection
):
    poison = client.submit(collection, long_text(2_000_000))
    others = client.submit_many(collection, ["Moss holds water.", "Ferns shade the wall."])
    with running(stack, "worker", workers=1, job_timeout=2):
        assert {job.status for job in client.wait_all(others)} == {"succeeded"}
        ended = client.wait(poison)
    assert (ended.status, ended.error.code, ended.attempts) == ("failed", "worker_lost", 3)


def test_a_slow_process_keeps_its_job_and_a_dead_workers_job_runs_again(
    stack, client, store, collection
):
    slow, orphan, third = (client.submit(collection, long_text(100_000, seed)) for seed in range(3))
    client.cancel(third)
    with running(stack, "worker", workers=1):
        stalled = process_of(store, slow)
        os.kill(stalled, signal.SIGSTOP)
        with running(stack, "worker", workers=1):
            process_of(store, orphan)
        with running(stack, "worker", workers=1):
            assert client.wait(orphan, timeout=90).attempts == 1
        assert process_of(store, slow) == stalled  # for longer than a lease by now
        os.kill(stalled, signal.SIGCONT)
        assert client.wait(slow).attempts == 0
    assert [client.job(job).status for job in (slow, orphan, third)] == [
        "succeeded",
        "succeeded",
        "cancelled",
    ]
    assert len(list(client.documents(collection))) == 2


def test_four_workers_writing_and_deleting_give_the_graph_of_one(stack, client, store, collection):
    kept = notes(30, paragraphs=2) + [
        {"id": f"n{n}", "text": f"{['Tin melts in heat', 'Heat melts tin'][n % 2]}, case {n}."}
        for n in range(20)
    ]
    client.submit_many(f"{collection}-calm", kept)
    drain(store)

    def come_and_go(note):
        client.wait(client.submit(collection, note["text"], id=f"passing-{note['id']}"))
        client.delete(collection, f"passing-{note['id']}")

    with running(stack, "worker", workers=4), ThreadPoolExecutor(6) as pool:
        passing = pool.map(come_and_go, notes(20, seed=1, paragraphs=2))
        jobs = list(pool.map(lambda note: client.submit(collection, note), kept))
        Broker(stack.settings()).wake(len(jobs))  # and each message twice
        list(passing)
        assert {job.outcome for job in client.wait_all(jobs)} == {"created"}

        query(store, "CALL gds.graph.project($name, 'Paper', '*')", name=f"themegraph-{uuid4()}")
        wait_for(lambda: projections(store) == ["theirs"], 30)
    assert graph_of(store, collection) == graph_of(store, f"{collection}-calm")

    log = [
        json.loads(line)
        for line in (stack.home / "worker.log").read_text().splitlines()
        if line.startswith("{")
    ]
    assert [line["message"] for line in log if line.get("job") == jobs[0].id] == ["Succeeded."]
