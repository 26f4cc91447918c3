"""Other segmenters, and texts that the corpora lack: python -m benchmarks.accuracy.segments DATA"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import fmean

import click

from benchmarks.tables import print_table
from themegraph.evaluation.segments import TASK, GoldSegments, Segmentation
from themegraph.evaluation.task import Gold, mean_scores
from themegraph.segments.features import SPAN_FEATURES
from themegraph.segments.model import SegmentModel, shipped_model
from training import segment_texts as texts
from training.corpora import corpora
from training.segments import segmented
from training.validation import fold_of as held_out

MODULARITY_WEIGHT = 1000  # so high that only the most modular segmentations have any chance


def texttiling(gold: GoldSegments) -> Segmentation:
    """NLTK's, with its usual settings and spaCy's stop words. Each gold unit is a paragraph."""
    from nltk.tokenize import TextTilingTokenizer
    from spacy.lang.en.stop_words import STOP_WORDS

    try:
        tiles = TextTilingTokenizer(stopwords=STOP_WORDS).tokenize(gold.text)
    except ValueError:  # it refuses a text that is too short, or has no paragraph breaks
        return Segmentation([0])
    return Segmentation(list(accumulate(map(len, tiles[:-1]), initial=0)))


def modularity_alone(gold: GoldSegments) -> Segmentation:
    """The untrained core of the default: modularity over runs of units, and nothing else."""
    ranges, gaps, spans = shipped_model()
    weights = 0 * spans
    weights[SPAN_FEATURES.index("rare words: modularity"), 0] = MODULARITY_WEIGHT
    weights[SPAN_FEATURES.index("segment"), 0] = -0.002 * MODULARITY_WEIGHT
    return segmented(gold, SegmentModel(ranges, 0 * gaps, weights))


def told_the_count(gold: GoldSegments, segmenter: str) -> Segmentation:
    count = len(gold.boundaries) if segmenter == "cohesion" else gold.subjects
    return TASK.themegraph(gold, segmenter=segmenter, segments=count)


METHODS: dict[str, Callable[[GoldSegments], Segmentation]] = {
    "modularity alone": modularity_alone,
    **{name: partial(TASK.themegraph, segmenter=name) for name in ("ec", "pb", "apb")},
    "TextTiling": texttiling,
    **{
        f"{name}, told the count": partial(told_the_count, segmenter=name)
        for name in ("cohesion", "ec", "pb", "apb")
    },
}


def single_topic_texts(data: Path) -> Iterator[tuple[str, list[Gold]]]:
    """Sets of texts on one subject each, from the documents that no model was fitted on."""
    for name, documents in corpora(data / "segments", GoldSegments).items():
        unseen = filter(held_out, documents)
        yield f"{name} segments", [section for gold in unseen for section in texts.sections(gold)]
    others = corpora(data / "keywords", Gold)
    abstracts, news = ([*filter(held_out, others[name])] for name in ("inspec", "kpcrowd"))
    random = Random(0)
    yield "abstracts", abstracts
    yield "news", news
    yield "news, other breaks", [texts.in_paragraphs([texts.sentences_of(n)], random) for n in news]


def left_whole(documents: list[Gold]) -> float:
    """The share of these texts that get one segment, in percent."""
    return 100 * fmean(len(segmented(gold, shipped_model()).starts) == 1 for gold in documents)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """Score the default on single-topic texts, and on texts that have lost their layout."""
    shares = [(name, len(found), left_whole(found)) for name, found in single_topic_texts(data)]
    rows = [[name, str(count), f"{share:.1f}"] for name, count, share in shares]
    rows.append(["mean", "", f"{fmean(share for _, _, share in shares):.1f}"])
    print_table(["single-topic texts", "count", "left whole"], rows)

    everything = corpora(data / "segments", GoldSegments)
    method, rows = partial(segmented, model=shipped_model()), []
    for layout in (texts.unbroken, texts.transcribed):
        scores = [
            TASK.evaluate(method, map(layout, filter(held_out, documents)))
            for documents in everything.values()
        ]
        cells = [f"{s['Pk']:.1f} ({s['found']:.0f}%)" for s in [*scores, mean_scores(scores)]]
        rows.append([layout.__name__, *cells])
    print_table(["Pk (segments found)", *everything, "mean"], rows)


if __name__ == "__main__":
    main()
