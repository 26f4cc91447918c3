"""Which reader extracted a stored document, and whether that reader has changed since."""

from functools import cache

from themegraph.model.document import Document
from themegraph.model.submissions import Submission
from themegraph.reading.formats import READERS, reader_of
from themegraph.runtime.version import source_digest

PLAIN_TEXT = "none"
"""The reader of a text that came without a structure. Analysis works its layout out."""
STRUCTURED_TEXT = "sender"
"""The reader of a text whose sender gave its structure."""


def reader_version(submission: Submission) -> str:
    """Name the reader that extracts a submission now, with its version, as in "pdf+3f2a9c01"."""
    if isinstance(submission, Document):
        return STRUCTURED_TEXT if submission.structure else PLAIN_TEXT
    return _version(reader_of(submission.content, submission.filename))


@cache
def current_readers() -> list[str]:
    """List today's readers. A document with any other, or with none, must be sent again."""
    return [PLAIN_TEXT, STRUCTURED_TEXT, *map(_version, sorted(set(READERS.values())))]


def _version(reader: str) -> str:
    return f"{reader}+{source_digest('reading.formats', f'reading.{reader}')}"
