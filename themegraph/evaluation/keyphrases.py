"""Keyphrases against gold ones: precision, recall and F1 of the best five and ten."""

import re
from collections import Counter
from collections.abc import Iterable

from themegraph.evaluation.task import Gold, Scores, Task
from themegraph.keyphrases.candidates import noun_phrases
from themegraph.language.parsing import parse
from themegraph.language.terms import porter_stem
from themegraph.language.tokens import Tokens
from themegraph.model.document import Document
from themegraph.model.options import Options

TOP = 10
_WORD = re.compile(r"[^\W_]+")


class GoldKeyphrases(Gold, frozen=True):
    """A text with the keyphrases that people gave it."""

    keyphrases: list[str]
    stemmed: bool = False
    """Whether the keyphrases are Porter stems already."""
    variants: dict[str, str] = {}
    """Other wordings that count, each with the keyphrase that it stands for."""

    def answers(self) -> dict[str, str]:
        """Each wording that counts, and its keyphrase, both in normal form."""
        pairs = [*self.variants.items(), *zip(self.keyphrases, self.keyphrases, strict=True)]
        normal = [[normal_form(text, self.stemmed) for text in pair] for pair in pairs]
        return {wording: keyphrase for wording, keyphrase in normal if wording}


def normal_form(phrase: str, stemmed: bool = False) -> str:
    """Lower case, split on all but letters and digits, and stemmed."""
    words = _WORD.findall(phrase.lower())
    return " ".join(word if stemmed or len(word) < 3 else porter_stem(word) for word in words)


def score(gold: GoldKeyphrases, predicted: list[str]) -> Scores:
    """Repeats are dropped. A list shorter than k is scored as if the rest were wrong."""
    answers = gold.answers()
    expected = set(answers.values())
    if not expected:
        return {}
    forms = filter(None, map(normal_form, predicted))
    distinct = list(dict.fromkeys(answers.get(form, form) for form in forms))
    hits = {k: len(expected.intersection(distinct[:k])) for k in (5, TOP)}
    return {
        **{f"F1@{k}": 200 * found / (k + len(expected)) for k, found in hits.items()},
        f"precision@{TOP}": 100 * hits[TOP] / TOP,
        f"recall@{TOP}": 100 * hits[TOP] / len(expected),
    }


def tokens_of(gold: Gold) -> Tokens:
    """Parse a gold text with the default options."""
    return parse(Document(text=gold.text, language=gold.language), Options())


def first_noun_phrases(gold: Gold) -> list[str]:
    """A baseline: the distinct noun phrases in reading order."""
    return list(_distinct(_noun_phrases(gold)).values())


def frequent_noun_phrases(gold: Gold) -> list[str]:
    """A baseline: the distinct noun phrases, the most frequent first."""
    phrases = _noun_phrases(gold)
    spelling = _distinct(phrases)
    return [spelling[form] for form, _ in Counter(map(normal_form, phrases)).most_common()]


def _noun_phrases(gold: Gold) -> list[str]:
    tokens = tokens_of(gold)
    return [tokens.spelling(first, end) for first, end in noun_phrases(tokens)]


def _distinct(phrases: Iterable[str]) -> dict[str, str]:
    spelling: dict[str, str] = {}
    for phrase in phrases:
        spelling.setdefault(normal_form(phrase), phrase)
    return spelling


TASK = Task(
    name="keyphrases",
    field="keyphrases",
    gold=GoldKeyphrases,
    options=lambda gold: {},
    prediction=lambda analysis: [keyphrase.text for keyphrase in analysis.keyphrases],
    score=score,
    baselines={
        "first noun phrases": first_noun_phrases,
        "most frequent noun phrases": frequent_noun_phrases,
    },
)
