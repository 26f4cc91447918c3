"""Mailboxes: an mbox file, or a Maildir folder. Each message keeps its id as the box changes."""

import hashlib
import re
from collections.abc import Iterator
from email.parser import BytesHeaderParser
from typing import BinaryIO

from themegraph.model.document import MAX_FILE_BYTES

MBOX_OPENING = re.compile(rb"From \S+ .*\d\d:\d\d.*\r?\n")
"""The line before each message. A line of prose may start with "From" too, but has no time."""

_ESCAPED_FROM = re.compile(rb"(?m)^>(>*From )")
_MAILDIR_MESSAGE = re.compile(r"(.*/|)(?:cur|new)/([^/]+?)(?:[:;!]2,\w*)?")


def messages(mbox: BinaryIO, name: str) -> Iterator[tuple[str, bytes]]:
    """Yield the id and the bytes of each message in an mbox file, which may be of any size."""
    seen: set[str] = set()
    for message in _split(mbox):
        header = BytesHeaderParser().parsebytes(message[: 2**16])
        # Mail programs rewrite the headers that say whether a message has been read.
        fixed = [str(header[field]) for field in ("message-id", "from", "date", "subject")]
        body = re.split(rb"\n\r?\n", message, maxsplit=1)[-1].replace(b"\r", b"").strip()
        digest = hashlib.sha256(repr(fixed).encode() + body).hexdigest()[:12]
        if digest not in seen:  # a message under two labels is exported twice
            seen.add(digest)
            yield f"{name}/{digest}.eml", _ESCAPED_FROM.sub(rb"\1", message)


def maildir_id(path: str) -> str | None:
    """Return the id of a file in a Maildir, less what changes when its message is read."""
    found = _MAILDIR_MESSAGE.fullmatch(path)
    return f"{found[1]}{found[2]}.eml" if found else None


def _split(mbox: BinaryIO) -> Iterator[bytes]:
    message = bytearray()
    for line in iter(lambda: mbox.readline(MAX_FILE_BYTES), b""):
        if line.startswith(b"From ") and MBOX_OPENING.match(line[:300]):
            if message.strip():
                yield bytes(message)
            message.clear()
        elif len(message) <= MAX_FILE_BYTES:  # past that, it is refused when it is read
            message += line
    if message.strip():
        yield bytes(message)
