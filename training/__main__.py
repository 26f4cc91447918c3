"""python -m training DATA"""

from importlib import import_module
from pathlib import Path

import click

from training.corpora import FOLDERS


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--job", "jobs", type=click.Choice(list(FOLDERS)), multiple=True, default=[*FOLDERS])
def main(data: Path, jobs: tuple[str, ...]) -> None:
    """Fit the shipped models on the corpora in DATA, and write their weights."""
    for job in jobs:
        trainer = import_module(f"training.{job}").TRAINER
        model = trainer.fit(trainer.read(data))
        trainer.weights_file.write_text(trainer.to_json(model), encoding="utf-8")
        print(f"Wrote {trainer.weights_file}")


main()
