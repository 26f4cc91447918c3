"""The room on a home's disk."""

import shutil
from pathlib import Path

# Neo4j writes as it starts and as it recovers. With less room than this, it would halt again.
ROOM_TO_START = 32 * 2**20


def shortage(home: Path) -> str | None:
    """Return a message if the disk of the home's store has too little room for Neo4j to start."""
    store = home.resolve() / "neo4j"
    free = shutil.disk_usage(next(each for each in (store, *store.parents) if each.exists())).free
    if free >= ROOM_TO_START:
        return None
    return (
        f"The disk of {home} is full: Neo4j needs {ROOM_TO_START // 2**20} MB free to start. "
        "Free some space."
    )
