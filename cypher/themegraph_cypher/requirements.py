"""What a Neo4j server must offer before themegraph writes anything to it."""

import re

from neo4j.exceptions import Neo4jError

from themegraph.errors import ConflictError
from themegraph_cypher.store import Store

OLDEST_NEO4J = (5, 26)
OLDEST_GDS = (2, 13)
LABELS = (
    "ApiKey Change Collection Document Job Queue Segment Subtopic Supertopic Term Topic Word Worker"
).split()
_OUR_PREFIX = "themegraph_"


def check_server(store: Store) -> None:
    """Raise, saying what is missing, unless this is a Neo4j that has what we use."""
    (server,) = store.rows("store/server")
    if _numbers(server["version"]) < OLDEST_NEO4J:
        raise ConflictError(
            "neo4j_too_old", f"This is Neo4j {server['version']}. themegraph needs 5.26 or later."
        )
    gds = _gds_version(store)
    if gds is None or _numbers(gds) < OLDEST_GDS:
        raise ConflictError(
            "gds_missing",
            f"This Neo4j has {f'GDS {gds}' if gds else 'no Graph Data Science plugin'}. Install "
            "GDS 2.13 or later, and add gds.* to dbms.security.procedures.unrestricted.",
        )


def _gds_version(store: Store) -> str | None:
    if not store.rows("store/has_gds"):
        return None
    try:
        return str(store.rows("store/gds")[0]["version"])
    except Neo4jError as error:
        if "versionless" not in str(error):
            raise
        raise ConflictError(
            "neo4j_unsupported",
            "This Neo4j is AuraDB, whose GDS runs apart from the database. Nothing was changed. "
            "themegraph needs one self-managed Neo4j server with the GDS plugin: leave "
            "THEMEGRAPH_NEO4J_URI unset, and `themegraph up` starts one.",
        ) from error


def refuse_foreign_data(store: Store) -> None:
    """Raise if another tool uses our labels, in a database that themegraph has not used yet."""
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
