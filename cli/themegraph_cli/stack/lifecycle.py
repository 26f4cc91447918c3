"""Up, down, and the state in between."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel

from themegraph.errors import NotFoundError, UnavailableError
from themegraph.runtime.settings import Settings, load_settings, reachable
from themegraph_cli.stack import disk, health, home, parts, processes, supervisor

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
RESTART_SECONDS = 3


class Status(BaseModel):
    """What `themegraph status` reports. `detail` says why a stack is not ready."""

    home: Path
    running: bool
    ready: bool
    detail: str | None
    warning: str | None
    """What a ready stack lacks, such as the encoder."""
    api_url: str
    api_key: str
    browser_url: str | None
    bolt_uri: str
    neo4j_user: str
    neo4j_password: str
    pids: dict[str, int]
    encoder: str | None
    """The sentence encoder, or None if it is turned off or has not been fetched."""


@contextmanager
def started(workers: int | None) -> Iterator[bool]:
    """Give whether this call started the stack. If it did, an error or a signal stops it."""
    folder = load_settings().home
    is_ours = False
    for number in STOP_SIGNALS:
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:  # As by nohup.
            signal.signal(number, signal.default_int_handler)
    try:
        with home.lock("start"):
            is_ours = not processes.supervisor(folder)
            if is_ours:
                _start(workers)
        past_failures = 0 if is_ours else len(supervisor.failures(folder))
        health.wait_until_ready(load_settings(), past_failures)
        yield is_ours
    except BaseException:
        if is_ours:
            for number in STOP_SIGNALS:
                signal.signal(number, signal.SIG_IGN)
            supervisor.stop(folder)
        raise


def wait_until_stopped(folder: Path) -> None:
    """Return when the stack has been stopped from elsewhere."""
    if running := processes.supervisor(folder):
        running.wait()
    with home.lock("start"):
        if not processes.supervisor(folder):
            supervisor.stop(folder)


def down(folder: Path) -> bool:
    """Stop the stack, and tell whether there was anything to stop."""
    if not processes.marked(folder):
        return False
    with home.lock("start"):
        supervisor.stop(folder)
    return True


def status() -> Status:
    """Return the state and the addresses of the home's stack."""
    settings = load_settings()
    if not settings.settings_file.exists() or not settings.api_key:
        raise NotFoundError(
            "no_stack", f"There is no stack in {settings.home}. Start one with `themegraph up`."
        )
    pids = _pids(settings)
    detail = health.obstacle(settings)
    if detail and pids and not processes.supervisor(settings.home):
        detail += " Its supervisor has gone, so nothing is restarted: run `themegraph up`."
    return Status(
        home=settings.home.resolve(),
        running=bool(pids) or detail is None,
        ready=detail is None,
        detail=detail,
        warning=None if detail else health.warning(settings),
        api_url=settings.url,
        api_key=settings.api_key.get_secret_value(),
        browser_url=settings.browser_url if _has_browser(settings) else None,
        bolt_uri=settings.neo4j_uri,
        neo4j_user=settings.neo4j_user,
        neo4j_password=settings.neo4j_password.get_secret_value(),
        pids=pids,
        encoder=_fetched_encoder(),
    )


def _start(workers: int | None) -> None:
    settings = load_settings()
    supervisor.stop(settings.home)  # What a killed supervisor left still holds the ports.
    own = home.own_parts(settings)
    if "neo4j" in own and (shortage := disk.shortage(settings.home)):
        raise UnavailableError("disk_full", shortage)
    for server in sorted(home.SERVERS.keys() - own):
        from themegraph_cli.stack.probes import check_given  # It loads both drivers.

        check_given(server, settings)
    parts.fetch(own)
    try:
        parts.fetch_encoder()
    except UnavailableError as error:
        print(f"Topics and search go by words alone for now. {error}", file=sys.stderr)
    settings = home.prepare(movable=own)
    supervisor.start(settings.model_copy(update={"workers": workers or settings.workers}), own)


def _pids(settings: Settings) -> dict[str, int]:
    """A part that has just died is given the moment that it takes to get a new process."""
    deadline = time.monotonic() + RESTART_SECONDS
    own = home.own_parts(settings)
    while True:
        pids = processes.main_pids(settings.home)
        is_final = pids.keys() >= set(own) or not processes.supervisor(settings.home)
        if is_final or time.monotonic() > deadline:
            return {part: pids[part] for part in home.PARTS if part in pids}
        time.sleep(processes.POLL_SECONDS)


def _fetched_encoder() -> str | None:
    from themegraph.meaning.encoder import chosen_encoder  # It loads NumPy.

    encoder = chosen_encoder()
    return encoder.name if encoder and encoder.is_fetched() else None


def _has_browser(settings: Settings) -> bool:
    """With a Neo4j of the user's, nothing listens on the Browser address that was generated."""
    generated = f"http://{reachable(settings.neo4j_host)}:{settings.browser_port}"
    return "neo4j" in home.own_parts(settings) or settings.browser_url != generated
