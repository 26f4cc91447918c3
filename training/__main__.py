"""python -m training DATA"""

from importlib import import_module
from pathlib import Path

import click

from themegraph.evaluation.task import mean_scores
from training.corpora import FOLDERS


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--job", "jobs", type=click.Choice(list(FOLDERS)), multiple=True, default=[*FOLDERS])
@click.option("--leave-one-out", is_flag=True, help="Write nothing; score each corpus unseen.")
def main(data: Path, jobs: tuple[str, ...], leave_one_out: bool) -> None:
    """Fit the shipped models on two thirds of each corpus in DATA."""
    for job in jobs:
        trainer = import_module(f"training.{job}")
        if not leave_one_out:
            trainer.fit(data)
            continue
        scores = trainer.leave_one_out(data)
        for corpus, score in {**scores, "mean": mean_scores(list(scores.values()))}.items():
            print(job, corpus, *(f"{name} {value:.1f}" for name, value in score.items()), sep="\t")


main()
