"""What the driver's exceptions mean to a user: an outage, a full disk, a wrong setting."""

from neo4j import exceptions

from themegraph.errors import InputError, ThemegraphError, UnavailableError
from themegraph.runtime.settings import Settings

OUTAGE = "neo4j_unavailable"
OUT_OF_MEMORY = "neo4j_out_of_memory"


def problem_of(error: Exception, settings: Settings) -> ThemegraphError | None:
    """Return themegraph's own error for one of the driver's, or None if the query is at fault."""
    where = f"Neo4j at {settings.neo4j_uri}"
    code = getattr(error, "code", None) or ""
    if "No space left on device" in str(error):
        return disk_full(settings)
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
    if "Memory" in code:  # All transactions share one pool, so this one may well be innocent.
        return UnavailableError(
            OUT_OF_MEMORY,
            f"{where} has no memory to spare. Try again, or raise THEMEGRAPH_NEO4J_HEAP.",
        )
    if "TransactionTimedOut" in code or code.endswith("LockAcquisitionTimeout"):
        return busy()
    if (
        isinstance(error, exceptions.DriverError | exceptions.TransientError)
        or code.startswith("Neo.DatabaseError.Transaction")
        or code.endswith(("Terminated", "LockClientStopped"))
        or "critical error" in str(error)  # It has halted, as it does when it cannot write.
    ):
        return outage(settings)
    return None


def outage(settings: Settings) -> UnavailableError:
    """Make the error for a Neo4j that is down, frozen or out of reach."""
    return UnavailableError(
        OUTAGE, f"Neo4j at {settings.neo4j_uri} is not answering. Try again when it is back."
    )


def disk_full(settings: Settings) -> UnavailableError:
    """Make the error for a Neo4j that has no room to write."""
    return UnavailableError(
        "disk_full", f"The disk of Neo4j at {settings.neo4j_uri} is full. Free some space."
    )


def busy() -> UnavailableError:
    """Make the error for work that gave up waiting for other work."""
    return UnavailableError("store_busy", "Neo4j is busy with the same data. Try again.")
