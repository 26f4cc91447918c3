"""Whether a stack is ready, and if it never will be, why."""

import time
from pathlib import Path

import httpx
from rich.console import Console
from rich.text import Text

from themegraph.errors import UnavailableError
from themegraph.runtime.settings import Settings, reachable
from themegraph_cli.stack import processes, supervisor
from themegraph_cli.terminal import printable

PATIENCE = 300  # Seconds. Neo4j may have a crash to recover from.
POLL_SECONDS = 0.25
TAIL_LINES = 15


class PartError(UnavailableError):
    """A part gave up. Its last words follow the message, line by line."""

    def __init__(self, part: str, log: Path) -> None:
        super().__init__("part_failed", f"The {part} part failed. This is the end of {log}:")
        lines = log.read_text(errors="replace").splitlines()
        frames = ("\tat ", "\t... ")  # Java's stack traces would push the cause out of sight.
        self.tail = [line for line in lines if not line.startswith(frames)][-TAIL_LINES:]


def ask(settings: Settings, path: str) -> httpx.Response:
    """Ask the API where it listens, past any proxy."""
    url = f"http://{reachable(settings.host)}:{settings.port}{path}"
    # This is plain HTTP, so loading certificates for each poll would only cost time.
    return httpx.get(url, timeout=10, trust_env=False, verify=False)


def obstacle(settings: Settings) -> str | None:
    """What keeps the stack from being ready, if anything does."""
    try:
        answer = ask(settings, "/readyz")
        return None if answer.is_success else str(answer.json()["detail"])
    except (httpx.HTTPError, ValueError, LookupError):
        return "The API does not answer."


def wait_until_ready(settings: Settings, past_failures: int = 0) -> None:
    deadline = time.monotonic() + PATIENCE
    with Console(stderr=True).status("Starting") as status:
        while reason := obstacle(settings):
            status.update(Text(f"Waiting for the stack. {printable(reason)}"))
            _check_parts(settings.home, past_failures)
            if time.monotonic() > deadline:
                raise UnavailableError(
                    "not_ready",
                    f"The stack was not ready after {PATIENCE} seconds. {reason} "
                    f"Its logs are in {settings.home / 'logs'}.",
                )
            time.sleep(POLL_SECONDS)


def _check_parts(folder: Path, past_failures: int) -> None:
    failed = supervisor.failures(folder)[past_failures:]
    if not processes.supervisor(folder):
        failed.append("supervisor")
    if failed:
        raise PartError(failed[0], supervisor.log_of(folder, failed[0]))
