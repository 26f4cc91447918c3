"""The health of one part by itself, for a container's health check."""

import httpx
import neo4j
import redis
from neo4j.exceptions import DriverError, Neo4jError

from themegraph.errors import UnavailableError
from themegraph.settings import Settings
from themegraph_cli.stack import health

TIMEOUT_SECONDS = 5


def check(part: str, settings: Settings) -> None:
    """A worker listens on nothing: while it lives, it is healthy if it can reach both servers."""
    probes = {"neo4j": [_gds], "redis": [_redis], "worker": [_gds, _redis], "api": [_api]}
    try:
        for probe in probes[part]:
            probe(settings)
    except (DriverError, Neo4jError, redis.RedisError, httpx.HTTPError) as error:
        raise UnavailableError("unhealthy", f"The {part} part is not healthy: {error}") from error


def _gds(settings: Settings) -> None:
    auth = (settings.neo4j_user, settings.neo4j_password.get_secret_value())
    with (
        neo4j.GraphDatabase.driver(
            settings.neo4j_uri, auth=auth, connection_timeout=TIMEOUT_SECONDS
        ) as driver,
        driver.session(database=settings.neo4j_database) as session,
    ):
        session.run("RETURN gds.version()").consume()


def _redis(settings: Settings) -> None:
    url = settings.redis_url.get_secret_value()
    with redis.Redis.from_url(url, socket_timeout=TIMEOUT_SECONDS) as server:
        server.ping()


def _api(settings: Settings) -> None:
    health.ask(settings, "/healthz").raise_for_status()
