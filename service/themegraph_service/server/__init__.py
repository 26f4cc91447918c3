"""The API's processes: gunicorn keeps them alive, and uvicorn speaks HTTP in each."""

import os
import shutil
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from gunicorn.app.base import BaseApplication
from uvicorn_worker import UvicornWorker

from themegraph.errors import InputError
from themegraph.library import warm_up
from themegraph.runtime.settings import Settings, bracketed
from themegraph_cypher.schema import open_store
from themegraph_cypher.store import Store
from themegraph_service.server.connections import (
    REQUEST_SECONDS,
    ClientConnection,
    allow_many_files,
)
from themegraph_service.server.gateway import Gateway
from themegraph_workers.logs import start_logging

SPARE_THREADS = 16  # a process's threads that long polls cannot take
IN_MEMORY = Path("/dev/shm")
UVICORN_OPTIONS = {
    "http": ClientConnection,
    "loop": "asyncio",
    "interface": "asgi3",
    "lifespan": "off",
    "ws": "none",
    "access_log": False,
    "log_level": "error",  # Its warnings are about what strangers send.
    "server_header": False,
    "h11_max_incomplete_event_size": 2**16,
}


def serve(settings: Settings) -> None:
    """Serve the API and the pages until told to stop."""
    if not settings.api_key or len(settings.api_key.get_secret_value()) < 16:
        raise InputError(
            "invalid_setting", "Set THEMEGRAPH_API_KEY to 16 random characters or more."
        )
    start_logging()
    allow_many_files()
    address = f"{bracketed(settings.host)}:{settings.port}"
    scratch = _fresh_folder(address)
    # prometheus_client reads this when it is imported, so the application is imported after it.
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = scratch
    from themegraph_service.api.jobs import LONG_POLLS
    from themegraph_service.app import MAX_BODY_BYTES, create_app, require_key

    app = create_app(settings)
    warm_up()
    with closing(Store(settings)) as store:
        open_store(store, upgrade=False)  # The API reports an upgrade's progress meanwhile.
    options = {
        "bind": address,
        "workers": settings.api_processes,
        "worker_class": _ApiProcess,
        "worker_tmp_dir": scratch,
        "timeout": 120,
        "graceful_timeout": 3,
        "keepalive": int(REQUEST_SECONDS),
        "loglevel": "warning",
        "control_socket_disable": True,
        "on_exit": lambda _: shutil.rmtree(scratch, ignore_errors=True),
    }
    threads = LONG_POLLS + SPARE_THREADS
    gateway = Gateway(app, partial(require_key, app), threads, MAX_BODY_BYTES)
    _Gunicorn(gateway, options).run()


def _fresh_folder(address: str) -> str:
    """Metrics are mapped files, and writing to one on a full disk would kill the process."""
    parent = IN_MEMORY if os.access(IN_MEMORY, os.W_OK) else Path(tempfile.gettempdir())
    prefix = f"themegraph-{address}-"
    for left in parent.iterdir():
        if left.name.startswith(prefix):  # A killed predecessor's.
            shutil.rmtree(left, ignore_errors=True)
    return tempfile.mkdtemp(prefix=prefix, dir=parent)


class _ApiProcess(UvicornWorker):  # type: ignore[misc]
    CONFIG_KWARGS = UVICORN_OPTIONS


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, gateway: Gateway, options: dict[str, object]) -> None:
        self._gateway, self._options = gateway, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Gateway:
        return self._gateway
