"""Client connections. An event loop waits on them all, so a slow client holds no thread."""

import asyncio
import resource
import socket
import struct
from contextlib import suppress
from typing import ClassVar
from urllib.parse import quote_from_bytes

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

# Each may hold about 400 kB of a request or an answer in memory.
MAX_CONNECTIONS = 2048
# The time for a whole header, or for each 64 kB of a body. It also ends an unused connection.
REQUEST_SECONDS = 30.0
_ASCII = bytes(range(128))


def allow_many_files() -> None:
    """Raise this process's limit on open files, which is often 1,024, as far as it needs."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 4 * MAX_CONNECTIONS  # A socket and an upload each, and those not yet counted.
    most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


class ClientConnection(H11Protocol):
    """uvicorn's connection, with a deadline on each wait for the client.

    When there are too many, the one whose client has kept us waiting longest is dropped, so those
    who stall cannot lock others out. A request finds its connection in `scope["state"]`.
    """

    _deadlines: ClassVar[dict["ClientConnection", asyncio.TimerHandle]] = {}
    """The connections that wait for their clients, the longest wait first."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        """Start the wait for the first request."""
        super().connection_made(transport)
        self.app_state = {"connection": self}
        transport.set_write_buffer_limits(0)  # A write then waits until the last has gone out.
        self.await_client()
        files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        if len(self.connections) > min(MAX_CONNECTIONS, files // 4):
            next(iter(self._deadlines)).drop()

    def connection_lost(self, exc: Exception | None) -> None:
        """Forget the deadline."""
        self.stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """Accept a URL such as `?q=México`, which curl sends as it was typed and h11 refuses."""
        if self.conn.their_state is h11.IDLE and not data.isascii():
            line, newline, rest = data.partition(b"\n")
            data = quote_from_bytes(line, _ASCII).encode() + newline + rest
        super().data_received(data)

    def await_client(self, seconds: float | None = None) -> None:
        """Drop the connection unless another call, or `stop_waiting`, comes in time."""
        self.stop_waiting()
        if self in self.connections:
            self._deadlines[self] = self.loop.call_later(seconds or REQUEST_SECONDS, self.drop)

    def stop_waiting(self) -> None:
        """Lift the deadline, for as long as the service itself takes."""
        if deadline := self._deadlines.pop(self, None):
            deadline.cancel()

    def drop(self) -> None:
        """Close the connection at once."""
        self.stop_waiting()
        self.connections.discard(self)
        self.transport.abort()

    def reset(self) -> None:
        """Break the connection. Some clients take an orderly close for the end of the answer."""
        with suppress(OSError):
            no_linger = struct.pack("ii", 1, 0)
            client = self.transport.get_extra_info("socket")
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
        self.drop()
