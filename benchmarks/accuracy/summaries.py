"""The paper's summariser and LexRank.

`python -m benchmarks.accuracy.summaries NEWS.jsonl` runs the proxy for news.
"""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
from spacy.lang.en.stop_words import STOP_WORDS
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.lex_rank import LexRankSummarizer

from benchmarks.tables import print_table
from themegraph.evaluation.summaries import TASK, GoldSummary, sentences, stems, within_budget

NEWS_BUDGETS = (50, 75, 100)
SHORTEST_STORY = 150  # words


class _StemTokenizer:
    """In place of sumy's own, which needs NLTK's data."""

    to_words = staticmethod(stems)


def lexrank(gold: GoldSummary) -> list[str]:
    """sumy's LexRank on our sentences, with Porter stems and spaCy's stop words."""
    found = sentences(gold)
    paragraph = Paragraph([Sentence(text, _StemTokenizer) for text, _ in found])
    summarizer = LexRankSummarizer()
    summarizer.stop_words = stems(" ".join(STOP_WORDS))
    order: list[int] = []

    def note_order(best_first: list[tuple[Sentence, int, float]]) -> list[object]:
        """sumy shows its ranking only to a function that stands for the summary's length."""
        order.extend(position for _, position, _ in best_first)
        return []

    summarizer(ObjectDocumentModel([paragraph]), note_order)
    return within_budget((found[position] for position in order), gold.words)


METHODS: dict[str, Callable[[GoldSummary], list[str]]] = {
    "ThemeRank (the paper's)": partial(TASK.themegraph, summarizer="themerank"),
    "LexRank": lexrank,
}


@click.command()
@click.argument("news", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(news: Path) -> None:
    """Score summaries of news stories by their recall of the removed headline and the keyphrases.

    NEWS has `text`, whose first paragraph is the headline, and `keyphrases`.
    """
    methods = {
        "themegraph": TASK.themegraph,
        "lead": TASK.baselines["lead"],
        "lead, cut in mid-sentence": lambda gold: [gold.text],
        "LexRank": lexrank,
    }
    for column, reference in enumerate(("headline", "keyphrases")):
        stories = [_stories(news, words, column) for words in NEWS_BUDGETS]
        rows = (
            [name, *(f"{TASK.evaluate(method, gold)['ROUGE-1']:.1f}" for gold in stories)]
            for name, method in methods.items()
        )
        budgets = (f"{words} words" for words in NEWS_BUDGETS)
        print_table([f"Recall of the {reference} ({len(stories[0])})", *budgets], rows)


def _stories(news: Path, words: int, column: int) -> list[GoldSummary]:
    stories = []
    for story in map(json.loads, news.read_bytes().splitlines()):
        headline, _, body = story["text"].partition("\n\n")
        reference = (headline, " ".join(story["keyphrases"]))[column]
        gold = GoldSummary(id=story["id"], text=body, references=[reference], words=words)
        if len(body.split()) >= SHORTEST_STORY:
            stories.append(gold)
    return stories


if __name__ == "__main__":
    main()
