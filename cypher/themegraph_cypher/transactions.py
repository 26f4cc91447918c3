"""Other transactions on the server: those that hold everyone up, and those that hold memory."""

import logging
import re
import time

from themegraph_cypher.store import OURS, Store

# Ordinary work holds a lock for milliseconds between queries, so this is a frozen process.
STALL_SECONDS = 10
NOTABLE_BYTES = 8 * 2**20  # A transaction that writes a few articles holds more.

logger = logging.getLogger(__name__)


class StallWatch:
    """Ends a transaction of ours that keeps others waiting for its locks while it runs nothing.

    Its process finds out if it ever wakes, and puts its jobs back.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._stalled_since: dict[str, float] = {}

    def look(self) -> None:
        """Call this about once a second. A stall is what every look finds for STALL_SECONDS."""
        rows, now = self._store.rows("store/transactions"), time.monotonic()
        awaited = {name for row in rows for name in re.findall(r"[\w.-]+-\d+", row["status"])}
        self._stalled_since = {
            row["id"]: self._stalled_since.get(row["id"], now)
            for row in rows
            if row["id"] in awaited and row["idle"] and row["marks"] == OURS
        }
        for name, since in self._stalled_since.items():
            if now - since > STALL_SECONDS:
                logger.warning("Ending %s, which holds locks and has stalled.", name)
                self._store.rows("store/terminate", id=name)


def others_hold_memory(store: Store) -> bool:
    """Return whether the transactions that are open now could explain a shortage of memory."""
    return bool(sum(row["bytes"] for row in store.rows("store/transactions")) > NOTABLE_BYTES)
