"""How the files in this folder were made: by commit b9a85d1, whose store is format 1.

    git worktree add ../released b9a85d1
    cd ../released
    PYTHONPATH=.:cli:cypher:service:workers python ../themegraph/tests/upgrades/format1/make.py

`store.dump` is its backup, `rivers.jsonl` its export of one collection, and `facts.json` what else
it answered. They stand for what users have, so make them again only with that commit.
"""

import contextlib
import json
import os
import shutil
import signal
import tempfile
from pathlib import Path

from tests.stacks import Stack
from tests.texts import BEAVERS, EXAMPLES, PARAGRAPHS, PEAT, SALMON
from themegraph_cypher.attempts import claim
from themegraph_cypher.deletion import condemn_collection
from themegraph_cypher.store import Store

HERE = Path(__file__).parent
GERMAN = (
    "Die Biber bauen ihre Dämme aus Ästen und Schlamm. Hinter dem Damm staut sich der Bach zu "
    "einem Teich. Im Teich laichen Frösche, und der Biber lagert dort Äste für den Winter.\n\n"
    "Die Bauern am Bach fürchten nasse Wiesen. Ein Rohr im Damm senkt den Teich, ohne die Biber "
    "zu vertreiben."
)
SURVEY = """id,date,site,visits,answer
r1,2022-05-01,north,3,The beaver dam flooded our lower field twice this spring.
r2,2022-06-11,north,12,Since the beavers came the stream runs all summer.
r3,2023-02-20,south,7,We saw salmon above the old weir for the first time.
r4,2023-09-02,south,1,The drained peat cracks in summer and the ditch runs brown.
"""
ODD_METADATA = {"": 1, "a`b.c": "x", "Site": " North ", "big": 2**70, "mixed": [1, "a", None]}


def nested(depth):
    return {"in": nested(depth - 1)} if depth else "core"


def fill(client, stack, scratch):
    rivers = {
        "beavers": (BEAVERS, "2021-03-04", {"site": "north", "visits": 2, "tags": ["dam", "pond"]}),
        "peat": (PEAT, "2022", {"site": "south", "checked": True, "plot": {"row": 4}}),
        "salmon": (SALMON, "2023-10", {"site": "south", "visits": 9.5}),
        "biber": (GERMAN, "2024-01-15", {"site": "north"}),
        "odd/é": (PARAGRAPHS[0], None, ODD_METADATA),
        "gone": (PARAGRAPHS[1], None, {}),
    }
    for name, (text, date, metadata) in rivers.items():
        client.wait(client.submit("rivers", text, id=name, date=date, metadata=metadata))
    (scratch / "survey.csv").write_text(SURVEY)
    for name in ("floods.md", "meeting.vtt"):
        shutil.copy(EXAMPLES / name, scratch)
    with contextlib.chdir(scratch):
        stack.cli("ingest", "floods.md", "meeting.vtt", "survey.csv", "--collection", "rivers")
    early = cursor(client)
    client.delete("rivers", "gone")
    client.describe("rivers", "peat", title="Peat, retitled")
    client.wait(client.submit("abandoned", PARAGRAPHS[2]))
    client.create_collection("empty")
    return early


def fill_past_later_limits(client, http):
    text = PARAGRAPHS[3]
    cues = [{"offset": 0, "start": 1e308, "end": 1e308}]
    for name, fields in {
        "title": {"title": "Long title. " * 20_000},
        "warnings": {"warnings": ["A long warning. " * 1000, *map(str, range(2000))]},
        "nested": {"metadata": nested(198)},
        "keys": {"metadata": {f"key {number}": number for number in range(3000)}},
        "cue": {"structure": {"blocks": [{"start": 0, "end": len(text)}], "cues": cues}},
    }.items():
        job = post(http, "oversized", json={"id": name, "text": text, **fields})
        assert client.wait(job).status == "succeeded"


def leave_unfinished(http, store):
    """With the workers frozen: a running job, queued ones, and a deletion that was only begun."""
    jobs = [post(http, "later", json={"id": "running", "text": PARAGRAPHS[4]})]
    assert claim(store, "dead/1")
    for version in (1, 2, 3):
        text = f"{PARAGRAPHS[5]} This is version {version}."
        jobs.append(post(http, "later", json={"id": "versions", "text": text}))
    jobs.append(post(http, "later", files={"file": ("notes.md", b"# Moss\n\nMoss holds water.")}))
    oversized = {"id": "title", "text": PARAGRAPHS[6], "title": "Long title. " * 20_000}
    jobs.append(post(http, "later", json=oversized))
    condemn_collection(store, "abandoned")  # Hidden, and left for the workers to erase.
    return jobs


def post(http, collection, **body):
    reply = http.post(f"/v1/collections/{collection}/documents", **body)
    return reply.raise_for_status().json()["id"]


def cursor(client):
    return json.loads(b"".join(client.export("rivers", "segments")).splitlines()[-1])["cursor"]


with tempfile.TemporaryDirectory() as scratch, Stack(Path(scratch, "home")) as stack:
    stack.up(workers=1)
    with stack.client() as client, stack.http() as http:
        facts = {"early_cursor": fill(client, stack, Path(scratch))}
        fill_past_later_limits(client, http)
        facts["failed_job"] = post(http, "later", files={"file": ("torn.pdf", b"%PDF-1.7 torn")})
        assert client.wait(facts["failed_job"]).status == "failed"
        facts["topics"] = [topic.label for topic in client.topics("rivers", wait=120).items]
        facts["last_cursor"] = cursor(client)
        facts["key"] = client.create_key("reader", collections=["rivers"]).key
        (HERE / "rivers.jsonl").write_bytes(b"".join(client.export("rivers", "jsonl")))
        worker = stack.status()["pids"]["worker"]
        os.killpg(worker, signal.SIGSTOP)
        facts["unfinished_jobs"] = leave_unfinished(http, Store(stack.settings()))
    stack.down()
    stack.cli("backup", HERE / "store.dump")
    (HERE / "facts.json").write_text(json.dumps(facts, indent=2) + "\n")
