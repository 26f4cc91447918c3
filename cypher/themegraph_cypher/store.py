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

from themegraph.errors import InputError, UnavailableError
from themegraph.runtime.settings import Settings

Row = dict[str, Any]
T = TypeVar("T")

ATTEMPTS = 5
RESERVED_BYTES = 256 * 2**20
# What a transaction meets when it races another: a deadlock, or a node deleted under it.
_RACES = ("DeadlockDetected", "EntityNotFound", "Outdated", "LockAcquisitionTimeout")


class Cypher(Protocol):
    """A Store, which commits each query alone, or one of its Transactions."""

    def rows(self, query: str, /, **parameters: object) -> list[Row]: ...


@cache
def query_text(name: str) -> str:
    return (files(__package__) / "queries" / f"{name}.cypher").read_text(encoding="utf-8")


class Transaction:
    def __init__(self, runner: neo4j.Transaction | neo4j.Session) -> None:
        self._runner = runner

    def rows(self, query: str, /, **parameters: object) -> list[Row]:
        result = self._runner.run(query_text(query), parameters)
        return [dict(zip(result.keys(), record, strict=True)) for record in result]


class Store:
    """Safe to share between threads, and across a fork: each process makes its own driver."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.last_outage = -math.inf
        """When, on the monotonic clock, Neo4j last failed to answer this process."""
        self._drivers: dict[int, neo4j.Driver] = {}

    def rows(self, query: str, /, **parameters: object) -> list[Row]:
        return self._retrying(lambda session: Transaction(session).rows(query, **parameters))

    def transact(self, work: Callable[[Transaction], T]) -> T:
        """Do all of `work` or none of it. It runs again if it loses a race."""

        def attempt(session: neo4j.Session) -> T:
            with session.begin_transaction() as transaction:
                return work(Transaction(transaction))

        return self._retrying(attempt)

    @contextmanager
    def session(self) -> Iterator[neo4j.Session]:
        """A driver session whose failures to reach the server are themegraph's own errors."""
        try:
            database = self.settings.neo4j_database
            with self._driver().session(database=database, fetch_size=-1) as session:
                yield session
        except (exceptions.DriverError, exceptions.Neo4jError) as error:
            if problem := self._problem(error):
                raise problem from error
            raise

    def require_room(self) -> None:
        """Neo4j halts on a full disk. Stopping new work short of that leaves reads and deletes."""
        folder = self.settings.home / "neo4j"  # absent if the server is someone else's
        if folder.is_dir() and shutil.disk_usage(folder).free < RESERVED_BYTES:
            raise self._disk_full()

    def close(self) -> None:
        if driver := self._drivers.pop(os.getpid(), None):
            driver.close()

    def _retrying(self, work: Callable[[neo4j.Session], T]) -> T:
        for attempt in range(ATTEMPTS):
            with self.session() as session:
                try:
                    return work(session)
                except exceptions.Neo4jError as error:
                    if not (error.code or "").endswith(_RACES):
                        raise
            time.sleep(0.01 * 3**attempt)
        raise UnavailableError("store_busy", "Neo4j is busy with the same data. Try again.")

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

    def _disk_full(self) -> UnavailableError:
        return UnavailableError(
            "disk_full", f"The disk of Neo4j at {self.settings.neo4j_uri} is full. Free some space."
        )

    def _problem(self, error: Exception) -> Exception | None:
        where = f"Neo4j at {self.settings.neo4j_uri}"
        code = getattr(error, "code", None) or ""
        if "No space left on device" in str(error):
            return self._disk_full()
        if ".Security." in code:
            return InputError(
                "neo4j_login_refused",
                f"{where} refused the login. Check THEMEGRAPH_NEO4J_USER and _PASSWORD.",
            )
        if code.endswith("DatabaseNotFound") or isinstance(error, exceptions.ConfigurationError):
            return InputError(
                "invalid_setting",
                f"{where} cannot be used: {getattr(error, 'message', error)} "
                "Check THEMEGRAPH_NEO4J_URI and _DATABASE.",
            )
        if "Memory" in code:
            return None  # the query's own fault: it would fail again
        if (
            isinstance(error, exceptions.DriverError | exceptions.TransientError)
            or code.startswith("Neo.DatabaseError.Transaction")
            or code.endswith(("Terminated", "LockClientStopped"))
        ):
            self.last_outage = time.monotonic()
            return UnavailableError(
                "neo4j_unavailable", f"{where} is not answering. Try again when it is back."
            )
        return None
