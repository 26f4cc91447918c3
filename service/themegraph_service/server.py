"""The application under gunicorn."""

import os
import shutil
import socket
from contextlib import closing
from pathlib import Path

from flask import Flask
from gunicorn.app.base import BaseApplication

from themegraph.errors import InputError
from themegraph.library import warm_up
from themegraph.runtime.settings import Settings
from themegraph_cypher.schema import open_store
from themegraph_cypher.store import Store
from themegraph_workers.logs import start_logging

SPARE_THREADS = 16  # a process's threads that long polls cannot take


def serve(settings: Settings) -> None:
    """Run until told to stop."""
    if not settings.api_key or len(settings.api_key.get_secret_value()) < 16:
        raise InputError(
            "invalid_setting", "Set THEMEGRAPH_API_KEY to 16 random characters or more."
        )
    start_logging()
    # prometheus_client reads this when it is imported, so the application is imported after it.
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(_fresh_folder(settings))
    from themegraph_service.api.jobs import LONG_POLLS
    from themegraph_service.app import create_app

    app = create_app(settings)
    warm_up()
    with closing(Store(settings)) as store:
        open_store(store, upgrade=False)  # The API reports an upgrade's progress meanwhile.
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    options = {
        "bind": f"{host}:{settings.port}",
        "workers": settings.api_processes,
        "worker_class": "gthread",
        "threads": LONG_POLLS + SPARE_THREADS,
        "timeout": 120,
        "graceful_timeout": 3,
        "keepalive": 30,
        "limit_request_line": 8190,
        "loglevel": "warning",
        "control_socket_disable": True,
    }
    _Gunicorn(app, options).run()


def _fresh_folder(settings: Settings) -> Path:
    """Where the processes keep their request metrics."""
    folder = settings.home / f"metrics-{socket.gethostname()}-{settings.port}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700, parents=True)
    return folder


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, options: dict[str, object]) -> None:
        self._app, self._options = app, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app
