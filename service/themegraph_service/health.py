"""Routes for whatever watches the service. They need no key, and name no collection."""

import logging
import os
import time
from collections.abc import Iterator
from typing import get_args

from flask import Blueprint, Response, g, request
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector

from themegraph.errors import ThemegraphError, UnavailableError
from themegraph.model.jobs import Status
from themegraph_cypher.attempts import live_processes
from themegraph_cypher.requirements import check_server
from themegraph_service.backend import backend

health = Blueprint("health", __name__)
logger = logging.getLogger(__name__)
REQUESTS = Histogram(
    "themegraph_request_seconds", "Time to answer.", ["operation", "status"], registry=None
)


@health.get("/healthz")
def alive() -> dict[str, str]:
    return {"status": "alive"}


@health.get("/readyz")
def ready() -> dict[str, str]:
    missing = [] if backend().broker.is_up() else ["Redis is not answering."]
    try:
        backend().store.require_room()
        check_server(backend().store)
        if not live_processes(backend().store):
            missing.append("No worker is running.")
    except ThemegraphError as error:
        missing.append(error.message)
    if missing:
        raise UnavailableError("not_ready", " ".join(missing))
    return {"status": "ready"}


@health.get("/metrics")
def metrics() -> Response:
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
    g.started = time.perf_counter()


@health.after_app_request
def record(response: Response) -> Response:
    """The log names the operation and not the path, which holds users' ids and queries."""
    seconds = time.perf_counter() - g.started
    REQUESTS.labels(request.endpoint or "none", response.status_code).observe(seconds)
    if request.method != "GET":
        fields = {"operation": request.endpoint, "status": response.status_code}
        logger.info("Answered.", extra={**fields, "seconds": round(seconds, 3)})
    return response
