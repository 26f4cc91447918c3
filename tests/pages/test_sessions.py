import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest import mock
from urllib.parse import urlsplit

import pytest
from flask import Flask
from lxml import html
from pydantic import SecretStr

from tests.pages.conftest import Visitor
from themegraph.model.http import path_segment
from themegraph_cypher.keys import hash_of
from themegraph_service.app import create_app
from themegraph_service.pages.sessions import OPEN_TO_ALL, keep_sessions
from themegraph_service.pages.tokens import sign_in_link


def token_of(link):
    return urlsplit(link.strip()).fragment


def is_signed_in(visitor):
    return visitor.get("/").url.path == "/"


def cookie_of(settings, **session):
    """The name and the value that a home with these settings would give."""
    app = Flask(__name__)
    keep_sessions(app, settings)
    value = app.session_interface.get_signing_serializer(app).dumps(session)
    return app.config["SESSION_COOKIE_NAME"], value


@pytest.fixture
def key(http, collection):
    """Makes an API key that is named for this test's collection."""

    def make(**rights):
        return http.post("/v1/keys", json={"name": collection, **rights}).json()["key"]

    yield make
    http.delete(f"/v1/keys/{collection}")


def test_every_page_asks_a_stranger_to_sign_in(stack, visitor):
    routes = create_app(stack.settings()).url_map
    rules = [rule for rule in routes.iter_rules() if rule.endpoint.startswith("pages.")]
    csrf = visitor.csrf

    for rule in (rule for rule in rules if rule.endpoint not in OPEN_TO_ALL):
        parts = {name: "retry" if name == "action" else "1" for name in rule.arguments}
        method = "GET" if "GET" in rule.methods else "POST"
        answer = visitor.request(method, rule.build(parts)[1], data={"csrf": csrf})
        assert answer.url.path == "/sign-in", rule
    assert len(rules) > 20


def test_a_key_gives_a_cookie_that_scripts_other_sites_and_the_api_cannot_use(visitor, key):
    secret = key()

    cookie = visitor.sign_in(key=f" {secret}\n").history[0].headers["set-cookie"]

    assert is_signed_in(visitor)
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie and secret not in cookie
    assert visitor.get("/v1/collections").status_code == 401


def test_a_wrong_key_is_refused_with_the_reason(visitor):
    answer = visitor.sign_in(key="not a key")

    assert answer.status_code == 401 and "unknown or revoked" in answer.text
    assert not is_signed_in(visitor)


def test_revoking_a_key_ends_its_session(visitor, key, http, collection):
    visitor.sign_in(key=key()).raise_for_status()

    http.delete(f"/v1/keys/{collection}").raise_for_status()

    assert not is_signed_in(visitor)


def test_signing_out_ends_the_session(owner):
    owner.post("/sign-out", data={"csrf": owner.csrf})

    assert not is_signed_in(owner)


def test_a_keys_stored_hash_does_not_make_a_cookie(stack, visitor, key):
    settings, stored = stack.settings(), hash_of(key())
    name, genuine = cookie_of(settings, key=stored)
    _, made_up = cookie_of(settings.model_copy(update={"api_key": SecretStr(stored)}), key=stored)

    for value, expected in [(genuine, "/"), (made_up, "/sign-in"), (stored, "/sign-in")]:
        answer = visitor.get("/", headers={"Cookie": f"{name}={value}"})
        assert answer.url.path == expected


def test_two_homes_on_one_host_name_their_cookies_differently(stack):
    settings = stack.settings()
    neighbour = settings.model_copy(update={"port": settings.port + 1, "api_url": None})

    assert cookie_of(settings)[0] != cookie_of(neighbour)[0]


def test_a_link_signs_in_one_of_many_who_try_it_at_once(stack):
    token, url = token_of(stack.cli("link").stdout), stack.settings().url

    def tries(_):
        with Visitor(url) as visitor:
            visitor.sign_in(token=token)
            return is_signed_in(visitor)

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(tries, range(6))) == 1


def test_up_prints_a_link_that_signs_in(stack, visitor):
    (link,) = [word for word in stack.cli("up", "--detach").stdout.split() if "#" in word]

    visitor.sign_in(token=token_of(link))

    assert is_signed_in(visitor)


def test_an_old_link_and_another_homes_link_are_refused(stack, visitor):
    settings = stack.settings()
    with mock.patch("time.time", return_value=time.time() - 11 * 60):
        old = sign_in_link(settings)
    foreign = sign_in_link(settings.model_copy(update={"api_key": SecretStr("another home")}))

    for link in (old, foreign):
        answer = visitor.sign_in(token=token_of(link))
        assert answer.status_code == 401 and "themegraph link" in answer.text


def test_signing_in_leads_back_to_the_page_that_was_wanted(stack, visitor, rivers):
    wanted = f"/collections/{path_segment(rivers)}/search?q=otter%26eel"
    key = stack.settings().api_key.get_secret_value()

    arrived = visitor.sign_in(visitor.get(wanted).url, key=key)

    assert arrived.url.raw_path.decode() == wanted


@pytest.mark.parametrize("elsewhere", ["//a.invalid", "/\\a.invalid", "/\t/a.invalid", "x://a"])
def test_signing_in_never_leads_to_another_site(stack, visitor, elsewhere):
    form = {"csrf": visitor.csrf, "key": stack.settings().api_key.get_secret_value()}

    answer = visitor.post("/sign-in", params={"next": elsewhere}, data=form, follow_redirects=False)

    assert answer.headers["location"] in ("/a.invalid", "/x://a")


@pytest.mark.parametrize("headers", [{}, {"X-CSRF-Token": "a guess"}])
def test_a_change_without_the_csrf_token_is_refused(owner, http, collection, headers):
    where = {"collection": collection}

    answer = owner.post("/add/document", params=where, json={"text": "Eels."}, headers=headers)

    assert answer.status_code == 403
    assert http.get(f"/v1/collections/{collection}").status_code == 404


def test_a_read_only_key_is_offered_no_change_and_can_make_none(visitor, key, rivers):
    visitor.sign_in(key=key())
    base, form = f"/collections/{path_segment(rivers)}", {"csrf": visitor.csrf, "granularity": 1}

    assert visitor.page(f"{base}/documents/peat").xpath("//form[@method='post']/@action") == [
        "/sign-out"
    ]
    changes = [f"{base}/documents/peat/deletion", f"{base}/granularity", "/add/jobs/1/retry"]
    changes += [f"{base}/deletion", "/add/dismissal?collection=a", "/add/preview"]
    for path in [*changes, "/add/document?collection=a", "/add/table?collection=a"]:
        assert visitor.post(path, data=form).status_code == 403, path
    assert visitor.get("/add").status_code == 403


def test_a_limited_key_sees_its_own_collection_and_no_link_to_the_database(
    stack, visitor, key, library, rivers
):
    visitor.sign_in(key=key(write=True, collections=[library]))
    routes = create_app(stack.settings()).url_map.iter_rules()
    parts = {
        "collection": rivers,
        "document_id": "peat",
        "word": "bog",
        "phrase": "bog",
        "term": "bog",
        "topic_id": 0,
    }

    assert visitor.page("/").xpath("//a[@class='card']/h2/text()") == [library]
    for path in ("/", f"/collections/{library}/documents/examples%2Fpeat.txt"):
        assert "Neo4j" not in visitor.get(path).raise_for_status().text
    for rule in routes:
        if rule.rule.startswith("/collections/") and "GET" in rule.methods:
            path = rule.build({name: parts[name] for name in rule.arguments})[1]
            assert visitor.get(path).status_code == 403, path
    for path in ("/add", "/add/jobs"):
        assert visitor.get(path, params={"collection": rivers}).status_code == 403


def test_behind_https_and_a_prefix_the_cookie_is_secure_and_links_keep_the_prefix(stack, library):
    settings = stack.settings().model_copy(update={"api_url": "https://localhost/tools/tg"})
    app = create_app(settings)
    behind = app.test_client()

    with closing(app.extensions["themegraph"].database):
        asked = behind.get(f"/tools/tg/collections/{library}", follow_redirects=True)
        csrf = html.fromstring(asked.text).xpath("//input[@name='csrf']/@value")[0]
        form = {"csrf": csrf, "key": settings.api_key.get_secret_value()}
        query = asked.request.query_string.decode()
        answer = behind.post(f"/tools/tg/sign-in?{query}", data=form)
        page = html.fromstring(behind.get(answer.location).text)

    assert "Secure" in answer.headers["set-cookie"]
    assert "Path=/tools/tg;" in answer.headers["set-cookie"]
    assert page.xpath("//h1/text()") == [library]
    addresses = set(page.xpath("//@href | //@src | //@action")) - {"#main"}
    assert all(address.startswith("/tools/tg/") for address in addresses)
