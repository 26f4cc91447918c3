"""python -m benchmarks.accuracy DATA"""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from benchmarks.tables import print_table
from themegraph.evaluation.task import Scores, Task, mean_scores
from training.corpora import FOLDERS, corpora

CROSS_VALIDATED = "themegraph"
CORPUS_LEFT_OUT = "themegraph, corpus left out"


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--job", "jobs", type=click.Choice(list(FOLDERS)), multiple=True, default=[*FOLDERS])
@click.option("--method", "chosen", multiple=True, help="Only these methods, such as themegraph.")
def main(data: Path, jobs: tuple[str, ...], chosen: tuple[str, ...]) -> None:
    """Score every method on every document in DATA.

    themegraph is refitted for this, so that no document is scored by a model that has seen it.
    """
    for job in jobs:
        trainer = import_module(f"training.{job}").TRAINER
        task, texts = trainer.task, trainer.read(data)
        gold = corpora(data / FOLDERS[job], task.gold)
        others = {**task.baselines, **import_module(f"benchmarks.accuracy.{job}").METHODS}
        methods = {
            CROSS_VALIDATED: partial(trainer.cross_validate, texts),
            CORPUS_LEFT_OUT: partial(trainer.leave_corpus_out, texts),
            **{name: partial(_by_corpus, task, method, gold) for name, method in others.items()},
        }
        results = {name: run() for name, run in methods.items() if name in chosen or not chosen}

        english = [name for name in gold if gold[name][0].language in (None, "en")]
        for by_corpus in results.values():
            by_corpus["mean"] = mean_scores([by_corpus[corpus] for corpus in english])
        columns = [f"{name} ({len(documents)})" for name, documents in gold.items()]
        for measure in next(iter(results.values()))["mean"]:
            rows = _rows(results, [*gold, "mean"], measure)
            print_table([measure, *columns, "English mean"], rows)


def _by_corpus(
    task: Task[Any, Any], method: Callable[[Any], Any], gold: dict[str, list[Any]]
) -> dict[str, Scores]:
    return {corpus: task.evaluate(method, documents) for corpus, documents in gold.items()}


def _rows(
    results: dict[str, dict[str, Scores]], columns: list[str], measure: str
) -> Iterator[list[str]]:
    for method, by_corpus in results.items():
        scores = (by_corpus[column] for column in columns)
        yield [method, *(f"{score[measure]:.1f}" if measure in score else "" for score in scores)]


main()
