"""Commands that give the workers something to do."""

from collections import Counter
from typing import Any

import click

from themegraph_cli.commands.analyze import OPTIONS
from themegraph_cli.connection import connect
from themegraph_cli.parameters import ModelCommand, collection_option, source_options
from themegraph_cli.terminal import printable

no_wait_option = click.option("--no-wait", is_flag=True, help="Return once the jobs are queued.")


@click.command(cls=ModelCommand, model=OPTIONS)
@source_options
@collection_option
@no_wait_option
@click.option(
    "--prune", is_flag=True, help="Delete documents that the folders or tables no longer have."
)
@click.option(
    "--on-conflict",
    type=click.Choice(["refuse", "keep-both", "replace"]),
    help="For a row whose id came from another file, with another text.  "
    "[default: refuse, and replace for JSON]",
)
def ingest(collection: str, no_wait: bool, prune: bool, on_conflict: Any, **options: Any) -> None:
    """Send files, folders or tables to the service. Only what changed is sent."""
    from themegraph.model.options import Options
    from themegraph_cli.sources import Sources
    from themegraph_cli.uploads import Ingestion, follow

    sources = Sources.taken_from(options)
    Options.of(options)
    client = connect()
    ingestion = Ingestion(client, collection, sources, on_conflict)
    jobs = ingestion.send(options)
    # An unmounted drive, or a row that is only unreadable, must erase nothing.
    pruning = prune and sources.found > 0 and sources.failed == sources.blank_rows
    ingestion.name_gone_rows(pruning)
    if pruning:
        ingestion.prune()
    elif prune:
        click.echo("Nothing was pruned, since some documents failed or none was found.", err=True)
    ended = Counter(queued=len(jobs)) if no_wait else follow(client, jobs, sources)
    _total(collection, ended + ingestion.tally + Counter(failed=sources.failed))
    sources.exit_if_any_failed()


@click.command()
@collection_option
@click.option("--outdated", is_flag=True, help="Only those that another analyser version made.")
@no_wait_option
def reanalyze(collection: str, outdated: bool, no_wait: bool) -> None:
    """Analyse a collection's documents again, from what is stored. Name the files to send again."""
    from themegraph_cli.sources import Failures
    from themegraph_cli.uploads import follow

    failures = Failures()
    client = connect()
    jobs = client.reanalyze(collection, outdated)
    ended = Counter(queued=len(jobs)) if no_wait else follow(client, jobs, failures)
    _total(collection, ended + Counter(failed=failures.failed))
    if jobs.send_again:
        click.echo(
            "These files were read by a reader that has since changed, and only their old text is "
            f"stored. Send them again with `themegraph ingest` ({len(jobs.send_again):,} in all):"
        )
        click.echo("\n".join(f"  {printable(name)}" for name in jobs.send_again))
    if failures.failed:
        raise click.exceptions.Exit(1)


def _total(collection: str, tally: Counter[str]) -> None:
    counts = ", ".join(f"{count:,} {name}" for name, count in tally.items())
    click.echo(printable(f"{collection}: {counts or 'nothing to do'}."))


COMMANDS: list[click.Command] = [ingest, reanalyze]
