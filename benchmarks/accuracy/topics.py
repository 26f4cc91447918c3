"""The topics of joined articles, against the articles' categories."""

import json
import random
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click
from sklearn.metrics import normalized_mutual_info_score

from themegraph import Client

PATIENCE = 300  # seconds
NO_TOPIC = -1


class Article(NamedTuple):
    text: str
    category: str


def articles_joined(client: Client, articles: Sequence[Article]) -> Iterator[list[str]]:
    """A half's topic is the one that holds most of its characters."""
    pairs = _pairs(articles)
    held = defaultdict[tuple[int, int], Counter[int]](Counter)
    with _collection(client, [f"{one.text}\n\n{two.text}" for one, two in pairs]) as name:
        for number, (first, _) in enumerate(pairs):
            for passage in client.document_topics(name, str(number)):
                if passage.topic is not None:
                    cut = min(max(len(first.text), passage.start), passage.end)
                    held[number, 0][passage.topic] += cut - passage.start
                    held[number, 1][passage.topic] += passage.end - cut
    halves = [+held[number, half] for number in range(len(pairs)) for half in (0, 1)]
    found = [half.most_common(1)[0][0] if half else NO_TOPIC for half in halves]
    categories = [article.category for pair in pairs for article in pair]
    yield ["Joined in pairs: NMI of halves", _nmi(categories, found)]
    apart = fmean(one != two for one, two in zip(found[::2], found[1::2], strict=True))
    yield ["Joined in pairs: halves in different topics", f"{apart:.3f}"]


def _pairs(articles: Sequence[Article]) -> list[tuple[Article, Article]]:
    """Drawn at random from different categories. Articles that find no partner are left out."""
    waiting, pairs = random.Random(0).sample(articles, len(articles)), []
    while waiting:
        one = waiting.pop()
        if two := next((other for other in waiting if other.category != one.category), None):
            waiting.remove(two)
            pairs.append((one, two))
    return pairs


@contextmanager
def _collection(client: Client, texts: Sequence[str]) -> Iterator[str]:
    """A passing collection of these texts, whose ids are their places, with fresh topics."""
    name = f"benchmark-{uuid.uuid4().hex[:8]}"
    documents = [{"id": str(number), "text": text} for number, text in enumerate(texts)]
    client.create_collection(name)
    try:
        client.wait_all(client.submit_many(name, documents))
        topics = client.topics(name, wait=PATIENCE)
        if topics.stale or len(list(client.documents(name))) < len(texts):
            raise click.ClickException("The stack did not finish. See `themegraph status`.")
        yield name
    finally:
        client.delete_collection(name)


def _nmi(categories: list[str], topics: list[int]) -> str:
    return f"{normalized_mutual_info_score(categories, topics):.3f}"


def topic_accuracy(client: Client, data: Path) -> list[list[str]]:
    records = map(json.loads, (data / "collections" / "wiki8.jsonl").read_bytes().splitlines())
    articles = [Article(record["text"], record["topic"]) for record in records]
    return list(articles_joined(client, articles))
