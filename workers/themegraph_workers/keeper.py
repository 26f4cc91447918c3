"""The keeper: a thread of a worker's main process that makes sure nothing stays undone.

It runs outside the broker, which can lose messages, and outside the pool, where a long computation
could keep it from speaking for a process that is slow but alive.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from themegraph.errors import UnavailableError
from themegraph_cypher.attempts import LEASE_SECONDS, recover
from themegraph_cypher.schema import FORMAT_VERSION, migrate, stored_progress
from themegraph_cypher.store import Store
from themegraph_workers.broker import ERASE_COLLECTION, INGEST, REFRESH_TOPICS, Broker
from themegraph_workers.tasks import owner_name

BEAT_SECONDS = 1

logger = logging.getLogger(__name__)


class Keeper:
    def __init__(
        self,
        store: Store,
        broker: Broker,
        worker_id: str,
        pids: Callable[[], list[int]],
        busy: Callable[[], int],
    ) -> None:
        self._store, self._broker, self._id = store, broker, worker_id
        self._pids, self._busy = pids, busy
        self._in_touch_since = time.monotonic()
        self._last_beat = 0.0
        self._stopping = threading.Event()

    def start(self) -> None:
        """Beats have a thread of their own: the chores can wait on a lock, or on Redis."""
        for duty in (self._beat, self._chores):
            threading.Thread(target=self._repeat, args=[duty], daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        with suppress(UnavailableError):
            self._store.rows("workers/leave", id=self._id)

    def _repeat(self, duty: Callable[[], None]) -> None:
        while not self._stopping.is_set():
            try:
                duty()
            except UnavailableError:
                pass
            except Exception:
                logger.exception("The keeper stumbled, and goes on.")
            self._stopping.wait(BEAT_SECONDS)

    def _beat(self) -> None:
        processes = [owner_name(self._id, pid) for pid in self._pids()]
        self._store.rows("workers/beat", id=self._id, processes=processes, format=FORMAT_VERSION)
        if time.monotonic() - self._last_beat > LEASE_SECONDS / 2:
            self._in_touch_since = time.monotonic()
        self._last_beat = time.monotonic()

    def _chores(self) -> None:
        store, broker = self._store, self._broker
        if stored_progress(store).version < FORMAT_VERSION:  # An older backup was restored.
            migrate(store)
        in_touch = time.monotonic() - self._last_beat < LEASE_SECONDS / 2
        recover(store, in_touch and self._last_beat - self._in_touch_since > LEASE_SECONDS)
        store.rows("gds/sweep")
        store.rows("jobs/expire", age=int(store.settings.job_retention * 1000))
        idle = max(len(self._pids()) - self._busy(), 0)
        for job in store.rows("jobs/waiting", limit=idle):
            broker.send(INGEST, job["id"])
        for collection in store.rows("topics/due", limit=max(idle, 1)):
            broker.send(REFRESH_TOPICS, collection["name"])
        for collection in store.rows("collections/hidden")[:idle]:
            broker.send(ERASE_COLLECTION, collection["name"])
