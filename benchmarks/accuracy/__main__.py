"""python -m benchmarks.accuracy DATA"""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import click

from benchmarks.tables import print_table
from themegraph.evaluation.task import Scores, mean_scores
from training.corpora import FOLDERS, corpora, held_out


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--job", "jobs", type=click.Choice(list(FOLDERS)), multiple=True, default=[*FOLDERS])
@click.option("--method", "chosen", multiple=True, help="Only these methods, such as themegraph.")
def main(data: Path, jobs: tuple[str, ...], chosen: tuple[str, ...]) -> None:
    """Score every method on the third of each corpus that no model was fitted on."""
    for job in jobs:
        task = import_module(f"themegraph.evaluation.{job}").TASK
        others = import_module(f"benchmarks.accuracy.{job}").METHODS
        methods = {"themegraph": task.themegraph, **task.baselines, **others}
        unseen = {
            name: list(filter(held_out, documents))
            for name, documents in corpora(data, job, task.gold).items()
        }
        english = [name for name, gold in unseen.items() if gold[0].language in (None, "en")]
        results = {
            name: {corpus: task.evaluate(method, gold) for corpus, gold in unseen.items()}
            for name, method in methods.items()
            if name in chosen or not chosen
        }
        for by_corpus in results.values():
            by_corpus["mean"] = mean_scores([by_corpus[corpus] for corpus in english])
        columns = [f"{name} ({len(gold)})" for name, gold in unseen.items()]
        for measure in next(iter(results.values()))["mean"]:
            print_table([measure, *columns, "English mean"], _rows(results, measure))


def _rows(results: dict[str, dict[str, Scores]], measure: str) -> Iterator[list[str]]:
    for method, by_corpus in results.items():
        yield [method, *(f"{s[measure]:.1f}" if measure in s else "" for s in by_corpus.values())]


main()
