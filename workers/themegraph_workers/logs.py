"""Logs as JSON lines on standard error. They name jobs, and never hold a key or a text.

An exception's message often quotes the value that caused it, which here is someone's document.
So a log gives an exception's type, its code and where it arose, and leaves its message out.
"""

import json
import logging
import os
import threading
import traceback
import warnings
from datetime import UTC, datetime

from neo4j.exceptions import Neo4jError

from themegraph.errors import ThemegraphError, UnavailableError

_FIELDS = ("job", "seconds", "operation", "status")
_PACKAGES = ("themegraph_cypher", "themegraph_workers", "themegraph_service")

logger = logging.getLogger(__name__)


class JsonLines(logging.Formatter):
    """Formats a record as one line of JSON, without the message of any exception in it."""

    def format(self, record: logging.LogRecord) -> str:
        """Return the record's line."""
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": _message(record),
            **{name: getattr(record, name) for name in _FIELDS if hasattr(record, name)},
        }
        if record.exc_info and (error := record.exc_info[1]):
            line["traceback"] = _traceback(error)
        return json.dumps(line)


def start_logging(**_: object) -> None:
    """Send this process's logs, warnings and threads' failures through `JsonLines`."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("neo4j").setLevel(logging.CRITICAL)  # the store reports outages itself
    for package in _PACKAGES:
        logging.getLogger(package).setLevel(logging.INFO)
    warnings.showwarning = _log_warning
    threading.excepthook = lambda failure: logger.error(
        "A thread stopped.", exc_info=failure.exc_value
    )


def _log_warning(
    message: object,
    category: type[Warning],
    filename: str,
    lineno: int,
    file: object = None,
    line: object = None,
) -> None:
    logger.warning("%s at %s:%d", category.__name__, filename, lineno)


def _message(record: logging.LogRecord) -> str:
    if record.exc_info and not record.name.startswith(_PACKAGES):
        return "An error was not handled."  # Celery and asyncio copy the exception's words here.
    if record.name.startswith(_PACKAGES) and isinstance(record.args, tuple) and record.args:
        return str(record.msg) % tuple(
            _summary(value) if isinstance(value, BaseException) else value for value in record.args
        )
    return record.getMessage()


def _summary(error: BaseException) -> str:
    """An exception's type, with whatever else about it cannot have come from a document."""
    name = type(error).__name__
    if isinstance(error, UnavailableError):
        return error.message  # It speaks of a server or a download.
    if isinstance(error, ThemegraphError | Neo4jError):
        return f"{name}: {error.code}"
    if isinstance(error, OSError) and type(error).__module__ == "builtins" and error.errno:
        return f"{name}: {os.strerror(error.errno)}"
    return name


def _traceback(error: BaseException) -> str:
    """The frames of an exception and of those that led to it, the first cause first."""
    chain = [error]
    while (cause := chain[0].__cause__ or chain[0].__context__) and cause not in chain:
        chain.insert(0, cause)
    return "\n".join(
        "".join(traceback.format_tb(each.__traceback__)) + _summary(each) for each in chain
    )
