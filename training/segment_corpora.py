"""The texts that the segmenter is fitted on: the corpora, and others that are made from them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import TypeVar

from themegraph.evaluation.segments import GoldSegments
from themegraph.evaluation.task import Gold
from training import segment_texts as made
from training.corpora import FOLDERS, CorpusText, corpora
from training.validation import fold_of

Text = CorpusText[GoldSegments]
T = TypeVar("T")

ARTICLES = ("wiki", "wikitop")
MIXTURES = ("cgs", "fgs")
TALK = "qmsum"
# Corpora of other jobs, by the folder that holds them. Any of them may be missing.
NEWS = {"keywords": "kpcrowd", "topics": "bbc"}
ABSTRACTS = {"keywords": "inspec"}
PAPERS = {"summaries": "scisumm"}

ONE_SEGMENT = "one segment"
"""The variant of the texts on a single subject. Their variants in other layouts start so too."""


def read(data: Path) -> list[Text]:
    """Read the corpora of a data folder, and make the other texts, the same each time."""
    random = Random(0)
    found = []
    for corpus, documents in corpora(data / FOLDERS["segments"], GoldSegments).items():
        found += [CorpusText(corpus, gold) for gold in documents]
        variants = _variants(corpus, documents, random)
        found += [CorpusText(corpus, gold, name) for name, texts in variants for gold in texts]
    return [*found, *_other_genres(data, random)]


def _variants(
    corpus: str, documents: list[GoldSegments], random: Random
) -> Iterator[tuple[str, Sequence[GoldSegments]]]:
    """A corpus without its layout, as single-topic texts, and as short texts."""
    count = len(documents)
    yield "unbroken", [*map(made.unbroken, _some(documents, count // 4, random))]
    yield "transcribed", [*map(made.transcribed, _some(documents, count // 12, random))]
    sections = [section for gold in documents for section in made.sections(gold)]
    yield ONE_SEGMENT, _some(sections, min(2 * count + 20, 120), random)
    yield f"{ONE_SEGMENT} unbroken", [*map(made.unbroken, _some(sections, 20, random))]
    if corpus in ARTICLES:
        yield "abridged", [made.abridged(gold, random) for gold in 2 * documents]
    if corpus in MIXTURES:
        yield "snippets", [made.snippets(gold, random) for gold in documents[: count // 2]]
    if corpus == TALK:  # its meetings are all long, and short talks change subject too
        sizes = random.choices([1, 2, 2, 3], k=120)
        yield "short", [made.short_talk(_of_one_fold(sections, n, random), random) for n in sizes]
        own = Random(1)
        yield "lively", [made.lively_talk(_of_one_fold(sections, n, own), own) for n in sizes[:80]]


def _other_genres(data: Path, random: Random) -> Iterator[Text]:
    """Papers, abstracts, news and digests of news. Without digests no short text is ever cut."""
    for corpus, paper in _sampled(data, PAPERS, 30, random):
        yield CorpusText(corpus, made.without_headings(paper), "without headings")
    for corpus, abstract in _sampled(data, ABSTRACTS, 150, random):
        yield CorpusText(corpus, made.whole(abstract), ONE_SEGMENT)

    news = _sampled(data, NEWS, 130, random)
    stories = {gold.id: CorpusText("news", made.whole(gold), ONE_SEGMENT) for _, gold in news}
    golds = [story.gold for story in stories.values()]
    yield from stories.values()
    for story in list(stories.values())[::2]:
        yield CorpusText("news", made.with_other_breaks(story, random), f"{ONE_SEGMENT} rebroken")
    for variant, sizes, longest in (
        ("digest", random.choices([2, 2, 3, 4], k=len(stories)), 8),
        ("long digest", random.choices([4, 6, 8, 10, 10, 15], k=len(stories) // 4), 12),
    ):
        for size in sizes:
            chosen = [stories[gold.id] for gold in _of_one_fold(golds, size, random)]
            yield CorpusText("news", made.digest(chosen, longest, random), variant)


def _sampled(
    data: Path, names: dict[str, str], count: int, random: Random
) -> Iterator[tuple[str, Gold]]:
    for folder, corpus in names.items():
        if (data / folder / f"{corpus}.jsonl").exists():
            for gold in _some(corpora(data / folder, Gold)[corpus], count, random):
                yield corpus, gold


def _of_one_fold(texts: list[GoldSegments], count: int, random: Random) -> list[GoldSegments]:
    """Texts that can be joined without carrying one fold's words into another."""
    fold = fold_of(random.choice(texts))
    return _some([text for text in texts if fold_of(text) == fold], count, random)


def _some(items: list[T], count: int, random: Random) -> list[T]:
    return random.sample(items, min(count, len(items)))
