"""Nothing that was sent is ignored, nothing past a limit gets in, and a deletion tears no read."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from typing import get_args
from urllib.parse import quote

import httpx
import pytest
from werkzeug.test import Client as WsgiClient

from tests.texts import PARAGRAPHS, notes
from themegraph import Client
from themegraph.errors import NotFoundError
from themegraph.model import limits
from themegraph.model.questions.export import Export, ExportFormat
from themegraph_cypher import deletion
from themegraph_cypher.export import FORMATS, whole_or_broken
from themegraph_cypher.questions.selection import select
from themegraph_service.app import create_app
from themegraph_service.operations import OPERATIONS

TEXT = "Moss holds water."
BLOCK = {"start": 0, "end": len(TEXT)}


def nested(depth):
    return {"in": nested(depth - 1)} if depth else 1


def timed(seconds):
    return {"structure": {"blocks": [BLOCK], "cues": [{"offset": 0, "start": 0, "end": seconds}]}}


# By the word that a refusal must name: the fields of a given size, and the largest size allowed.
LIMITED = {
    "title": (lambda size: {"title": "t" * size}, limits.MAX_TITLE_CHARACTERS),
    "items": (lambda size: {"warnings": ["w"] * size}, limits.MAX_WARNINGS),
    "warnings": (lambda size: {"warnings": ["w" * size]}, limits.MAX_WARNING_CHARACTERS),
    "nested": (lambda size: {"metadata": nested(size)}, limits.MAX_METADATA_DEPTH),
    "cue": (timed, limits.MAX_CUE_SECONDS),
    "speaker": (
        lambda size: {"structure": {"blocks": [BLOCK | {"speaker": "s" * size}]}},
        limits.MAX_NAME_CHARACTERS,
    ),
    "pages": (
        lambda size: {"structure": {"blocks": [BLOCK], "pages": [0] * size}},
        len(TEXT) + limits.SPARE_PARTS,
    ),
}


@pytest.mark.parametrize("served", OPERATIONS, ids=lambda served: served.function.__name__)
def test_every_route_refuses_a_parameter_that_it_does_not_know(http, served):
    reply = http.request(served.method, re.sub(r"<\w+>", "1", served.path), params={"wear": "a=b"})
    assert (reply.status_code, reply.json()["code"]) == (422, "invalid_parameter")
    assert "wear" in reply.json()["detail"]


def test_a_deletion_with_a_condition_deletes_nothing(client, http, collection):
    client.wait(client.submit(collection, TEXT, metadata={"site": "south"}))
    url = f"/v1/collections/{collection}"
    assert http.delete(url, params={"where": "site=north"}).status_code == 422
    assert http.request("DELETE", url, json={"where": "site=north"}).status_code == 422
    assert http.get(url).json()["documents"] == 1


@pytest.mark.parametrize("named", LIMITED)
def test_a_field_is_taken_at_its_limit_and_refused_past_it(client, http, collection, named):
    fields, limit = LIMITED[named]
    url = f"/v1/collections/{collection}"
    past = {"id": "a", "text": TEXT, **fields(limit + 1)}
    refusal = http.post(f"{url}/documents", json=past)
    assert refusal.status_code in (413, 422)
    assert named in refusal.json()["detail"]
    (line,) = http.post(f"{url}/batches", content=json.dumps(past)).json()["items"]
    assert named in line["error"]["message"]

    job = http.post(f"{url}/documents", json=past | fields(limit)).json()["id"]
    assert client.wait(job).status == "succeeded"
    assert [info.id for info in client.documents(collection)] == ["a"]
    if named in ("title", "nested"):
        assert named in http.patch(f"{url}/documents/a", json=fields(limit + 1)).json()["detail"]


def test_a_files_own_long_title_is_cut(client, http, collection):
    page = f"<title>{'Moss ' * 5000}</title><p>{TEXT}</p>"
    job = http.post(f"/v1/collections/{collection}/documents", files={"file": ("a.html", page)})
    assert client.wait(job.json()["id"]).status == "succeeded"
    assert len(client.document(collection, "a.html").title or "") <= limits.MAX_TITLE_CHARACTERS


def test_no_export_reaches_its_end_if_its_collection_is_deleted(client, store, collection):
    client.wait_all(client.submit_many(collection, notes(12, paragraphs=1)))
    selection = select(store, collection)
    begun = []
    for form in get_args(ExportFormat):
        pieces = list(FORMATS[form].lines(selection, Export()))
        assert "".join(whole_or_broken(selection, iter(pieces))) == "".join(pieces)
        begun.append(whole_or_broken(selection, iter(pieces)))
    client.delete_collection(collection)
    for lines in begun:
        with pytest.raises(NotFoundError):
            list(lines)


def test_every_client_sees_an_export_break_off(client, http, store, collection):
    """The padding is more than sockets hold, so the export is under way at the deletion."""
    padding = {"padding": "p" * 900_000}
    texts = [{"id": f"d{n}", "text": TEXT, "metadata": padding} for n in range(40)]
    client.wait_all(client.submit_many(collection, texts))
    url, received = f"/v1/collections/{collection}/export?format=segments", b""
    with http.stream("GET", url) as response:
        assert response.status_code == 200
        deletion.hide_collection(store, collection)
        with pytest.raises(httpx.TransportError):
            for piece in response.iter_bytes():
                received = received[-100:] + piece
    assert b'"cursor"' not in received


def test_reading_a_collection_while_it_is_deleted_gives_answers_or_404(client, http, collection):
    url = f"/v1/collections/{collection}"
    routes = ["/documents", "/search?q=water", "/keyphrases", "/terms/water", "/topics", "/summary"]
    routes += [f"/documents/note-0003{part}" for part in ("", "/graph", "/similar")]

    def read_until_gone(route):
        statuses = set()
        while not statuses - {200}:
            statuses.add(http.get(url + route).status_code)
        return statuses - {200}

    for seed in range(2):
        client.wait_all(client.submit_many(collection, notes(15, seed, paragraphs=1)))
        with ThreadPoolExecutor(len(routes)) as pool:
            reading = pool.map(read_until_gone, routes)
            client.search(collection, "water")
            client.delete_collection(collection)
            assert list(reading) == [{404}] * len(routes)


def test_a_read_that_a_deletion_tears_is_answered_as_404(
    stack, client, http, store, collection, monkeypatch
):
    client.wait(client.submit(collection, PARAGRAPHS[0], id="a"))

    def torn(*_):
        deletion.hide_collection(store, collection)
        raise KeyError("a")

    monkeypatch.setattr("themegraph_cypher.documents.read_documents", torn)
    api = create_app(stack.settings()).test_client()
    reply = api.get(f"/v1/collections/{collection}/documents/a", headers=dict(http.headers))
    assert (reply.status_code, reply.json["code"]) == (404, "collection_not_found")


@pytest.mark.parametrize(
    ("absent", "name"), [(["RAW_URI"], "a/b é"), (["RAW_URI", "REQUEST_URI"], "50% é")]
)
def test_routing_works_under_a_server_that_gives_no_raw_uri(stack, client, http, absent, name):
    app = create_app(stack.settings())

    def other_server(environ, start):
        return app({key: value for key, value in environ.items() if key not in absent}, start)

    client.create_collection(name)
    url = f"/v1/collections/{quote(name, safe='')}"
    assert WsgiClient(other_server).get(url, headers=dict(http.headers)).json["name"] == name
    client.delete_collection(name)


def test_a_client_is_made_for_an_ipv6_host(monkeypatch):
    monkeypatch.setenv("THEMEGRAPH_HOST", "::1")
    monkeypatch.setenv("THEMEGRAPH_PORT", "8123")
    with Client() as connected:
        assert connected.url == "http://[::1]:8123"
