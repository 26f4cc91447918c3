"""What users stored with the released format 1 opens whole, whatever migrations there are now."""

import json
import re
from typing import get_args

import pytest

from tests.snapshots import graph_of
from tests.stacks import wait_for
from tests.upgrades.conftest import EXPORTED, FACTS, FORMAT_1
from themegraph import Client
from themegraph.errors import AccessError, ConflictError
from themegraph.model.questions.export import ExportFormat
from themegraph_cypher.invariants import breaches
from themegraph_service.operations import OPERATIONS

QUESTIONS = [served for served in OPERATIONS if served.method == "GET"]
QUERIES = {
    "search": {"q": "beaver dams"},
    "path": {"from": "beaver", "to": "salmon"},
    "trends": {"term": "beaver"},
    "compare": {"where": "site=north"},
    "breakdown": {"key": "site"},
}
MAY_BE_EMPTY = ("edits", "pairs", "rising")
AS_SUBMITTED = ("id", "title", "language", "date", "metadata", "text")


def exported(client, collection, form="jsonl", **query):
    lines = b"".join(client.export(collection, form, **query)).splitlines()
    return [json.loads(line) for line in lines]


def holds(new, old):
    """Whether a JSON value has all that an older one had. It may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def mentioning(word):
    return {line["id"] for line in EXPORTED if re.search(rf"(?i)\b{word}s?\b", line["text"])}


def test_a_half_upgraded_store_is_not_served_and_the_progress_is_shown(interruptions):
    assert interruptions
    for replies in interruptions:
        assert [reply.status_code for reply in replies.values()] == [200, 503, 503]
        progress = r"Upgrading the store from format \d+ to \d+: .+, [1-9]\d* of 16\."
        assert re.search(progress, replies["/readyz"].json["detail"])


def test_every_document_is_as_it_was(client, store):
    now = exported(client, "rivers")
    assert len(now) == len(EXPORTED)
    assert [old["id"] for new, old in zip(now, EXPORTED, strict=True) if not holds(new, old)] == []
    assert list(breaches(store)) == []


@pytest.mark.parametrize("served", QUESTIONS, ids=lambda served: served.function.__name__)
def test_every_question_is_answered(http, client, served):
    parts = {
        "collection": "rivers",
        "document_id": "beavers",
        "term": "beaver",
        "word": "dam",
        "phrase": client.document("rivers", "beavers").keyphrases[0].text,
        "topic_id": client.topics("rivers", wait=120).items[0].id,
        "job_id": FACTS["failed_job"],
    }
    path = re.sub(r"<(\w+)>", lambda part: str(parts[part[1]]), served.path)
    question = path.rpartition("/")[2]
    reply = http.get(path, params=QUERIES.get(question))
    assert reply.status_code == 200, reply.text
    assert question in MAY_BE_EMPTY or not re.search(
        r'"(items|steps|nodes|series)":\[\]', reply.text
    )


def test_answers_agree_with_the_texts(client):
    assert client.term("rivers", "beaver").documents == len(mentioning("beaver"))
    hits = client.search("rivers", '"weir"', limit=100)
    assert {hit.document_id for hit in hits} == mentioning("weir")
    assert client.search("rivers", "Teich")[0].document_id == "biber"
    north = {line["id"] for line in EXPORTED if line["metadata"].get("site") == "north"}
    found = {info.id for info in client.documents("rivers", where=["site=north"])}
    assert found - {"odd/é"} == north  # That one says "Site": " North ".
    assert {info.id for info in client.documents("rivers", since="2023")} == {
        *("biber", "salmon", "r3", "r4")
    }


@pytest.mark.parametrize("form", get_args(ExportFormat))
@pytest.mark.parametrize("name", ["rivers", "oversized"])
def test_every_export_is_written(client, name, form):
    assert b"".join(client.export(name, form))


def test_what_is_past_later_limits_is_listed_read_and_shown(stack, client, http):
    stored = {info.id: info for info in client.documents("oversized")}
    assert len(stored["title"].title) == 240_000
    assert len(stored["warnings"].warnings) == 2001
    assert len(stored["keys"].metadata) == 3000
    assert json.dumps(stored["nested"].metadata).count("{") == 198
    assert client.document("oversized", "cue").segments[0].start_time == 1e308
    assert len(exported(client, "oversized")) == len(stored)
    assert stack.cli("documents", "-c", "oversized").stdout
    for name in stored:
        assert client.describe("oversized", name, date="2020").date == "2020"
        assert client.document("oversized", name).date == "2020"


def test_unfinished_jobs_and_deletions_are_finished(client, store):
    assert {client.wait(job).status for job in FACTS["unfinished_jobs"]} == {"succeeded"}
    assert client.document("later", "versions").text.endswith("version 3.")
    assert client.job(FACTS["failed_job"]).error.message
    assert client.wait(client.retry(FACTS["failed_job"])).status == "failed"
    wait_for(lambda: not store.rows("collections/hidden", limit=1))
    assert {info.name for info in client.collections()} == {"empty", "later", "oversized", "rivers"}


def test_an_api_key_keeps_its_rights(stack):
    with Client(stack.settings().url, FACTS["key"]) as reader:
        assert [info.name for info in reader.collections()] == ["rivers"]
        with pytest.raises(AccessError):
            reader.delete("rivers", "peat")


def test_an_export_cursor_stays_valid(client):
    *changes, _ = exported(client, "rivers", "segments", cursor=FACTS["early_cursor"])
    assert {change["document_id"] for change in changes} == {"gone", "peat"}
    assert len(exported(client, "rivers", "segments", cursor=FACTS["last_cursor"])) == 1


def test_a_json_lines_export_is_ingested_whole(stack, client):
    stack.cli("ingest", FORMAT_1 / "rivers.jsonl", "-c", "copy")
    for new, old in zip(exported(client, "copy"), EXPORTED, strict=True):
        assert [new[name] for name in AS_SUBMITTED] == [old[name] for name in AS_SUBMITTED]
        assert holds(new["structure"], old["structure"])


def test_restored_into_a_running_stack_it_gives_the_same_graph_and_ends_later_cursors(
    stack, client, store
):
    """This upgrade is not interrupted, so the graphs show whether the kills left any trace."""

    def add(name):
        client.wait(client.submit("rivers", "Otters fish at dusk.", id=name))
        return exported(client, "rivers", "segments")[-1]["cursor"]

    resumed, lost = graph_of(store, "rivers"), add("lost")
    stack.cli("restore", FORMAT_1 / "store.dump", "--replace")
    client.topics("rivers", wait=120)
    assert graph_of(store, "rivers") == resumed
    assert client.term("rivers", "beaver").documents == len(mentioning("beaver"))

    add("in its place")
    add("and one more")
    with pytest.raises(ConflictError, match="restored"):
        exported(client, "rivers", "segments", cursor=lost)
    *changes, _ = exported(client, "rivers", "segments", cursor=FACTS["last_cursor"])
    assert {change["document_id"] for change in changes} == {"in its place", "and one more"}
