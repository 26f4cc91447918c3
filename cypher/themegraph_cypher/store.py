"""The connection to Neo4j. Every query is a file under `queries/`, named by its path."""

import math
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from typing import Any, Protocol, TypeVar

import neo4j
from neo4j import exceptions

from themegraph.runtime.settings import Settings
from themegraph_cypher import failures

Row = dict[str, Any]
T = TypeVar("T")

ATTEMPTS = 5
READINGS = 20  # of something that changes every time, before a reader gives up
RESERVED_BYTES = 256 * 2**20  # New work stops here, and leaves the rest to what is under way.
OURS = {"app": "themegraph"}  # marks our transactions, on a server that others use too
# What a transaction meets when it races another: a deadlock, or a node deleted under it.
RACES = ("DeadlockDetected", "EntityNotFound", "Outdated")
# A record that is freed while it is being read gives these. So does a real fault, but every time.
_TORN_READS = ("Statement.ExecutionFailed", "General.UnknownError")


class Cypher(Protocol):
    """A Store, which commits each query alone, or one of its Transactions."""

    def rows(self, query: str, /, **parameters: object) -> list[Row]:
        """Run the query of this name, and return all its rows."""

    def unchanged(self, version: Callable[["Cypher"], object], read: Callable[["Cypher"], T]) -> T:
        """Return what `read` finds while `version` stays the same, with no commit seen in part."""


@cache
def query_text(name: str) -> str:
    """Return the text of the file `queries/NAME.cypher`."""
    return (files(__package__) / "queries" / f"{name}.cypher").read_text(encoding="utf-8")


class Transaction:
    """Runs queries in an open transaction."""

    def __init__(self, run: Callable[[str, Row], neo4j.Result]) -> None:
        self._run = run

    def rows(self, query: str, /, **parameters: object) -> list[Row]:
        """Run the query of this name, and return all its rows."""
        result = self._run(query_text(query), parameters)
        return [dict(zip(result.keys(), record, strict=True)) for record in result]

    def unchanged(self, version: Callable[[Cypher], object], read: Callable[[Cypher], T]) -> T:
        """Just `read`: the caller has locked what it reads, or is inside `Store.unchanged`."""
        return read(self)


class Store:
    """Safe to share between threads, and across a fork: each process makes its own driver."""

    transaction_seconds: float | None = None
    """When Neo4j ends a transaction. None leaves that to the server's own setting."""
    races: tuple[str, ...] = (*RACES, "LockAcquisitionTimeout")
    """The errors after which work is tried again."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.last_outage = -math.inf
        """When, on the monotonic clock, Neo4j last failed to answer this process."""
        self._drivers: dict[int, neo4j.Driver] = {}

    def rows(self, query: str, /, **parameters: object) -> list[Row]:
        """Run the query of this name as a transaction of its own, and return all its rows."""
        return self._retrying(lambda session: self._in_turn(session).rows(query, **parameters))

    def transact(self, work: Callable[[Transaction], T], seconds: float | None = None) -> T:
        """Do all of `work` or none of it, within `seconds`. It runs again if it loses a race."""

        def attempt(session: neo4j.Session) -> T:
            timeout = seconds or self.transaction_seconds
            with session.begin_transaction(OURS, timeout) as transaction:
                return work(Transaction(transaction.run))

        return self._retrying(attempt)

    def unchanged(self, version: Callable[[Cypher], object], read: Callable[[Cypher], T]) -> T:
        """Return what `read` finds while `version` stays the same, with no commit seen in part.

        Neo4j shows a commit piece by piece. But a session's query starts only once every commit
        that the query before could have seen is wholly applied. So a commit that `read` saw in part
        makes the versions before and after it differ. This takes no lock, and so never waits for
        a transaction that is still open.
        """

        def attempt(session: neo4j.Session) -> T:
            cypher = self._in_turn(session)
            before = version(cypher)
            for _ in range(READINGS):
                try:
                    found = read(cypher)
                except Exception:
                    if (after := version(cypher)) == before:
                        raise
                else:
                    if (after := version(cypher)) == before:
                        return found
                before = after
            raise failures.busy()

        return self._retrying(attempt)

    def steady_rows(self, query: str, /, **parameters: object) -> list[Row]:
        """Run a small query, whose rows keep their places, until each has been the same twice.

        As with `unchanged`, no row then shows a commit in part, and what it shows is all applied.
        """

        def attempt(session: neo4j.Session) -> list[Row]:
            cypher = self._in_turn(session)
            before = cypher.rows(query, **parameters)
            steady: dict[int, Row] = {}
            for _ in range(READINGS):
                after = cypher.rows(query, **parameters)
                steady |= {place: row for place, row in enumerate(after) if row == before[place]}
                if len(steady) == len(after):
                    return [steady[place] for place in range(len(after))]
                before = after
            raise failures.busy()

        return self._retrying(attempt)

    @contextmanager
    def session(self) -> Iterator[neo4j.Session]:
        """Open a driver session whose failures to reach the server are themegraph's own errors."""
        try:
            database = self.settings.neo4j_database
            with self._driver().session(database=database, fetch_size=-1) as session:
                yield session
        except (exceptions.DriverError, exceptions.Neo4jError) as error:
            if not (problem := failures.problem_of(error, self.settings)):
                raise
            if problem.code == failures.OUTAGE:
                self.last_outage = time.monotonic()
            raise problem from error

    def require_room(self, size: int | None = None) -> None:
        """Raise unless Neo4j's disk has `size` bytes free, or by default the reserve.

        Neo4j halts on a full disk. Stopping new work short of that leaves reads and deletes.
        """
        folder = self.settings.home / "neo4j"  # absent if the server is someone else's
        if folder.is_dir() and shutil.disk_usage(folder).free < (size or RESERVED_BYTES):
            raise failures.disk_full(self.settings)

    def close(self) -> None:
        """Close this process's connections. Using the store again opens new ones."""
        if driver := self._drivers.pop(os.getpid(), None):
            driver.close()

    def _in_turn(self, session: neo4j.Session) -> Transaction:
        """Each of its queries commits alone."""
        return Transaction(
            lambda text, parameters: session.run(
                neo4j.Query(text, OURS, self.transaction_seconds), parameters
            )
        )

    def _retrying(self, work: Callable[[neo4j.Session], T]) -> T:
        for attempt in range(1, ATTEMPTS + 1):
            with self.session() as session:
                try:
                    return work(session)
                except exceptions.Neo4jError as error:
                    code = error.code or ""
                    may_be_torn = code.endswith(_TORN_READS) and attempt < 3
                    if not (code.endswith(self.races) or may_be_torn):
                        raise
            time.sleep(0.003 * 3**attempt)
        raise failures.busy()

    def _driver(self) -> neo4j.Driver:
        process = os.getpid()
        if process not in self._drivers:
            settings = self.settings
            driver = neo4j.GraphDatabase.driver(
                settings.neo4j_uri,
                auth=(settings.neo4j_user, settings.neo4j_password.get_secret_value()),
                connection_timeout=5,
                liveness_check_timeout=2,  # so a restart of Neo4j fails no later request
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
            self._drivers.setdefault(process, driver)
        return self._drivers[process]
