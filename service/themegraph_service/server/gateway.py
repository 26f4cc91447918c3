"""Runs the Flask application from an event loop, on threads that never wait for a client."""

import asyncio
import contextvars
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from typing import Any, TypeVar
from wsgiref.types import WSGIApplication, WSGIEnvironment

from themegraph_service.problems import problem_response
from themegraph_service.server.bodies import RefusedBody, Spool
from themegraph_service.server.connections import ClientConnection

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Result = TypeVar("Result")

PIECE_BYTES = 2**16
# A program may work for a long time on what it has read of an export before it reads on.
READER_SECONDS = 600
# Reading a body takes several times its size in memory, so those past this are read one at a time.
LARGE_BYTES = 2**23
# These have threads of their own, so they are answered while all the others wait for Neo4j.
PROBES = ("/healthz", "/readyz")
PROBE_THREADS = 8

logger = logging.getLogger(__name__)


class Gateway:
    """An ASGI application that serves a WSGI one.

    `require_key` sees a request's headers, and raises unless it may send more than a small body.
    """

    def __init__(
        self,
        application: WSGIApplication,
        require_key: Callable[[WSGIEnvironment], None],
        threads: int,
        max_body_bytes: int,
    ) -> None:
        self._application, self._require_key = application, require_key
        self._spool = Spool(max_body_bytes)
        self._large_body = asyncio.Lock()
        self._threads = ThreadPoolExecutor(threads)
        self._probe_threads = {path: ThreadPoolExecutor(PROBE_THREADS) for path in PROBES}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        """Serve one request."""
        connection: ClientConnection = scope["state"]["connection"]
        run = _Runner(self._probe_threads.get(scope["path"], self._threads), connection)
        try:
            answer = await self._ask(_environ(scope), _request_pieces(receive, connection), run)
            try:
                await _send_answer(answer, send, run, connection)
            finally:
                if not answer.has_ended:
                    await run(answer.close)
        except Exception as error:
            if not isinstance(error, _ClientGoneError):
                logger.exception("An answer broke off.")
            connection.reset()
            while (await receive())["type"] != "http.disconnect":
                pass  # uvicorn would complain of an unfinished answer until it sees the loss.
        connection.await_client()

    async def _ask(
        self, environ: WSGIEnvironment, pieces: AsyncIterator[bytes], run: "_Runner"
    ) -> "_Answer":
        declared = int(environ.get("CONTENT_LENGTH", 0))
        require_key = partial(run, self._require_key, dict(environ))
        async with self._spool.received(pieces, declared, require_key) as (body, length):
            environ |= {"wsgi.input": body, "CONTENT_LENGTH": str(length)}
            is_large = length > LARGE_BYTES and not isinstance(body, RefusedBody)
            async with self._large_body if is_large else nullcontext():
                return await run(self._answer, environ)

    def _answer(self, environ: WSGIEnvironment) -> "_Answer":
        try:
            return _Answer(self._application, environ)
        except Exception as error:  # A stream failed in its first piece, so nothing has been sent.
            return _Answer(problem_response(error), environ)


class _ClientGoneError(Exception):
    """The client closed its connection, or was dropped, before the request was over."""


class _Runner:
    """Runs one request's blocking calls on a pool, all with the same context variables."""

    def __init__(self, threads: Executor, connection: ClientConnection) -> None:
        self._threads, self._connection = threads, connection
        self._context = contextvars.Context()

    async def __call__(self, function: Callable[..., Result], *arguments: object) -> Result:
        self._connection.stop_waiting()
        work = self._threads.submit(self._context.run, function, *arguments)
        return await asyncio.wrap_future(work)


class _Answer:
    """The application's answer, taken a piece at a time. Most are whole in their first piece."""

    def __init__(self, application: WSGIApplication, environ: WSGIEnvironment) -> None:
        self._body = application(environ, self._start)  # type: ignore[arg-type]
        self._chunks: Iterator[bytes] = iter(self._body)
        self.has_ended = False
        self.advance()

    def advance(self) -> None:
        self.piece = bytearray()
        try:
            for chunk in self._chunks:
                self.piece += chunk
                if len(self.piece) >= PIECE_BYTES:
                    return
        except BaseException:
            self.close()
            raise
        self.close()

    def close(self) -> None:
        self.has_ended = True
        if close := getattr(self._body, "close", None):
            close()

    def _start(self, status: str, headers: list[tuple[str, str]]) -> None:
        self.status = int(status[:3])
        self.headers = [(name.encode(), value.encode("latin-1")) for name, value in headers]


async def _request_pieces(receive: Receive, connection: ClientConnection) -> AsyncIterator[bytes]:
    """Each whole piece has one deadline, so a byte now and then gains a client no time."""
    has_more = True
    while has_more:
        connection.await_client()
        piece = bytearray()
        while has_more and len(piece) < PIECE_BYTES:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise _ClientGoneError
            piece += message["body"]
            has_more = message["more_body"]
        connection.stop_waiting()
        yield bytes(piece)


async def _send_answer(
    answer: _Answer, send: Send, run: _Runner, connection: ClientConnection
) -> None:
    async def write(message: Message) -> None:
        connection.await_client(READER_SECONDS)
        await send(message)
        if message.get("more_body") and connection.transport.is_closing():
            raise _ClientGoneError

    await write({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
    while True:
        for start in range(0, len(answer.piece), PIECE_BYTES):
            body = answer.piece[start : start + PIECE_BYTES]
            await write({"type": "http.response.body", "body": body, "more_body": True})
        if answer.has_ended:
            return await write({"type": "http.response.body"})
        await run(answer.advance)


def _environ(scope: Message) -> WSGIEnvironment:
    """A request as PEP 3333 has it, but for its body. `RAW_URI` is the target as it was sent."""
    path, query = scope["raw_path"].decode("latin-1"), scope["query_string"].decode("latin-1")
    environ = {
        "REQUEST_METHOD": scope["method"],
        "RAW_URI": f"{path}?{query}" if query else path,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": query,
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.url_scheme": scope["scheme"],
    }
    for name, value in scope["headers"]:
        # A name with an underscore could pass for another, and the body is no longer in chunks.
        if b"_" not in name and name != b"transfer-encoding":
            key = name.decode().upper().replace("-", "_")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            text = value.decode("latin-1")
            environ[key] = f"{environ[key]},{text}" if key in environ else text
    return environ
