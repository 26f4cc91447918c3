"""The store's format, and running the migrations that bring an older one up to date.

Any number of parts may migrate at once. Each batch is done under one lock, by whichever part holds
it, and starts where the last one ended. So no batch is done twice, and a part that dies is not
missed.
"""

import logging
import math
import time
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from importlib import import_module
from importlib.resources import files
from pathlib import PurePath
from weakref import WeakKeyDictionary

from neo4j.exceptions import ClientError

from themegraph.errors import ConflictError, UnavailableError
from themegraph_cypher import migrations
from themegraph_cypher.attempts import LEASE_SECONDS
from themegraph_cypher.requirements import check_server, refuse_foreign_data
from themegraph_cypher.steps import Step
from themegraph_cypher.store import Row, Store, Transaction

MIGRATIONS = sorted(file.name for file in files(migrations).iterdir() if file.name[0].isdigit())
FORMAT_VERSION = len(MIGRATIONS)
LOG_SECONDS = 5
RECHECK_SECONDS = 1  # A restore restarts Neo4j, which takes longer, so none goes unnoticed.

logger = logging.getLogger(__name__)
_last_current: WeakKeyDictionary[Store, float] = WeakKeyDictionary()


@dataclass(frozen=True)
class Progress:
    """The store's format, and how far the migration to the next one has come."""

    version: int = 0
    """0 for a database that themegraph has not used."""
    step: int = 0
    doing: str = ""
    place: list[str] = field(default_factory=list)
    done: int = 0
    total: int = 0

    def __str__(self) -> str:
        count = f", {self.done:,} of {self.total:,}" if self.total else ""
        detail = f": {self.doing}{count}" if self.doing else ""
        return f"Upgrading the store from format {self.version} to {FORMAT_VERSION}{detail}."


def open_store(store: Store, *, upgrade: bool = True) -> None:
    """Wait for Neo4j, however long it takes, and then `migrate`."""
    last_reason = ""
    while True:
        try:
            migrate(store, upgrade=upgrade)
            return
        except UnavailableError as error:
            if error.message != last_reason:
                logger.info("Waiting. %s", error)
            last_reason = error.message
            time.sleep(0.25)


def migrate(store: Store, *, upgrade: bool = True) -> None:
    """Check the server, and bring the store up to date.

    Without `upgrade`, a store that has documents is left to another part, since it can take long.
    """
    check_server(store)
    if not stored_progress(store).version:
        _create(store)
    if not upgrade and store.rows("migrations/count_documents")[0]["documents"]:
        return
    logged = -math.inf
    while stored_progress(store).version < FORMAT_VERSION:
        store.require_room()
        _require_no_older_worker(store)
        progress = store.transact(partial(_advance, store))
        if progress.version == FORMAT_VERSION:
            logger.info("The store now has format %d.", FORMAT_VERSION)
        elif progress.done and time.monotonic() - logged > LOG_SECONDS:
            logger.info("%s", progress)
            logged = time.monotonic()


def stored_progress(store: Store) -> Progress:
    """Read the store's format. One that is newer than this themegraph's is refused."""
    return _progress_of(store.rows("store/format"))


def require_current_format(store: Store) -> None:
    """Raise unless every migration is done. This is cheap enough to call for each request.

    Parts keep asking, because an older backup can be restored while they run.
    """
    asked = time.monotonic()
    if asked - _last_current.get(store, -math.inf) < RECHECK_SECONDS:
        return
    if (progress := stored_progress(store)).version < FORMAT_VERSION:
        store.require_room()
        _require_no_older_worker(store)
        raise UnavailableError("upgrading", f"{progress} Any running worker does this.")
    _last_current[store] = asked


def _progress_of(rows: list[Row]) -> Progress:
    stored = rows[0]["progress"] if rows else {}
    if stored.get("version", 0) > FORMAT_VERSION:
        raise ConflictError(
            "newer_store",
            f"The store has format {stored['version']}, and this themegraph reads up to "
            f"{FORMAT_VERSION}. Nothing was changed. Upgrade themegraph.",
        )
    return Progress(**{name: stored[name] for name in stored.keys() & asdict(Progress()).keys()})


def _create(store: Store) -> None:
    """The first migration makes the node that the others lock, so it runs unlocked."""
    refuse_foreign_data(store)
    for statement in _statements(MIGRATIONS[0]):
        _run_statement(store, statement)
    store.rows("store/create")


def _require_no_older_worker(store: Store) -> None:
    """It would go on writing the old format, behind the migration's back."""
    if older := store.rows("workers/older", format=FORMAT_VERSION, within=LEASE_SECONDS * 1000):
        raise UnavailableError(
            "older_worker",
            f"The store cannot be upgraded while the worker {older[0]['id']} runs an older "
            "themegraph. Stop it.",
        )


def _advance(store: Store, transaction: Transaction) -> Progress:
    """Do the next batch, or else move on to the next step or migration."""
    progress = _progress_of(transaction.rows("store/lock"))
    if progress.version == FORMAT_VERSION:
        return progress
    remaining = _steps(store, MIGRATIONS[progress.version])[progress.step :]
    if not remaining:
        progress = Progress(progress.version + 1)
    elif not progress.doing:
        step = remaining[0]
        progress = replace(progress, doing=step.doing, total=step.count(transaction))
    elif advance := remaining[0].batch(transaction, progress.place):
        progress = replace(progress, place=advance.place, done=progress.done + advance.items)
    else:
        progress = Progress(progress.version, progress.step + 1)
    transaction.rows("store/set_progress", progress=asdict(progress))
    return progress


def _steps(store: Store, migration: str) -> list[Step]:
    if migration.endswith(".py"):
        return list(import_module(f"{migrations.__name__}.{PurePath(migration).stem}").STEPS)
    return [_statement_step(store, statement) for statement in _statements(migration)]


def _statements(migration: str) -> list[str]:
    text = (files(migrations) / migration).read_text(encoding="utf-8")
    return [statement for statement in text.split(";\n") if statement.strip()]


def _statement_step(store: Store, statement: str) -> Step:
    """Neo4j changes no index in a transaction that writes, so this runs beside the locking one."""
    return Step("building indexes", lambda _transaction, _place: _run_statement(store, statement))


def _run_statement(store: Store, statement: str) -> None:
    with store.session() as session:
        try:
            session.run(statement).consume()
        except ClientError as error:
            if "Equivalent" not in (error.code or ""):  # Another part made it at this same moment.
                raise
