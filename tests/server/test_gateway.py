"""The gateway under a real uvicorn, with small limits and an application that can misbehave."""

import socket
import threading
import urllib.request
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import httpx
import pytest
import uvicorn
from flask import Flask, Response, request

from tests.stacks import wait_for
from themegraph.errors import AccessError, NotFoundError
from themegraph_service.problems import problem_response
from themegraph_service.server import UVICORN_OPTIONS, bodies, connections, gateway

KEY = {"Authorization": "yes"}
MAX_BODY = 2**20
LINE = b"x" * 1023 + b"\n"


def require_key(environ):
    if "HTTP_AUTHORIZATION" not in environ:
        raise AccessError("unauthorized", "No key.")


def application(seen):
    app = Flask(__name__)
    app.register_error_handler(Exception, problem_response)
    app.add_url_rule("/healthz", "alive", lambda: request.args.get("q", "alive"))
    app.add_url_rule("/echo", "echo", lambda: request.get_data(), methods=["POST"])

    @app.get("/block")
    def block():
        seen.blocked += 1
        return str(seen.release.wait(60))

    @app.get("/lines/<int:count>/<ending>")
    def lines(count, ending):
        def stream():
            try:
                for _ in range(count):
                    seen.lines += 1
                    yield LINE
                if ending == "fail":
                    raise NotFoundError("gone", "It was deleted.")
            finally:
                seen.closed += 1

        return Response(stream())

    return app


@pytest.fixture
def served():
    """A gateway with two threads. `connect` opens a socket to it, and sends some bytes."""
    seen = SimpleNamespace(lines=0, closed=0, blocked=0, release=threading.Event())
    app = gateway.Gateway(application(seen), require_key, threads=2, max_body_bytes=MAX_BODY)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, **UVICORN_OPTIONS))
    with ExitStack() as opened:
        listener = opened.enter_context(socket.create_server(("127.0.0.1", 0)))
        address = listener.getsockname()

        def connect(sent):
            client = opened.enter_context(socket.create_connection(address, timeout=60))
            client.sendall(sent)
            return client

        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        seen.url, seen.connect = "http://{}:{}".format(*address), connect
        seen.http = opened.enter_context(httpx.Client(base_url=seen.url, trust_env=False))
        seen.http.timeout = 60
        yield seen
        seen.release.set()
        server.should_exit = server.force_exit = True
        thread.join()


def upload(length, sent, key=True):
    head = f"POST /echo HTTP/1.1\r\nHost: a\r\nContent-Length: {length}\r\n"
    return (head + ("Authorization: yes\r\n" if key else "") + "\r\n").encode() + b"x" * sent


def is_dropped(client):
    with suppress(ConnectionError):
        return client.recv(1) == b""
    return True


@pytest.mark.parametrize("size", [0, 1, bodies.SMALL_BYTES, bodies.SMALL_BYTES + 1, MAX_BODY])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_arrives_whole(served, size, chunked):
    body = bytes(index % 251 for index in range(size))
    content = iter([body[: size // 2], body[size // 2 :]]) if chunked else body
    assert served.http.post("/echo", content=content, headers=KEY).content == body


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    ("size", "headers", "status"),
    [(bodies.SMALL_BYTES, {}, 200), (bodies.SMALL_BYTES + 1, {}, 401), (MAX_BODY + 1, KEY, 413)],
)
def test_only_a_key_sends_a_large_body_and_none_a_huge_one(served, size, headers, status, chunked):
    content = iter([bytes(size)]) if chunked else bytes(size)
    assert served.http.post("/echo", content=content, headers=headers).status_code == status


@pytest.mark.parametrize(("key", "status"), [(False, b"401"), (True, b"413")])
def test_a_body_is_refused_before_it_is_sent(served, key, status):
    assert served.connect(upload(MAX_BODY + 1, 0, key)).recv(12).endswith(status)


def test_uploads_share_a_bounded_room_which_they_give_back(served, monkeypatch):
    monkeypatch.setattr(bodies, "SPOOL_BYTES", MAX_BODY)

    def status():
        return served.http.post("/echo", content=bytes(MAX_BODY), headers=KEY).status_code

    stalled = served.connect(upload(MAX_BODY, MAX_BODY // 2))
    wait_for(lambda: status() == 503)
    assert served.http.post("/echo", content=b"small").content == b"small"
    stalled.close()
    wait_for(lambda: status() == 200)


@pytest.mark.parametrize(
    "sent", [b"", b"GET /healthz HT", upload(100, 1), upload(MAX_BODY, 99_000)]
)
def test_a_client_that_stalls_is_dropped(served, monkeypatch, sent):
    monkeypatch.setattr(connections, "REQUEST_SECONDS", 0.2)
    assert is_dropped(served.connect(sent))


def test_a_byte_now_and_then_gains_no_time(served, monkeypatch):
    monkeypatch.setattr(connections, "REQUEST_SECONDS", 1)
    client = served.connect(upload(60_000, 0))
    with pytest.raises(ConnectionError):
        wait_for(lambda: client.sendall(b"x"), seconds=30)


def test_the_services_own_time_does_not_count_against_a_client(served, monkeypatch):
    monkeypatch.setattr(connections, "REQUEST_SECONDS", 1)
    waiting = served.connect(b"GET /block HTTP/1.1\r\nHost: a\r\n\r\n")
    wait_for(lambda: served.blocked)
    assert is_dropped(served.connect(b""))
    served.release.set()
    assert waiting.recv(12).endswith(b"200")


def test_the_longest_stalled_connection_makes_room(served, monkeypatch):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS", 5)
    monkeypatch.setattr(connections, "REQUEST_SECONDS", 600)
    oldest, *_ = (served.connect(b"GET /") for _ in range(5))
    assert served.http.get("/healthz").text == "alive"
    assert is_dropped(oldest)


def test_a_probe_is_answered_while_every_thread_is_busy(served):
    for _ in range(3):
        served.connect(b"GET /block HTTP/1.1\r\nHost: a\r\n\r\n")
    wait_for(lambda: served.blocked == 2)
    assert served.http.get("/healthz", timeout=30).text == "alive"


def test_readers_who_stall_hold_no_thread_and_little_memory(served, monkeypatch):
    monkeypatch.setattr(gateway, "READER_SECONDS", 5)
    for _ in range(3):
        served.connect(b"GET /lines/1000000/end HTTP/1.1\r\nHost: a\r\n\r\n")
    assert served.http.get("/lines/200/end").content == LINE * 200
    wait_for(lambda: served.closed == 4)
    assert served.lines < 100_000  # what the sockets' buffers took, of three million


def test_a_stream_that_fails_at_once_is_an_ordinary_error(served):
    assert served.http.get("/lines/3/fail").json()["code"] == "gone"


def test_a_stream_that_fails_later_is_broken_for_every_client(served):
    with pytest.raises(httpx.TransportError):
        served.http.get("/lines/200/fail")
    # Neither urllib's lines nor HTTP/1.0 can tell an orderly close from the end.
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(ConnectionResetError):
        list(opener.open(f"{served.url}/lines/200/fail"))
    with pytest.raises(ConnectionResetError):
        served.connect(b"GET /lines/200/fail HTTP/1.0\r\n\r\n").makefile("rb").read()
    assert served.connect(b"GET /lines/200/end HTTP/1.0\r\n\r\n").makefile("rb").read()


def test_a_url_may_be_sent_as_it_was_typed(served):
    answer = served.connect("GET /healthz?q=México HTTP/1.0\r\n\r\n".encode()).makefile("rb").read()
    assert answer.decode().endswith("México")
