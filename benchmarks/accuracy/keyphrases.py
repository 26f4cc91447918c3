"""The keyphrase methods that the default is compared with.

`python -m benchmarks.accuracy.keyphrases DATA` scores ThemeRank's keywords as its paper does, and
the ranker refitted without ThemeRank.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean
from typing import Any

import click

from benchmarks.accuracy.multipartite import multipartite_rank
from benchmarks.tables import print_table
from themegraph import analyze
from themegraph.evaluation.keyphrases import GoldKeyphrases, first_noun_phrases, normal_form
from themegraph.evaluation.task import Gold
from themegraph.keyphrases.candidates import noun_phrases
from themegraph.keyphrases.features import THEMERANK
from themegraph.language.pipelines import locate
from training.corpora import FOLDERS, CorpusText, corpora
from training.keyphrases import TRAINER, fit

SPARE = 30  # phrases asked of a peer, so that ten are left once repeats are dropped
KEYWORDS = 5


class GoldWithReaders(GoldKeyphrases, frozen=True):
    """A SemEval-2010 paper."""

    reader: list[str] = []
    """The keyphrases that readers chose, apart from the authors' own."""


def themerank_sums(gold: Gold) -> list[str]:
    """Noun phrases, by the sum of their words' ThemeRank."""
    parsed = CorpusText("", gold)
    tokens, sums = parsed.tokens, Counter[str]()
    for first, end in noun_phrases(tokens):
        words = tokens.term[first:end][tokens.useful[first:end]]
        sums[tokens.spelling(first, end)] = parsed.themerank[words].sum()
    return [phrase for phrase, _ in sums.most_common()]


def yake(gold: Gold) -> list[str]:
    """YAKE with its defaults."""
    from yake import KeywordExtractor

    extractor = KeywordExtractor(lan=gold.language or "en", top=SPARE)
    return [phrase for phrase, _ in extractor.extract_keywords(gold.text)]


def pytextrank(gold: Gold) -> list[str]:
    """PyTextRank on the spaCy pipeline that themegraph uses, with its parser."""
    phrases = _textrank(gold.language or "en")(gold.text)._.phrases
    return [phrase.text for phrase in phrases[:SPARE]]


@cache
def _textrank(language: str) -> Any:
    import pytextrank  # noqa: F401 (registers the component)
    import spacy

    spacy.util.registry.misc.register("without_articles", func=lambda: _without_articles)
    nlp = spacy.load(locate(language))
    nlp.add_pipe("textrank", config={"scrubber": {"@misc": "without_articles"}})
    return nlp


def _without_articles(span: Any) -> str:
    """Its noun chunks keep "the" and "our", which no gold phrase has."""
    while len(span) > 1 and span[0].pos_ in ("DET", "PRON"):
        span = span[1:]
    return str(span.text)


def keybert(gold: Gold) -> list[str]:
    """KeyBERT on its default model, given noun phrases in place of its n-grams."""
    from sklearn.feature_extraction.text import CountVectorizer

    phrases = list(dict.fromkeys(phrase.lower() for phrase in first_noun_phrases(gold)))
    if not phrases:
        return []
    candidates = CountVectorizer(analyzer=lambda _: phrases)
    found = _keybert().extract_keywords(gold.text, vectorizer=candidates, top_n=SPARE)
    return [phrase for phrase, _ in found]


@cache
def _keybert() -> Any:
    from keybert import KeyBERT

    return KeyBERT("sentence-transformers/all-MiniLM-L6-v2")


METHODS: dict[str, Callable[[Gold], list[str]]] = {
    "ThemeRank summed over noun phrases": themerank_sums,
    "YAKE": yake,
    "PyTextRank": pytextrank,
    "MultipartiteRank": multipartite_rank,
}
if find_spec("keybert"):  # it brings torch, so the bench extra leaves it out
    METHODS["KeyBERT"] = keybert


def keyword_precision(gold: GoldWithReaders) -> float:
    """The percentage of the best keywords that are words of the readers' keyphrases.

    Both sides are split and stemmed alike, so "real-time" needs both of its words.
    """
    words = {word for phrase in gold.reader for word in normal_form(phrase, gold.stemmed).split()}
    keywords = analyze(gold.text, language=gold.language, top=KEYWORDS).keywords
    hits = sum(words.issuperset(normal_form(keyword.word).split()) for keyword in keywords)
    return 100 * hits / KEYWORDS


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """What ThemeRank achieves alone, and what it adds to the ranker."""
    gold = corpora(data / FOLDERS["keyphrases"], GoldWithReaders)
    print_table(
        ["Corpus", f"Precision of {KEYWORDS} keywords against readers' words"],
        (
            [f"{name} ({len(documents)})", f"{fmean(map(keyword_precision, documents)):.1f}"]
            for name, documents in gold.items()
            if documents[0].reader
        ),
    )
    trainer = replace(TRAINER, fit=partial(fit, without=[THEMERANK]))
    scores = trainer.cross_validate(trainer.read(data))
    row = ["refitted without ThemeRank", *(f"{scores[name]['F1@10']:.1f}" for name in gold)]
    print_table(["F1@10", *gold], [row])


if __name__ == "__main__":
    main()
