"""Commands that need no server: analyze and evaluate."""

import json
import sys
from functools import partial
from itertools import chain, islice, tee
from pathlib import Path
from typing import Any

import click

from themegraph_cli.parameters import ModelCommand, format_option, source_options

OPTIONS = "themegraph.model.options:Options"


@click.command(cls=ModelCommand, model=OPTIONS)
@source_options
@format_option("text", "json", "jsonl", "markdown", "html")
@click.option(
    "--processes", type=click.IntRange(min=1), help="How many to use.  [default: one a core]"
)
def analyze(form: str, processes: int | None, **options: Any) -> None:
    """Analyse files, folders, or - for standard input, with no server."""
    from themegraph.errors import ThemegraphError
    from themegraph.library.rows import each_document
    from themegraph.model.options import Options
    from themegraph.reading.formats import holds_many
    from themegraph.runtime.progress import tracked
    from themegraph.runtime.settings import usable_cores
    from themegraph_cli.layouts import layout_of
    from themegraph_cli.sources import Sources

    sources = Sources.taken_from(options)
    Options.of(options)
    found = iter(sources)
    first = list(islice(found, 2))
    several = len(first) > 1 or any(
        path.is_dir() or holds_many(path.name) for path in sources.paths
    )
    layout = layout_of(form, several)
    named, rows = tee(chain(first, found))
    write = partial(layout.write, options=options)
    outcomes = zip(each_document(write, rows, processes or usable_cores()), named, strict=True)
    shown = 0
    for outcome, source in (
        tracked(outcomes, "Analysing") if several and not sys.stdout.isatty() else outcomes
    ):
        if isinstance(outcome, ThemegraphError):
            sources.report(source.id, outcome)
            continue
        output = (layout.between if shown else layout.opening) + outcome
        click.echo(output if form == "text" else output.encode(), nl=False)
        shown += 1
    click.echo(layout.closing if shown else "", nl=False)
    sources.exit_if_any_failed()


@click.command(cls=ModelCommand, model=OPTIONS)
@click.argument("gold", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--count-given", is_flag=True, help="Tell the segmenter each document's number of subjects."
)
@format_option("text", "json")
def evaluate(gold: Path, count_given: bool, form: str, **options: Any) -> None:
    """Score a method on your own gold data, beside trivial baselines."""
    from themegraph.evaluation.gold_files import evaluate_file
    from themegraph.runtime.progress import tracked
    from themegraph_cli.views import table

    results = evaluate_file(gold, options, count_given, lambda items: tracked(items, "Scoring"))
    if form == "json":
        click.echo(json.dumps(results, indent=2))
        return
    for job, by_method in results.items():
        measures = list(dict.fromkeys(chain.from_iterable(by_method.values())))
        rows = [
            [method, *(f"{scores[name]:.1f}" if name in scores else "" for name in measures)]
            for method, scores in by_method.items()
        ]
        click.echo(table([job, *measures], rows))


COMMANDS: list[click.Command] = [analyze, evaluate]
