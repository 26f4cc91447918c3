import random
from dataclasses import fields

import numpy as np
import pytest

import themegraph
from tests.summaries.texts import PAPER
from tests.texts import BEAVERS, PEAT, SALMON
from themegraph.arrays import Partition
from themegraph.collection.indexing import index_all, index_words
from themegraph.graphs.engine import MemoryEngine
from themegraph.model.document import Document
from themegraph.model.options import Options
from themegraph.pipeline import ask, finish, finish_all, prepare, prepare_all
from themegraph.runtime import batches

# Each ends or begins with what a rule looks for beside a token, a sentence or a text.
EDGES = [
    *("The heat pump", "hums", "The heat pump hums", ".", "Pumps", "the pumps", "See No.", "3"),
    *("kW", "of service", "quality of", "heat pump (", "HP)", "(HP) works.", "heat pump (HP)"),
    *("HP", "We", "will meet on Monday.", "agreed to pay.", "The decision", "is late", "Let"),
    *("us go.", '"Goods"', "means pumps.", "Rent means money.", "Summary", ": pumps fail."),
    *("can't", "log in", "too", "slow to load", "it broke. then it froze. so I left", "\u200b"),
    *("WHO NEEDS IT NOW", "However, it leaks.", "Thank you, fellow citizens.", "😀", "# Pumps\n\n"),
    *("Lee (2004) said so on Friday.", "\n\n", "I think that I will ask for pumps.", "Fig."),
    "Ann: um, I mean the pump\nBob: yeah, you know\nAnn: we agreed, um\nBob: I will do it\n",
    "```\nx = 1\n```\n\n",
    "no " + "pump " * 20,
]
LONGER = [PAPER, PEAT, f"{BEAVERS}\n\n{SALMON}", "weir " * 120, PEAT[:300], SALMON[:500]]


def plain(value):
    """Arrays and records as lists, so that every digit is compared."""
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, Partition):
        return value.edges.tolist()
    if hasattr(value, "__dataclass_fields__"):
        return [plain(getattr(value, field.name)) for field in fields(value)]
    return value


def answers_to(prepared):
    return ask(prepared, MemoryEngine(prepared.flows, prepared.network))


def alone(document):
    prepared = prepare(document, Options.of(document.options))
    finished = finish(prepared, answers_to(prepared))
    index = index_words(prepared.tokens, prepared.options, finished.analysis.keyphrases)
    return [plain(prepared), plain(finished), plain(index)]


def together(documents):
    prepared = prepare_all(documents)
    finished = finish_all(prepared, list(map(answers_to, prepared)))
    indexes = index_all(
        [one.tokens for one in prepared],
        [one.options for one in prepared],
        [one.analysis.keyphrases for one in finished],
    )
    return [list(map(plain, row)) for row in zip(prepared, finished, indexes, strict=True)]


def check_in_any_order(documents, chance):
    expected = list(map(alone, documents))
    places = range(len(documents))
    for order in (places, chance.choices(places, k=3 * len(places))):
        found = together([documents[place] for place in order])
        for place, result in zip(order, found, strict=True):
            assert result == expected[place], documents[place].text


def test_nothing_that_is_made_of_a_document_depends_on_its_batch():
    chance = random.Random(1)
    mixed = [" ".join(chance.choices(EDGES, k=chance.randint(2, 6))) for _ in range(40)]
    documents = [
        Document(text=text, title=chance.choice([None, "Heat pumps"]), language="en")
        for text in [*EDGES, *mixed, *LONGER]
        if text.strip()
    ]
    check_in_any_order(documents, chance)


def test_documents_keep_their_own_language_and_options_in_a_batch():
    italian = ["la pompa", "di calore", "pompa di", "calore", "i diritti di", "la casa non va"]
    options = [{"top": 2}, {"segments": 2}, {"segmenter": "pb"}, {"max_segment_words": 9}]
    options += [{"stop_words": ["heat pump"]}, {"window": 2}]
    documents = [Document(text=text, language="it") for text in italian]
    texts = ["The heat", "pump leaks.", PAPER]
    documents += [Document(text=text, language="en", options=o) for text in texts for o in options]
    check_in_any_order(documents, random.Random(2))


def test_a_refused_document_leaves_the_rest_of_its_batch(monkeypatch):
    monkeypatch.setattr("themegraph.graphs.networks.MAX_PAPER_WORDS", 100)
    rows = ["Pumps leak.", PEAT, Document(text=" "), Document(text="Hi", options={"top": 0})]
    rows += [Document(text="Hi", language="no such"), "Valves stick."]
    first, *refused, last = themegraph.analyze_many(rows, errors="keep", segmenter="pb")
    assert [error.code for error in refused] == [
        *("too_long_for_segmenter", "empty_text", "invalid_option", "unsupported_language")
    ]
    assert [first, last] == [themegraph.analyze(rows[i], segmenter="pb") for i in (0, -1)]


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [([4, 6, 1], [[4, 6], [1]]), ([1, 30, 1], [[1], [30], [1]]), ([], [])],
)
def test_a_batch_is_within_its_size_unless_it_has_one_item(monkeypatch, sizes, expected):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 10)
    assert list(batches.batches(sizes, int)) == expected
