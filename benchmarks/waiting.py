"""Waiting for what workers do after the last job has ended."""

from contextlib import closing

from tests.stacks import Stack, wait_for
from themegraph_cypher.store import Store

PATIENCE = 3600  # seconds
COLLECTIONS = "MATCH (c:Collection) RETURN c.name"
STALE_COLLECTIONS = "MATCH (c:Collection) WHERE c.topics_revision < c.revision RETURN c.name"


def wait_until_none(stack: Stack, query: str) -> None:
    """Return once a query has no rows."""
    with closing(Store(stack.settings())) as store, store.session() as session:
        wait_for(lambda: not session.run(query).data(), PATIENCE)
