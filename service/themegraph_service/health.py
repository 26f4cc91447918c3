"""Routes for whatever watches the service. They need no key, and name no collection."""

import logging
import os
import time
from collections.abc import Iterator
from concurrent.futures import Future, wait
from typing import Any, get_args

from flask import Blueprint, Response, g, request
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector

from themegraph.errors import ThemegraphError, UnavailableError
from themegraph.model.jobs import Status
from themegraph_cypher.attempts import live_processes
from themegraph_cypher.bounded import in_background
from themegraph_cypher.failures import outage
from themegraph_cypher.requirements import check_server
from themegraph_cypher.topics.encoders import encoder_warnings
from themegraph_service.backend import Backend, backend

READY_SECONDS = 8  # Those who ask commonly give up after 10.

health = Blueprint("health", __name__)
logger = logging.getLogger(__name__)
REQUESTS = Histogram(
    "themegraph_request_seconds", "Time to answer.", ["operation", "status"], registry=None
)


@health.get("/healthz")
def alive() -> dict[str, str]:
    """Answer as long as this process lives."""
    return {"status": "alive"}


@health.get("/readyz")
def ready() -> dict[str, str]:
    """Answer 503 with what is missing, unless a job that is sent now would be done."""
    servers = backend()
    redis, neo4j = in_background(servers.broker.is_up), in_background(lambda: _obstacle(servers))
    wait(list[Future[Any]]([redis, neo4j]), READY_SECONDS)
    missing = [] if redis.done() and redis.result() else ["Redis is not answering."]
    if obstacle := neo4j.result() if neo4j.done() else outage(servers.settings).message:
        missing.append(obstacle)
    if missing:
        raise UnavailableError("not_ready", " ".join(missing))
    warnings = " ".join(encoder_warnings(servers.store))
    return {"status": "ready", **({"warning": warnings} if warnings else {})}


def _obstacle(servers: Backend) -> str | None:
    try:
        servers.database.require_room()
        check_server(servers.store)
        return None if live_processes(servers.store) else "No worker is running."
    except ThemegraphError as error:
        return error.message


@health.get("/metrics")
def metrics() -> Response:
    """Answer Prometheus."""
    registry = CollectorRegistry()
    registry.register(StoreFigures())
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REQUESTS)
    return Response(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)


class StoreFigures:
    """Read from Neo4j at each scrape, so they cover every worker on every machine."""

    def collect(self) -> Iterator[Metric]:
        """Yield the figures, or only that Neo4j is down."""
        store = backend().database
        try:
            (census,), workers = store.rows("store/census"), live_processes(store)
        except UnavailableError:
            yield GaugeMetricFamily("themegraph_neo4j_up", "Whether Neo4j answers.", 0)
            return
        jobs = GaugeMetricFamily("themegraph_jobs", "Job records.", labels=["status"])
        for status in get_args(Status):
            jobs.add_metric([status], dict(census["jobs"]).get(status, 0))
        yield jobs
        for name, meaning, value in [
            ("neo4j_up", "Whether Neo4j answers.", 1),
            ("documents", "Stored documents.", census["documents"]),
            ("queued_bytes", "The input of unfinished jobs.", census["queued_bytes"]),
            ("oldest_job_seconds", "The age of the oldest unfinished job.", census["oldest"]),
            ("worker_processes", "Live worker processes.", workers),
        ]:
            yield GaugeMetricFamily(f"themegraph_{name}", meaning, value)


@health.before_app_request
def start_clock() -> None:
    """Note when a request began."""
    g.started = time.perf_counter()


@health.after_app_request
def record(response: Response) -> Response:
    """Count and log a request by its operation, since a path holds users' ids and queries."""
    seconds = time.perf_counter() - g.started
    REQUESTS.labels(request.endpoint or "none", response.status_code).observe(seconds)
    if request.method != "GET":
        fields = {"operation": request.endpoint, "status": response.status_code}
        logger.info("Answered.", extra={**fields, "seconds": round(seconds, 3)})
    return response
