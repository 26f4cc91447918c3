"""The health of one part by itself: in a container, or on a server of the user's."""

import httpx
import neo4j
import redis
from neo4j.exceptions import DriverError, Neo4jError

from themegraph.errors import UnavailableError
from themegraph.runtime.settings import Settings
from themegraph_cli.stack import health, home

TIMEOUT_SECONDS = 10
FAILURES = (DriverError, Neo4jError, redis.RedisError, httpx.HTTPError, ValueError)


def check(part: str, settings: Settings) -> None:
    """Raise unless a part is healthy. A worker is if it can reach both servers."""
    probes = {"neo4j": [_gds], "redis": [_redis], "worker": [_gds, _redis], "api": [_api]}
    try:
        for probe in probes[part]:
            probe(settings)
    except FAILURES as error:
        raise UnavailableError("unhealthy", f"The {part} part is not healthy: {error}") from error


def check_given(server: str, settings: Settings) -> None:
    """Raise unless a server of the user's answers. The parts would wait for it for ever."""
    try:
        {"neo4j": _neo4j, "redis": _redis}[server](settings)
    except FAILURES as error:
        raise UnavailableError(
            "server_unreachable",
            f"Cannot use the server in {home.variable(home.SERVERS[server])} ({error}). "
            "Check that it is running, and its address and password.",
        ) from error


def _gds(settings: Settings) -> None:
    _neo4j(settings, "RETURN gds.version()")


def _neo4j(settings: Settings, query: str = "RETURN 1") -> None:
    auth = (settings.neo4j_user, settings.neo4j_password.get_secret_value())
    with (
        neo4j.GraphDatabase.driver(
            settings.neo4j_uri, auth=auth, connection_timeout=TIMEOUT_SECONDS
        ) as driver,
        driver.session(database=settings.neo4j_database) as session,
    ):
        session.run(query).consume()


def _redis(settings: Settings) -> None:
    url = settings.redis_url.get_secret_value()
    with redis.Redis.from_url(url, socket_timeout=TIMEOUT_SECONDS) as server:
        server.ping()


def _api(settings: Settings) -> None:
    health.ask(settings, "/healthz").raise_for_status()
