"""A worker: a Celery pool with a process a core, and its keeper."""

import os
import socket
import uuid
from typing import Any

from celery import signals
from celery.worker import state

from themegraph.library import warm_up
from themegraph.runtime.settings import Settings
from themegraph_cypher.schema import open_store
from themegraph_cypher.store import Store
from themegraph_workers.broker import LOOK, Broker
from themegraph_workers.duties import take_turn
from themegraph_workers.keeper import Keeper, owner_name
from themegraph_workers.logs import start_logging

RECYCLE_KILOBYTES = 1_500_000  # a process that a huge document has grown is replaced when idle


def work(settings: Settings) -> None:
    """Run until told to stop."""
    start_logging()
    signals.setup_logging.connect(start_logging)  # or Celery would install its own
    warm_up()
    store, broker = Store(settings), Broker(settings)
    open_store(store)
    worker_id = f"{socket.gethostname()}-{uuid.uuid4().hex[:12]}"

    def look_for_work() -> None:
        if take_turn(store, owner_name(worker_id, os.getpid())):
            broker.wake(1)

    broker.celery.task(name=LOOK, shared=False)(look_for_work)

    worker: Any = broker.celery.Worker(
        hostname=worker_id,
        concurrency=settings.workers,
        max_memory_per_child=RECYCLE_KILOBYTES,
        quiet=True,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    keeper = Keeper(
        store,
        broker,
        worker_id,
        pids=lambda: _pool_pids(worker),
        busy=lambda: len(state.reserved_requests),
    )
    signals.worker_ready.connect(lambda **_: keeper.start(), weak=False)
    try:
        worker.start()
    finally:
        keeper.stop()


def _pool_pids(worker: Any) -> list[int]:
    try:
        return list(worker.pool.info["processes"])
    except AttributeError:  # how Celery says that the pool has stopped
        return []
