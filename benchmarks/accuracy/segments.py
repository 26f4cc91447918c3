"""Other segmenters, and texts that the corpora lack: python -m benchmarks.accuracy.segments DATA"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path
from statistics import fmean

import click

from benchmarks.accuracy.embedding_splitter import tuned_splitter
from benchmarks.tables import print_table
from themegraph.evaluation.segments import TASK, GoldSegments, Segmentation
from themegraph.evaluation.task import Gold, Scores, mean_scores
from themegraph.segments.model import SegmentModel, shipped_model
from training.corpora import CorpusText, corpora
from training.segment_corpora import ONE_SEGMENT, Text
from training.segments import TRAINER, WORDS_ALONE, predict

LONG_SEGMENT = 1500  # words


class GoldSubjects(Gold, frozen=True):
    """An article whose paragraphs are labelled by the heading that they stood under."""

    starts: list[int]
    subjects: list[str]


def texttiling(gold: GoldSegments) -> Segmentation:
    """NLTK's, with its usual settings and spaCy's stop words. Each gold unit is a paragraph."""
    from nltk.tokenize import TextTilingTokenizer
    from spacy.lang.en.stop_words import STOP_WORDS

    try:
        tiles = TextTilingTokenizer(stopwords=STOP_WORDS).tokenize(gold.text)
    except ValueError:  # it refuses a text that is too short, or has no paragraph breaks
        return Segmentation([0])
    return Segmentation(list(accumulate(map(len, tiles[:-1]), initial=0)))


def told_the_count(gold: GoldSegments, segmenter: str) -> Segmentation:
    """Segment a text into as many segments, or subjects, as its gold has."""
    count = len(gold.boundaries) if segmenter == "cohesion" else gold.subjects
    return TASK.themegraph(gold, segmenter=segmenter, segments=count)


METHODS: dict[str, Callable[[GoldSegments], Segmentation]] = {
    **{name: partial(TASK.themegraph, segmenter=name) for name in ("ec", "pb", "apb")},
    "TextTiling": texttiling,
    **{
        f"{name}, told the count": partial(told_the_count, segmenter=name)
        for name in ("ec", "pb", "apb")
    },
}


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--splitter", is_flag=True, help="Also tune and score a splitter on embeddings.")
def main(data: Path, splitter: bool) -> None:
    """Score the default on other layouts, on single-topic texts, and on texts of other kinds."""
    texts = TRAINER.read(data)
    plain = list(dict.fromkeys(text.corpus for text in texts if not text.variant))
    scores = replace(TRAINER, task=replace(TASK, score=_with_wholeness)).cross_validate(texts)
    rows = {
        "themegraph": [scores[corpus] for corpus in plain],
        "as one paragraph": [scores[f"{corpus}, unbroken"] for corpus in plain],
        "without punctuation too": [scores[f"{corpus}, transcribed"] for corpus in plain],
        "without word vectors": [*map(WORDS_ALONE.cross_validate(texts).__getitem__, plain)],
    }
    articles = _unseen_articles(data, texts)
    unseen = {"themegraph": partial(_with_shipped, shipped_model("en")), **TASK.baselines}
    if splitter:
        gold = corpora(data / "segments", GoldSegments)
        unseen["embedding splitter"] = method = tuned_splitter(gold)
        rows["embedding splitter"] = [TASK.evaluate(method, gold[corpus]) for corpus in plain]
    print_table(
        ["Pk (segments found)", *plain, "mean"],
        ([name, *map(_cell, [*row, mean_scores(row)])] for name, row in rows.items()),
    )

    short = [name for name in scores if name.endswith(("abridged", "snippets", "digest"))]
    print_table(["Short texts", "Pk (found)"], ([name, _cell(scores[name])] for name in short))
    single = [name for name in scores if ONE_SEGMENT in name and "unbroken" not in name]
    whole = {name: scores[name]["whole"] for name in single}
    whole["mean"] = fmean(whole.values())
    print_table(["Single-topic texts", "Left whole"], ([n, f"{s:.1f}"] for n, s in whole.items()))
    print_table(
        [f"Articles by subject ({len(articles)})", "Pk (found)"],
        ([name, _cell(TASK.evaluate(method, articles))] for name, method in unseen.items()),
    )
    print(f"Addresses' words in segments of over {LONG_SEGMENT}: {_in_long_segments(data):.1f}%")


def _with_wholeness(gold: GoldSegments, found: Segmentation) -> Scores:
    return TASK.score(gold, found) | {"whole": 100.0 * (len(found.starts) == 1)}


def _with_shipped(model: SegmentModel, gold: GoldSegments) -> Segmentation:
    return predict(model, CorpusText("", gold))


def _unseen_articles(data: Path, fitted: list[Text]) -> list[GoldSegments]:
    """The articles of `subjects`, less those that another corpus has too."""
    seen = {text.gold.id for text in fitted}
    return [
        GoldSegments(text=article.text, starts=article.starts, labels=article.subjects)
        for articles in corpora(data / "subjects", GoldSubjects).values()
        for article in articles
        if article.id not in seen
    ]


def _in_long_segments(data: Path) -> float:
    lengths = []
    for address in corpora(data / "unlabelled", Gold)["addresses"]:
        gold = GoldSegments(text=address.text, starts=[0], labels=[""])
        starts = _with_shipped(shipped_model("en"), gold).starts
        lengths += [len(gold.text[a:b].split()) for a, b in pairwise([*starts, None])]
    return 100 * sum(length for length in lengths if length > LONG_SEGMENT) / sum(lengths)


def _cell(scores: Scores) -> str:
    return f"{scores['Pk']:.1f} ({scores['found']:.0f}%)"


if __name__ == "__main__":
    main()
