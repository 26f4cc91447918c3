"""What workers do. Neo4j says what is due, and a worker's turn gives each duty some time.

So no duty waits in a queue behind another's backlog, however many messages were sent.
"""

import faulthandler
import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from themegraph.errors import ThemegraphError, UnavailableError
from themegraph.language.tagger import unload_idle
from themegraph_cypher.attempts import claim, release
from themegraph_cypher.deletion import erase_some
from themegraph_cypher.schema import require_current_format
from themegraph_cypher.store import Store
from themegraph_cypher.topics.refresh import refresh_topics
from themegraph_cypher.topics.vectors import encode_some
from themegraph_workers.ingestion import ingest

TURN_SECONDS = 2  # Then a duty makes way: for the others, and for a worker that is stopping.
IDLE_TAGGER_SECONDS = 60  # A stray text in another language would otherwise hold 200 MB for good.

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Upkeep:
    """Work on a collection that no job asks for."""

    due: str
    """A query for the `name` of each collection that needs it, most urgent first, up to $limit."""
    do: Callable[[Store, str], object]
    """Does it, or a short piece of it. Several processes may try one collection at once."""
    needs_room: bool = True
    """Whether it waits while the disk is down to its reserve."""


UPKEEP = [
    Upkeep("vectors/due", encode_some),
    Upkeep("topics/due", refresh_topics),
    Upkeep("collections/hidden", erase_some, needs_room=False),
]


def count_due(store: Store, limit: int) -> int:
    """Return how many processes, up to `limit`, would find something to do."""
    queries = ["jobs/claimable", *(upkeep.due for upkeep in UPKEEP)]
    return min(limit, sum(len(store.rows(query, limit=limit)) for query in queries))


def take_turn(store: Store, owner: str) -> bool:
    """Give each duty its time, jobs first. Returns whether any ran out of time, not of work."""
    try:
        require_current_format(store)
    except ThemegraphError:
        return False
    duties = [partial(_do_jobs, store, owner), *(partial(_do_upkeep, store, u) for u in UPKEEP)]
    unfinished = [_for_a_while(duty) for duty in duties]
    unload_idle(IDLE_TAGGER_SECONDS)
    return any(unfinished)


def _for_a_while(do_some: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + TURN_SECONDS
    while do_some():
        if time.monotonic() > deadline:
            return True
    return False


def _do_jobs(store: Store, owner: str) -> bool:
    try:
        if claims := claim(store, owner):
            with _time_limit(store.settings.job_timeout):
                ingest(store, claims)
    except Exception as error:
        logger.warning("Interrupted: %s", error, exc_info=not isinstance(error, UnavailableError))
        _release_when_possible(store, owner)
        return False
    return bool(claims)


def _do_upkeep(store: Store, upkeep: Upkeep) -> bool:
    try:
        if upkeep.needs_room:
            store.require_room()
        for collection in store.rows(upkeep.due, limit=1):
            upkeep.do(store, collection["name"])
            return True
    except ThemegraphError:
        pass  # The collection was deleted meanwhile, or Neo4j is away.
    except Exception:
        logger.exception("Upkeep went wrong, and will be tried again.")
    return False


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
