"""python -m training DATA"""

from pathlib import Path

import click

from training import keyphrases, segments, summaries

TRAINERS = {
    "segments": [segments.TRAINER, segments.WORDS_ALONE],
    "keyphrases": [keyphrases.TRAINER],
    "summaries": [summaries.TRAINER],
}


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--job", "jobs", type=click.Choice([*TRAINERS]), multiple=True, default=[*TRAINERS])
def main(data: Path, jobs: tuple[str, ...]) -> None:
    """Fit the shipped models on the corpora in DATA, and write their weights."""
    for job in jobs:
        texts = TRAINERS[job][0].read(data)
        for trainer in TRAINERS[job]:
            trainer.weights_file.write_text(trainer.to_json(trainer.fit(texts)), encoding="utf-8")
            print(f"Wrote {trainer.weights_file}")


main()
