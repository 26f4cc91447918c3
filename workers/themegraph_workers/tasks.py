"""The Celery tasks. Each asks Neo4j what there is to do, whatever its message says."""

import faulthandler
import logging
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from themegraph.errors import ThemegraphError, UnavailableError
from themegraph_cypher.attempts import claim, release
from themegraph_cypher.deletion import erase_collection
from themegraph_cypher.schema import require_current_format
from themegraph_cypher.store import Store
from themegraph_cypher.topics import refresh_topics
from themegraph_workers.broker import ERASE_COLLECTION, INGEST, REFRESH_TOPICS, Broker
from themegraph_workers.ingestion import ingest

TURN_SECONDS = 2  # then a task makes way: for other tasks, and for a worker that is stopping

logger = logging.getLogger(__name__)


def owner_name(worker_id: str, pid: int) -> str:
    return f"{worker_id}/{pid}"


def register_tasks(broker: Broker, store: Store, worker_id: str) -> None:
    def ingest_waiting(job_id: str) -> None:
        owner = owner_name(worker_id, os.getpid())
        deadline = time.monotonic() + TURN_SECONDS
        try:
            require_current_format(store)
            while claims := claim(store, owner):
                with _time_limit(store.settings.job_timeout):
                    ingest(store, claims)
                if time.monotonic() > deadline:
                    broker.send(INGEST, job_id)
                    return
        except Exception as error:
            logger.warning(
                "Interrupted: %s", error, exc_info=not isinstance(error, UnavailableError)
            )
            _release_when_possible(store, owner)

    def refresh(collection: str) -> None:
        with suppress(ThemegraphError):  # deleted meanwhile, or an outage: the keeper asks again
            require_current_format(store)
            refresh_topics(store, collection)

    def erase_some(collection: str) -> None:
        with suppress(UnavailableError):
            require_current_format(store)
            erase_collection(store, collection, TURN_SECONDS)

    tasks = {INGEST: ingest_waiting, REFRESH_TOPICS: refresh, ERASE_COLLECTION: erase_some}
    for name, task in tasks.items():
        broker.celery.task(name=name, shared=False)(task)


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """End the process if it hangs. This watchdog needs no GIL, so C code cannot hold it off."""
    faulthandler.dump_traceback_later(seconds, exit=True, file=sys.__stderr__ or 2)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


def _release_when_possible(store: Store, owner: str) -> None:
    """This process lives, so nobody else will ever put its jobs back."""
    while True:
        time.sleep(0.5)
        with suppress(Exception):
            return release(store, owner)
