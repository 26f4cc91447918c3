"""The keeper: threads in a worker's main process that record who is alive, and recover lost work.

It runs outside the broker, which can lose messages. It also runs outside the pool, where a long
computation could keep it from reporting a process that is slow but alive.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from themegraph.errors import UnavailableError
from themegraph_cypher.attempts import LEASE_SECONDS, recover
from themegraph_cypher.schema import (
    FORMAT_VERSION,
    migrate,
    require_current_format,
    stored_progress,
)
from themegraph_cypher.store import Store
from themegraph_cypher.topics.encoders import EncoderWatch
from themegraph_cypher.transactions import StallWatch
from themegraph_workers.broker import Broker
from themegraph_workers.duties import count_due

BEAT_SECONDS = 1

logger = logging.getLogger(__name__)


def owner_name(worker_id: str, pid: int) -> str:
    """Return the name under which a process of a worker's pool holds jobs."""
    return f"{worker_id}/{pid}"


class Keeper:
    """`pids` gives the pool's live processes, and `busy` how many of them have a message."""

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
        self._stalls, self._encoder = StallWatch(store), EncoderWatch(store, worker_id)
        self._in_touch_since = time.monotonic()
        self._last_beat = 0.0
        self._stopping = threading.Event()

    def start(self) -> None:
        """Start a thread for each routine, since tidying can wait on a lock, or on Redis."""
        for routine in (self._beat, self._end_stalls, self._encoder.look, self._tidy_and_wake):
            threading.Thread(target=self._repeat, args=[routine], daemon=True).start()

    def stop(self) -> None:
        """End the threads, and record that this worker has gone."""
        self._stopping.set()
        with suppress(UnavailableError):
            self._store.rows("workers/leave", id=self._id)

    def _repeat(self, routine: Callable[[], None]) -> None:
        while not self._stopping.is_set():
            try:
                routine()
            except UnavailableError:
                pass
            except Exception:
                logger.exception("The keeper met an error. It tries again in a second.")
            self._stopping.wait(BEAT_SECONDS)

    def _beat(self) -> None:
        processes = [owner_name(self._id, pid) for pid in self._pids()]
        self._store.rows("workers/beat", id=self._id, processes=processes, format=FORMAT_VERSION)
        if time.monotonic() - self._last_beat > LEASE_SECONDS / 2:
            self._in_touch_since = time.monotonic()
        self._last_beat = time.monotonic()

    def _end_stalls(self) -> None:
        require_current_format(self._store)  # A migration does compute while it holds a lock.
        self._stalls.look()

    def _tidy_and_wake(self) -> None:
        store = self._store
        if stored_progress(store).version < FORMAT_VERSION:  # An older backup was restored.
            migrate(store)
        in_touch = time.monotonic() - self._last_beat < LEASE_SECONDS / 2
        recover(store, in_touch and self._last_beat - self._in_touch_since > LEASE_SECONDS)
        store.rows("gds/sweep")
        store.rows("jobs/expire", age=int(store.settings.job_retention * 1000))
        idle = len(self._pids()) - self._busy()
        if idle > 0 and (due := count_due(store, idle)):
            self._broker.wake(due)
