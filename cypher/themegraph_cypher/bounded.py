"""The store as requests use it: no wait lasts long, even if Neo4j is frozen.

The driver's calls cannot be given a deadline, and a frozen server holds them for minutes. So each
runs in a thread of its own, which the request can leave behind.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress

import neo4j

from themegraph.errors import UnavailableError
from themegraph.runtime.settings import Settings
from themegraph_cypher import failures
from themegraph_cypher.store import RACES, Store, T, query_text

SLOW_SECONDS = 0.5  # After this long, a caller wants to know whether Neo4j still answers.
FROZEN_SECONDS = 7  # The simplest query never takes this long, even in a garbage collection.


def in_background(work: Callable[[], T]) -> Future[T]:
    """Start `work` in a thread that does not keep the process from ending."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


class BoundedStore(Store):
    """A Store that waits for slow work only while Neo4j answers a probe beside it.

    Once a probe is overdue every call fails at once, so that requests do not pile up.
    """

    transaction_seconds: float = 120  # Deleting the largest document fits many times over.
    races = RACES  # A lock that was not granted in time is not waited for again.

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._probing = threading.Lock()
        self._probed_at: float | None = None

    def _retrying(self, work: Callable[[neo4j.Session], T]) -> T:
        self._require_no_overdue_probe()
        deadline = time.monotonic() + self.transaction_seconds + FROZEN_SECONDS
        working = in_background(lambda: Store._retrying(self, work))
        while not wait([working], SLOW_SECONDS).done:
            self._require_no_overdue_probe()
            if time.monotonic() > deadline:
                raise failures.busy()
            if self._probing.acquire(blocking=False):
                self._probed_at = time.monotonic()
                in_background(self._probe)
        return working.result()

    def _require_no_overdue_probe(self) -> None:
        if (started := self._probed_at) and time.monotonic() - started > FROZEN_SECONDS:
            raise failures.outage(self.settings)

    def _probe(self) -> None:
        try:
            while True:
                with suppress(UnavailableError), self.session() as session:
                    session.run(query_text("store/probe")).consume()
                    return
                time.sleep(SLOW_SECONDS)
        finally:
            self._probed_at = None
            self._probing.release()
