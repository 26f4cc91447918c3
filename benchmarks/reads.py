"""How long each route and page takes to answer, on a collection with dates and a `shelf`."""

import random
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice

import httpx
import numpy as np

from benchmarks.tables import print_table
from tests.pages.conftest import Visitor
from tests.stacks import Stack
from themegraph import Client
from themegraph.model.http import path_segment

READS = 40
SAMPLE = 1000  # documents, whose ids and terms are asked about
COMMON = "use time include year number system result work model world state set follow base".split()


def _requests(client: Client, name: str) -> dict[str, Callable[[], str]]:
    """For each route, a source of requests. They differ, so few answers are cached."""
    chance = random.Random(0)
    documents = list(islice(client.documents(name), SAMPLE))
    topics = [topic.id for topic in client.topics(name, document_ids=False).items]
    words = [
        k.word
        for info in chance.sample(documents, 40)
        for k in client.document(name, info.id).keywords
    ]
    terms = cycle(map(path_segment, dict.fromkeys(COMMON + chance.sample(words, len(words)))))
    phrases = [phrase for info in documents for phrase in info.keyphrases]

    def document() -> str:
        return f"documents/{path_segment(chance.choice(documents).id)}"

    def years() -> str:
        month = f"{chance.randint(2000, 2015)}-{chance.randint(1, 12):02}"
        return f"since={month}&where=shelf={chance.randrange(4)}"

    def explained() -> str:
        analysis = client.document(name, chance.choice(documents).id)
        word = path_segment(analysis.keywords[0].word)
        return f"documents/{path_segment(analysis.id)}/keywords/{word}"

    common = cycle(COMMON)
    return {
        "documents": lambda: "documents",
        "a document": document,
        "its summary": lambda: f"{document()}/summary?words=250",
        "its graph": lambda: f"{document()}/graph",
        "explain": explained,
        "similar": lambda: f"{document()}/similar",
        "search": lambda: f"search?q={path_segment(chance.choice(phrases))}",
        "search, common words": lambda: f"search?q={next(common)}+{chance.choice(COMMON)}",
        "search, narrowed": lambda: f"search?q={next(terms)}&{years()}",
        "keyphrases": lambda: "keyphrases",
        "keyphrases, narrowed": lambda: f"keyphrases?{years()}",
        "terms": lambda: f"terms/{next(terms)}",
        "terms, phrases": lambda: f"terms/{path_segment(chance.choice(phrases))}",
        "mentions": lambda: f"terms/{next(terms)}/mentions",
        "search, quoted": lambda: f"search?q=%22{path_segment(chance.choice(phrases))}%22",
        "facets": lambda: "facets",
        "topics": lambda: "topics?document_ids=false",
        "topics, narrowed": lambda: f"topics?document_ids=false&{years()}",
        "topics by group": lambda: f"topics/breakdown?key=shelf&{years()}",
        "rising topics": lambda: f"topics/rising?{years()}",
        "a topic's passages": lambda: f"topics/{chance.choice(topics)}",
        "trends": lambda: f"trends?term={next(terms)}",
        "path": lambda: f"path?from={next(terms)}&to={path_segment(chance.choice(words))}",
        "summary": lambda: chance.choice(
            ["summary", f"summary?q={next(terms)}", f"summary?topic={chance.choice(topics)}"]
        ),
        "compare": lambda: f"compare?{years()}",
        "page: topics": lambda: chance.choice(["", f"?{years()}"]),
        "page: a topic": lambda: f"/topics/{chance.choice(topics)}",
        "page: documents": lambda: chance.choice(["/documents", f"/documents?{years()}"]),
        "page: a document": lambda: f"/{document()}",
        "page: a term": lambda: f"/terms/{next(terms)}",
        "page: search": lambda: f"/search?q={path_segment(chance.choice(phrases))}",
        "page: trends": lambda: f"/trends?term={next(terms)}",
    }


def print_read_times(stack: Stack, name: str) -> None:
    """A route's first request is apart, since it may have an index loaded or built."""
    print_table(["Read, ms", "First", "Median", "p95"], _rows(stack, name))


def _rows(stack: Stack, name: str) -> Iterator[list[str]]:
    settings = stack.settings()
    with stack.client() as client, stack.http() as api, Visitor(settings.url) as browser:
        browser.sign_in(key=settings.api_key.get_secret_value())
        for route, source in _requests(client, name).items():
            is_page = route.startswith("page")
            http, root = (browser, "/collections/{}") if is_page else (api, "/v1/collections/{}/")
            paths = [root.format(name) + source() for _ in range(1 + READS)]
            first, *later = (_milliseconds(http, path) for path in paths)
            yield [route, *(f"{own:,.0f}" for own in (first, *np.percentile(later, [50, 95])))]


def _milliseconds(http: httpx.Client, path: str) -> float:
    started = time.perf_counter()
    http.get(path).raise_for_status()
    return 1000 * (time.perf_counter() - started)
