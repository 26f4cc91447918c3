"""Request bodies, which are received whole before the application is given a thread."""

import io
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, NoReturn

from werkzeug.exceptions import RequestEntityTooLarge

from themegraph.errors import ThemegraphError, UnavailableError

# Anyone may send this much, and it stays in memory. More needs a key, and goes to a temporary file.
SMALL_BYTES = 2**16
# What one process's temporary files may hold: three of the largest uploads.
SPOOL_BYTES = 2**29

KeyCheck = Callable[[], Awaitable[None]]
"""Raises a ThemegraphError unless the request comes with a key."""


class RefusedBody(io.RawIOBase):
    """A body that was not received. Reading it raises the reason, for the application to report."""

    def __init__(self, reason: Exception) -> None:
        self._reason = reason

    def readinto(self, _: object) -> NoReturn:
        """Raise the reason."""
        raise self._reason


class Spool:
    """Keeps the bodies that one process has in hand, and bounds the room that they take."""

    def __init__(self, max_body_bytes: int) -> None:
        self._max_body_bytes = max_body_bytes
        self._sizes: dict[IO[bytes], int] = {}

    @asynccontextmanager
    async def received(
        self, pieces: AsyncIterator[bytes], declared: int, require_key: KeyCheck
    ) -> AsyncIterator[tuple[IO[bytes] | RefusedBody, int]]:
        """Give a body as a file, and its length. `declared` is its Content-Length, or 0."""
        file: IO[bytes] = SpooledTemporaryFile(SMALL_BYTES)  # noqa: SIM115 - see `finally`
        body: IO[bytes] | RefusedBody = file
        try:
            try:
                length = await self._fill(file, pieces, declared, require_key)
            except (ThemegraphError, RequestEntityTooLarge) as reason:
                body, length = RefusedBody(reason), declared or SMALL_BYTES
            yield body, length
        finally:
            self._sizes.pop(file, None)
            with suppress(OSError):  # On a full disk, closing fails as the last write did.
                file.close()

    async def _fill(
        self, file: IO[bytes], pieces: AsyncIterator[bytes], declared: int, require_key: KeyCheck
    ) -> int:
        size, piece = 0, b""
        while True:
            size += len(piece)
            if max(size, declared) > SMALL_BYTES:
                if file not in self._sizes:
                    await require_key()
                if max(size, declared) > self._max_body_bytes:
                    raise RequestEntityTooLarge
                self._sizes[file] = size
                if sum(self._sizes.values()) > SPOOL_BYTES:
                    raise UnavailableError("busy", "Many uploads are under way. Try again soon.")
            _append(file, piece)
            if not (piece := await anext(pieces, b"")):
                file.seek(0)
                return size


def _append(file: IO[bytes], piece: bytes) -> None:
    try:
        file.write(piece)
        file.flush()
    except OSError as error:
        raise UnavailableError(
            "disk_full",
            "The API has no room for an upload in its temporary folder. Free some space.",
        ) from error
