"""Every operation in the OpenAPI document, with each kind of key."""

import re

import httpx
import pytest

from themegraph import Client
from themegraph.errors import AccessError


@pytest.fixture
def routes(http, client, library):
    values = {"collection": library, "job_id": next(client.jobs(library)).id, "topic_id": "0"}
    paths = http.get("/openapi.json").json()["paths"]
    found = [
        (method.upper(), re.sub(r"{(\w+)}", lambda match: values.get(match[1], "x"), path))
        for path, methods in paths.items()
        for method in methods
    ]
    assert len(found) > 30
    return found


def statuses(http, routes, key):
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    with httpx.Client(base_url=http.base_url, headers=headers, trust_env=False) as other:
        return {route: other.request(*route).status_code for route in routes}


@pytest.mark.parametrize("key", [None, "tg_invented"])
def test_without_a_valid_key_every_route_is_closed(http, routes, key):
    assert set(statuses(http, routes, key).values()) == {401}


def test_a_read_only_key_reads_and_does_nothing_else(http, client, routes, collection):
    for (method, path), status in statuses(http, routes, client.create_key(collection).key).items():
        allowed = method == "GET" and not path.startswith("/v1/keys")
        assert (status not in (401, 403)) if allowed else status == 403, (method, path)


def test_another_collections_key_learns_nothing(http, client, routes, collection):
    key = client.create_key(collection, write=True, collections=[collection]).key
    of_no_collection = {"/v1/jobs": 200, "/v1/collections": 200, "/v1/tables/preview": 422}
    for (method, path), status in statuses(http, routes, key).items():
        assert status == of_no_collection.get(path, 404 if "/jobs/" in path else 403), (
            method,
            path,
        )

    with Client(client.url, key) as limited:
        job = limited.wait(limited.submit(collection, "Moss holds water.", id="a"))
        assert list(limited.jobs()) == [job]
        assert [info.name for info in limited.collections()] == [collection]
        assert limited.graph(collection, "a").browser_url is None
    assert client.graph(collection, "a").browser_url
    foreign = {"id": next(client.jobs("library")).id}
    listed = http.get("/v1/jobs", params=foreign, headers={"Authorization": f"Bearer {key}"})
    assert listed.json()["items"] == []


def test_a_key_is_stored_hashed_and_stops_when_revoked(stack, http, client, cypher, collection):
    key = client.create_key(collection).key
    assert key not in str(cypher("MATCH (key:ApiKey) RETURN key")) + str(list(client.keys()))
    assert statuses(http, [("GET", "/v1/jobs")], key) == {("GET", "/v1/jobs"): 200}
    client.revoke_key(collection)
    assert statuses(http, [("GET", "/v1/jobs")], key) == {("GET", "/v1/jobs"): 401}
    assert not any(key in log.read_text() for log in (stack.home / "logs").iterdir())


def test_the_local_key_is_not_sent_to_another_address(stack, monkeypatch):
    monkeypatch.setenv("THEMEGRAPH_HOME", str(stack.home))
    assert Client().create_collection("local").name == "local"
    with pytest.raises(AccessError, match="Send an API key"):
        list(Client(stack.settings().url.replace("127.0.0.1", "localhost")).keys())
