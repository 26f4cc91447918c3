"""Whether a stack is ready, and if it never will be, why."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
from rich.console import Console
from rich.text import Text

from themegraph.errors import UnavailableError
from themegraph.runtime.settings import Settings, reachable
from themegraph_cli.stack import disk, home, processes, supervisor
from themegraph_cli.terminal import printable

PATIENCE = 300  # Seconds. Neo4j may have a crash to recover from.
POLL_SECONDS = 0.25
TAIL_LINES = 15
# Outside a terminal, the least time before another line, and before the same one again.
NEWS_SECONDS, REPEAT_SECONDS = 3, 30
UPGRADING = "Upgrading the store"  # How /readyz opens its report of a migration's progress.


class PartError(UnavailableError):
    """A part gave up. `tail` holds the last lines of its log, which the message introduces."""

    def __init__(self, part: str, log: Path) -> None:
        super().__init__("part_failed", f"The {part} part failed. This is the end of {log}:")
        lines = log.read_text(errors="replace").splitlines()
        frames = ("\tat ", "\t... ")  # Java's stack traces would push the cause out of sight.
        self.tail = [line for line in lines if not line.startswith(frames)][-TAIL_LINES:]


def ask(settings: Settings, path: str, headers: dict[str, str] | None = None) -> httpx.Response:
    """Ask the API where it listens, past any proxy."""
    url = f"http://{reachable(settings.host)}:{settings.port}{path}"
    # This is plain HTTP, so loading certificates for each poll would only cost time.
    return httpx.get(url, headers=headers, timeout=15, trust_env=False, verify=False)


def obstacle(settings: Settings) -> str | None:
    """Return what keeps the stack from being ready, if anything does."""
    has_own_store = "neo4j" in home.own_parts(settings)
    if has_own_store and (shortage := disk.shortage(settings.home)):
        return shortage
    try:
        answer = ask(settings, "/readyz")
        return None if answer.is_success else str(answer.json()["detail"])
    except (httpx.HTTPError, ValueError, LookupError):
        if has_own_store and home.is_free(settings.neo4j_host, settings.bolt_port):
            return "Neo4j has not started yet, and the API does not answer."
        return "The API does not answer."


def warning(settings: Settings) -> str | None:
    """Return what a ready stack says that it lacks, if anything."""
    with suppress(httpx.HTTPError, ValueError):
        return str(ask(settings, "/readyz").json().get("warning", "")) or None
    return None


def wait_until_ready(settings: Settings, past_failures: int = 0) -> None:
    """Wait for the stack, saying on standard error what for, or raise why it will not be ready.

    An upgrade of the store may take any time. A stack that lacks only room for new documents
    counts as ready, since deleting some is one way to make that room.
    """
    deadline = time.monotonic() + PATIENCE
    with _telling() as tell:
        while (reason := obstacle(settings)) and not _lacks_only_room(settings):
            tell(f"Waiting for the stack. {printable(reason)}")
            _check_parts(settings.home, past_failures)
            if UPGRADING in reason:
                deadline = time.monotonic() + PATIENCE
            if time.monotonic() > deadline:
                raise UnavailableError(
                    "not_ready",
                    f"The stack was not ready after {PATIENCE} seconds. {reason} "
                    f"Its logs are in {settings.home / 'logs'}.",
                )
            time.sleep(POLL_SECONDS)


@contextmanager
def _telling() -> Iterator[Callable[[str], None]]:
    """A terminal shows the latest news by a spinner. A log or a pipe gets a line now and then."""
    console = Console(stderr=True)
    told, told_at = "", time.monotonic()

    def tell(news: str) -> None:
        nonlocal told, told_at
        status.update(Text(news))
        pause = REPEAT_SECONDS if news == told else NEWS_SECONDS
        if not console.is_terminal and time.monotonic() > told_at + pause:
            console.out(news, highlight=False)
            told, told_at = news, time.monotonic()

    with console.status("Starting") as status:
        yield tell


def _lacks_only_room(settings: Settings) -> bool:
    from themegraph_cypher.store import Store  # It loads the driver, which `status` can do without.

    try:
        Store(settings).require_room()
    except UnavailableError:
        key = settings.api_key.get_secret_value() if settings.api_key else ""
        with suppress(httpx.HTTPError):
            return ask(settings, "/v1/collections", {"Authorization": f"Bearer {key}"}).is_success
    return False


def _check_parts(folder: Path, past_failures: int) -> None:
    failed = supervisor.failures(folder)[past_failures:]
    if not processes.supervisor(folder):
        failed.append("supervisor")
    if failed:
        raise PartError(failed[0], supervisor.log_of(folder, failed[0]))
