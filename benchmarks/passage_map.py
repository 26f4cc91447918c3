"""python -m benchmarks.passage_map DATA: whether neighbours on the map of passages are alike."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

import click
import numpy as np
from scipy.spatial import KDTree
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from benchmarks.tables import print_table
from benchmarks.topics import read_set
from themegraph.arrays import Floats, Ints, on_one_thread
from themegraph.collection.corpus import Corpus
from themegraph.collection.indexing import index_words
from themegraph.collection.questions.passage_map import points_of
from themegraph.collection.term_table import TermTable
from themegraph.collection.topics.flattening import flattened
from themegraph.collection.topics.material import Material, PassageTable
from themegraph.collection.topics.space import Points
from themegraph.meaning.encoder import chosen_encoder
from themegraph.model.document import Document
from themegraph.model.options import Options
from themegraph.pipeline import tokens_of

SETS = ["stackoverflow", "banking77", "agnews"]  # of short texts, so that each is one passage
NEAREST = 10


def _dense(points: Points) -> Floats:
    return np.hstack([points.meaning, points.words.toarray()])


METHODS: dict[str, Callable[[Points], Floats]] = {
    "themegraph": flattened,
    "PCA": lambda points: PCA(2, random_state=0).fit_transform(_dense(points)),
    "scikit-learn's t-SNE": lambda points: TSNE(random_state=0).fit_transform(_dense(points)),
}


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--set", "names", type=click.Choice(SETS), multiple=True, default=SETS)
@click.option("--method", "methods", type=click.Choice([*METHODS]), multiple=True, default=METHODS)
def main(data: Path, names: tuple[str, ...], methods: tuple[str, ...]) -> None:
    """Score each text's ten nearest on the map, with the encoder and without it."""
    header = ["Set", "By", "Method", "Same label", "Among its 10 most alike", "CPU seconds"]
    print_table(header, (row for name in names for row in _rows(data, name, methods)))


def _rows(data: Path, name: str, methods: tuple[str, ...]) -> Iterator[list[str]]:
    records = read_set(data, name)
    for means, (points, row) in _spaces([record["text"] for record in records]):
        label = np.array([record["topic"] for record in records])[row.argsort()]
        likeness = points.against(points)
        np.fill_diagonal(likeness, -np.inf)
        alike = (-likeness).argsort()[:, :NEAREST]
        yield [name, means, "before flattening", *_scores(alike, alike, label), ""]
        for method in methods:
            started = time.process_time()
            with on_one_thread():
                places = METHODS[method](points)
            seconds = f"{time.process_time() - started:.1f}"
            near = KDTree(places).query(places, NEAREST + 1)[1][:, 1:]
            yield [name, means, method, *_scores(near, alike, label), seconds]


def _spaces(texts: list[str]) -> Iterator[tuple[str, tuple[Points, Ints]]]:
    options, encoder, numbers = Options(language="en"), chosen_encoder(), np.arange(len(texts))
    words = [index_words(tokens_of(Document(text=text), options), options) for text in texts]
    table = TermTable(Corpus.of(words, ["en"]))
    assert encoder, "The benchmark needs the encoder."
    for means, vectors in [("meaning and words", encoder.encode(texts)), ("words alone", None)]:
        material = Material.of(table, PassageTable(numbers, 0 * numbers, vectors))
        yield means, points_of(material, numbers, "across")


def _scores(near: Ints, alike: Ints, label: Ints) -> list[str]:
    kept = (near[:, :, None] == alike[:, None]).any(axis=2)
    return [f"{(label[near] == label[:, None]).mean():.0%}", f"{kept.mean():.0%}"]


if __name__ == "__main__":
    main()
