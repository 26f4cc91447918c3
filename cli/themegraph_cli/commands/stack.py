"""Commands that start, stop and look after a stack."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from themegraph_cli.terminal import printable

if TYPE_CHECKING:
    from themegraph_cli.stack.lifecycle import Status

part_argument = click.argument("part", type=click.Choice(["neo4j", "redis", "worker", "api"]))


@click.command()
@click.option("-d", "--detach", is_flag=True, help="Return once it is ready, and leave it running.")
@click.option(
    "--workers", type=click.IntRange(min=1), help="Worker processes [default: one a core]"
)
def up(detach: bool, workers: int | None) -> None:
    """Start Neo4j, Redis, the workers and the API.

    Fetches what is missing, and restarts any part that dies.
    """
    from themegraph_cli.stack import lifecycle

    def announce(advice: str) -> None:
        _describe(lifecycle.status())
        click.echo("Open the pages with this link. `themegraph link` gives another.")
        click.echo(f"  {_sign_in_link()}\n{advice}")

    try:
        with _showing_logs(), lifecycle.started(workers) as is_new:
            if is_new and not detach:
                announce("Stop it with Ctrl-C.")
                lifecycle.wait_until_stopped(lifecycle.status().home)
                return
        # Out here, a closed pipe no longer stops the stack.
        if is_new:
            announce("Stop it with `themegraph down`.")
        else:
            announce("It was running already. To change its settings, stop it first.")
    except KeyboardInterrupt:
        if detach:
            raise
        click.echo("Stopped.")


@click.command()
def down() -> None:
    """Stop the stack. Its data stays."""
    from themegraph.runtime.settings import Folders
    from themegraph_cli.stack import lifecycle

    click.echo("Stopped." if lifecycle.down(Folders().home) else "The stack was not running.")


@click.command()
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"]),
    default="text",
    help="JSON includes the API key and Neo4j's password.",
)
def status(output_format: str) -> None:
    """Show whether the stack is ready, and where it listens."""
    from themegraph_cli.stack import lifecycle

    if output_format == "json":
        click.echo(lifecycle.status().model_dump_json(indent=2))
    else:
        _describe(lifecycle.status())


@click.command()
def link() -> None:
    """Print a link that signs you in to the pages, once and soon."""
    click.echo(_sign_in_link())


@click.command()
@part_argument
@click.option(
    "--or-idle",
    is_flag=True,
    help="If the settings name a server of your own, wait to be stopped rather than fail.",
)
def run(part: str, or_idle: bool) -> None:
    """Run one part of the stack in the foreground."""
    from themegraph_cli.stack import parts

    parts.run(part, or_idle)


@click.command(hidden=True)
@part_argument
def probe(part: str) -> None:
    """Fail unless one part is healthy. This is a container's health check."""
    from themegraph.runtime.settings import load_settings
    from themegraph_cli.stack import probes

    probes.check(part, load_settings())


@click.command()
@click.option(
    "--language",
    "languages",
    multiple=True,
    metavar="CODE",
    help="Fetch this language's model; repeat for more [default: every tested language]",
)
def fetch(languages: tuple[str, ...]) -> None:
    """Download Java, Neo4j, Redis and the models ahead of time."""
    from themegraph.language.pipelines import PIPELINES
    from themegraph.runtime.settings import load_settings
    from themegraph.runtime.token_counts import listed_tokenizers, token_counter
    from themegraph_cli.stack import home, parts

    settings = load_settings()
    parts.fetch(home.own_parts(settings), languages or PIPELINES)
    parts.fetch_encoder()
    for name in listed_tokenizers(settings):
        token_counter(name)
    click.echo(printable(f"Everything is in {settings.cache}."))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Save the whole store to FILE. A running Neo4j pauses meanwhile."""
    from themegraph_cli.stack import backups

    with _showing_logs():
        backups.backup(file)
    click.echo(printable(f"Saved the store to {file}."))


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Erase the store that this home already has.")
def restore(file: Path, replace: bool) -> None:
    """Load a backup into this home."""
    from themegraph_cli.stack import backups

    with _showing_logs():
        backups.restore(file, replace)
    click.echo(printable(f"Restored the store from {file}."))


@contextmanager
def _showing_logs() -> Iterator[None]:
    """Keep the lines of a failed part's log apart, which an ordinary error would join."""
    from themegraph_cli.stack.health import PartError

    try:
        yield
    except PartError as error:
        lines = map(printable, [error.message, *error.tail])
        raise click.ClickException("\n  ".join(lines)) from None


def _sign_in_link() -> str:
    from themegraph.runtime.settings import load_settings
    from themegraph_service.pages.tokens import sign_in_link

    return printable(sign_in_link(load_settings()))


def _describe(current: "Status") -> None:
    if not current.running:
        click.echo(printable(f"The stack in {current.home} is stopped. Run `themegraph up`."))
        return
    rows = {
        "API and pages": current.api_url,
        "Neo4j Browser": current.browser_url,
        "Bolt": current.bolt_uri,
        "Processes": ", ".join(f"{part} {pid}" for part, pid in current.pids.items()),
        "Encoder": current.encoder or "none, so topics and search go by words alone",
        "Home": str(current.home),
        "Key, password": "themegraph status --format json",
    }
    state = "ready." if current.ready else f"not ready. {current.detail}"
    click.echo(printable(f"The stack is {state}"))
    for label, value in rows.items():
        if value:
            click.echo(f"  {label:<15}{printable(value)}")
    if current.warning:
        click.echo(printable(current.warning))


COMMANDS: list[click.Command] = [up, down, status, link, run, probe, fetch, backup, restore]
