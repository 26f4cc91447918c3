"""The store's format: checks before the first write, then the numbered migrations."""

import logging
import re
import time
from importlib.resources import files

from neo4j import Session
from neo4j.exceptions import ClientError

from themegraph.errors import ConflictError, UnavailableError
from themegraph_cypher.store import Store

MIGRATIONS = sorted((files(__package__) / "migrations").iterdir(), key=lambda path: path.name)
FORMAT_VERSION = len(MIGRATIONS)
OLDEST_NEO4J = (5, 26)
OLDEST_GDS = (2, 13)
LABELS = (
    "ApiKey Change Collection Document Job Projected Queue Segment Term Topic Word Worker"
).split()
_OUR_PREFIX = "themegraph_"

logger = logging.getLogger(__name__)


def open_store(store: Store) -> None:
    """Wait for Neo4j, however long it takes, and bring the store up to date."""
    waiting = False
    while True:
        try:
            migrate(store)
            return
        except UnavailableError as error:
            if not waiting:
                logger.info("Waiting. %s", error)
            waiting = True
            time.sleep(0.25)


def migrate(store: Store) -> None:
    """Every statement can run twice, so parts may start together, and a crash halfway is safe."""
    check_server(store)
    version = stored_format(store)
    if not version:
        _refuse_another_tools_data(store)
    for number, migration in enumerate(MIGRATIONS[version:], start=version + 1):
        with store.session() as session:
            for statement in migration.read_text(encoding="utf-8").split(";\n"):
                if statement.strip():
                    _run_unless_done(session, statement)
        store.rows("store/set_format", version=number)
        logger.info("The store now has format %d.", number)


def stored_format(store: Store) -> int:
    """0 for a database that themegraph has not used. A newer format is refused."""
    version: int = max((row["version"] or 0 for row in store.rows("store/format")), default=0)
    if version > FORMAT_VERSION:
        raise ConflictError(
            "newer_store",
            f"The store has format {version}, and this themegraph reads up to {FORMAT_VERSION}. "
            "Nothing was changed. Upgrade themegraph.",
        )
    return version


def check_server(store: Store) -> None:
    """Raise, saying what is missing, unless this is a Neo4j that has what we use."""
    (server,) = store.rows("store/server")
    if _numbers(server["version"]) < OLDEST_NEO4J:
        raise ConflictError(
            "neo4j_too_old", f"This is Neo4j {server['version']}. themegraph needs 5.26 or later."
        )
    gds = store.rows("store/gds")[0]["version"] if store.rows("store/has_gds") else None
    if gds is None or _numbers(gds) < OLDEST_GDS:
        raise ConflictError(
            "gds_missing",
            f"This Neo4j has {f'GDS {gds}' if gds else 'no Graph Data Science plugin'}. Install "
            "GDS 2.13 or later, and add gds.* to dbms.security.procedures.unrestricted.",
        )


def _run_unless_done(session: Session, statement: str) -> None:
    try:
        session.run(statement).consume()
    except ClientError as error:
        if "Equivalent" not in (error.code or ""):  # another part made it at this same moment
            raise


def _refuse_another_tools_data(store: Store) -> None:
    taken = {row["label"] for row in store.rows("store/labels_in_use", labels=LABELS)}
    for index in store.rows("store/indexes"):
        if not index["name"].startswith(_OUR_PREFIX):
            taken.update(set(index["labels"] or []) & set(LABELS))
    if taken and not store.rows("store/format"):  # another part may have just started the store
        raise ConflictError(
            "foreign_data",
            f"This database already uses the labels {', '.join(sorted(taken))}, and not for "
            "themegraph. Nothing was changed. Point THEMEGRAPH_NEO4J_URI or _DATABASE at another.",
        )


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)[:2]))
