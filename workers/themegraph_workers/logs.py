"""Logs as JSON lines on standard error. They name jobs, and never hold a key or a text."""

import json
import logging
from datetime import UTC, datetime

_FIELDS = ("job", "seconds", "operation", "status")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage(),
            **{name: getattr(record, name) for name in _FIELDS if hasattr(record, name)},
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


def start_logging(**_: object) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("neo4j").setLevel(logging.CRITICAL)  # the store reports outages itself
    for package in ("themegraph_cypher", "themegraph_workers", "themegraph_service"):
        logging.getLogger(package).setLevel(logging.INFO)
