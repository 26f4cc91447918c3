"""Summaries against reference summaries, by ROUGE recall within a word budget."""

import random
import re
from collections import Counter
from collections.abc import Iterable
from statistics import fmean

import numpy as np
import Stemmer
from pydantic import Field

from themegraph.evaluation.task import Gold, Scores, Task
from themegraph.language.parsing import parse
from themegraph.model.document import Document
from themegraph.model.options import DEFAULT_SUMMARY_WORDS, MAX_COUNT, Options

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+")  # Chinese counts by the character
_LONGEST_UNSTEMMED = 3  # letters, as in the ROUGE toolkit


class GoldSummary(Gold, frozen=True):
    """A text and the summaries that it is scored against."""

    references: list[str] = Field(min_length=1)
    words: int = Field(DEFAULT_SUMMARY_WORDS, ge=1, le=MAX_COUNT)
    """The budget."""


def stems(text: str) -> list[str]:
    """Return the words of a text as ROUGE compares them."""
    stem = Stemmer.Stemmer("porter").stemWord
    words = _WORD.findall(text.lower())
    return [stem(word) if len(word) > _LONGEST_UNSTEMMED else word for word in words]


def ngrams(words: list[str], n: int) -> Counter[tuple[str, ...]]:
    """Count the runs of `n` words."""
    return Counter(zip(*(words[skip:] for skip in range(n)), strict=False))


def recall(found: list[str], reference: list[str], n: int) -> float:
    """ROUGE-n recall in percent: the share of the reference's n-grams that were found."""
    wanted = ngrams(reference, n)
    return 100 * (ngrams(found, n) & wanted).total() / max(wanted.total(), 1)


def score(gold: GoldSummary, summary: list[str]) -> Scores:
    """ROUGE-1 and ROUGE-2 recall of the summary cut at the budget, as a mean over references."""
    found = stems(" ".join(" ".join(summary).split()[: gold.words]))
    references = [stems(reference) for reference in gold.references]
    return {
        f"ROUGE-{n}": fmean(recall(found, reference, n) for reference in references) for n in (1, 2)
    }


def sentences(gold: Gold) -> list[tuple[str, int]]:
    """The text and the length in words of each sentence that is no heading."""
    tokens = parse(Document(text=gold.text, language=gold.language), Options())
    columns = (tokens.sentence_start, tokens.sentence_end, tokens.sentence_words)
    rows = np.column_stack(columns)[~tokens.in_heading].tolist()
    return [(gold.text[start:end], words) for start, end, words in rows]


def within_budget(ranked: Iterable[tuple[str, int]], room: int) -> list[str]:
    """Whole sentences in the order given, passing over those that no longer fit."""
    summary = []
    for text, words in ranked:
        if words <= room:
            summary.append(text)
            room -= words
    return summary


def lead(gold: GoldSummary) -> list[str]:
    """Return the first sentences that fit the budget."""
    return within_budget(sentences(gold), gold.words)


def random_choice(gold: GoldSummary) -> list[str]:
    """Return random sentences that fit the budget, the same ones each time."""
    shuffled = sentences(gold)
    random.Random(gold.text).shuffle(shuffled)
    return within_budget(shuffled, gold.words)


TASK = Task(
    name="summaries",
    field="references",
    gold=GoldSummary,
    options=lambda gold: {"summary_words": gold.words},
    prediction=lambda analysis: [sentence.text for sentence in analysis.summary],
    score=score,
    baselines={"lead": lead, "random": random_choice},
)
