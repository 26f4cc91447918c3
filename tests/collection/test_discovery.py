"""Finding topics in made-up collections, whose subjects are known, by words alone."""

import random
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from themegraph.collection.corpus import Corpus
from themegraph.collection.term_table import TermTable
from themegraph.collection.topics import anchors, levels
from themegraph.collection.topics.discovery import LEVELS, NO_TOPIC, PassageTable, discover_topics
from themegraph.collection.topics.leiden import leiden_in_memory
from themegraph.model.codebook import Code
from themegraph.model.word_index import Joint, WordIndex

SPACING = 10  # characters from one word's start to the next


def index_of(passages):
    """Every word is a noun, and every passage is a sentence."""
    words = [word for passage in passages for word in passage.split()]
    forms = sorted(set(words))
    joint = np.full(len(words), Joint.PUNCTUATION)
    ends = np.cumsum([len(passage.split()) for passage in passages])
    joint[ends[ends > 0] - 1] = Joint.SENTENCE_END
    plain, none = np.zeros(len(forms), int), np.zeros(0, int)
    entry, start = np.array([*map(forms.index, words)], int), SPACING * np.arange(len(words))
    return WordIndex(
        forms, forms, plain, plain, entry, start, 0 * start + 5, joint, none, none, none
    )


def discover(documents, communities=leiden_in_memory, **setting):
    """A document is a list of passages."""
    document = np.repeat(np.arange(len(documents)), [len(own) for own in documents])
    sizes = ([len(passage.split()) for passage in own] for own in documents)
    start = np.array([SPACING * sum(own[:at]) for own in sizes for at in range(len(own))], int)
    table = TermTable(Corpus.of(list(map(index_of, documents)), ["en"]))
    return discover_topics(table, PassageTable(document, start, None), communities, **setting)


def groups(topic):
    return sorted(np.flatnonzero(topic == own).tolist() for own in set(topic) - {NO_TOPIC})


def passage(chance, *subjects, size=60):
    """Half its words are common to all subjects, and half are those of its own."""
    pools = chance.choices([*subjects, *["common"] * len(subjects)], k=size)
    return " ".join(f"{pool}x{int(80 ** chance.random())}x" for pool in pools)


@cache
def collection(subjects="abcd", each=10, passages=3):
    chance = random.Random(0)
    return [[passage(chance, s) for _ in range(passages)] for s in subjects for _ in range(each)]


def planted(subjects, each):
    return [list(range(first, first + each)) for first in range(0, subjects * each, each)]


@pytest.mark.parametrize(("subjects", "each"), [("ab", 5), ("abc", 3), ("abcdefgh", 15)])
def test_subjects_are_found_without_a_count_and_named_by_their_own_words(subjects, each):
    found = discover(collection(subjects, each))
    level = found.levels[0]
    assert found.scope == "across" and groups(level.main) == planted(len(subjects), each)
    for number, topic in enumerate(level.topics):
        subject = subjects[level.main.tolist().index(number) // each]
        assert all(term.startswith(f"{subject}x") for term in topic.label.split(", "))


def test_a_small_subject_survives_beside_large_ones_and_comes_last():
    level = discover(collection("z", 4) + collection("abcdef", 15)).levels[0]
    assert np.flatnonzero(level.main == len(level.topics) - 1).tolist() == [0, 1, 2, 3]


def test_three_documents_on_three_subjects_are_not_lumped_together():
    assert groups(discover(collection("abc", 1, passages=8)).levels[0].main) == [[0], [1], [2]]


def test_each_half_of_a_document_goes_to_its_own_topic():
    chance = random.Random(0)
    halves = [subject for _ in range(30) for subject in chance.sample("abcdefgh", 2)]
    texts = [passage(chance, subject) for subject in halves for _ in range(3)]
    topic = discover([texts[at : at + 6] for at in range(0, len(texts), 6)]).levels[0].topic
    assert sorted("".join({halves[at // 3] for at in own}) for own in groups(topic)) == [
        *"abcdefgh"
    ]


def test_documents_that_all_cover_the_same_subjects_get_topics_within_them():
    chance = random.Random(0)
    eras = "p" * 10 + "q" * 10
    documents = [
        [passage(chance, s, s, f"name{number}", era) for s in "aaabbbcccddd"]
        for number, era in enumerate(eras)
    ]
    found = discover(documents)
    assert found.scope == "within"
    assert sorted(
        sorted({at % 12 // 3 for at in own}) for own in groups(found.levels[0].topic)
    ) == [[0], [1], [2], [3]]
    assert discover(documents, scope="across").scope == "across"


def test_levels_and_granularity_move_between_subjects_and_their_branches():
    chance = random.Random(0)
    documents = [
        [passage(chance, subject, subject, subject + branch, size=200)]
        for subject in "abc"
        for branch in "wxyz"
        for _ in range(8)
    ]
    coarse, fine = (discover(documents, granularity=amount).levels for amount in (-5, 5))
    assert len(coarse[0].topics) <= 3 and groups(fine[0].main) == planted(12, 8)
    assert all(len({at // 32 for at in own}) == 1 for own in groups(fine[-1].main))


def test_a_larger_collection_gets_finer_topics_though_coarse_ones_are_steadier(monkeypatch):
    def halves_at_low_resolutions(first, second, weight, resolution):
        nodes, found = leiden_in_memory(first, second, weight, 1)
        return nodes, [own % 2 for own in found] if resolution < 0.5 else found

    monkeypatch.setattr(levels, "_steadiest", lambda _: 0)
    small, large = (collection("abcd", each, passages=1) for each in (20, 100))
    counts = (
        len(discover(own, halves_at_low_resolutions).levels[0].topics) for own in (small, large)
    )
    assert list(counts) == [2, 4]


def test_communities_that_leiden_leaves_in_pieces_are_joined():
    def unfinished(*graph):
        nodes, found = leiden_in_memory(*graph)
        return nodes, [2 * own + node % 2 for node, own in zip(nodes, found, strict=True)]

    assert groups(discover(collection(), unfinished).levels[0].main) == planted(4, 10)


def test_copies_join_their_originals_and_are_not_quoted_twice():
    level = discover(collection(passages=1) * 8).levels[0]
    assert sorted(sorted({at % 40 for at in own}) for own in groups(level.main)) == planted(4, 10)
    assert all(len({at % 40 for at in topic.exemplars}) == 3 for topic in level.topics)


def test_a_text_that_shares_nothing_is_left_out():
    assert discover([*collection(), ["otter crab"]]).levels[0].main[-1] == NO_TOPIC


def test_past_the_sample_the_rest_are_assigned_and_a_rare_code_is_still_found(monkeypatch):
    def bounded(first, second, weight, resolution):
        assert len({*first, *second}) <= 100
        return leiden_in_memory(first, second, weight, resolution)

    monkeypatch.setattr(anchors, "MOST_ANCHORS", 100)
    documents = collection("abcd", 200, passages=1) + collection("z", 5, passages=1)
    level = discover(documents, bounded, codes=[Code(name="Rare", terms=["zx1x"])]).levels[0]
    assert groups(level.main) == [*planted(4, 200), [800, 801, 802, 803, 804]]
    assert level.topics[-1].label == "Rare"


words = st.lists(st.sampled_from([f"{a}ox" for a in "bcdfghjklmnpqrvw"]), min_size=1, max_size=5)


@settings(max_examples=60)
@given(
    st.lists(st.lists(words.map(" ".join), min_size=1, max_size=5), max_size=16),
    st.integers(-5, 5),
    st.sampled_from(["auto", "across", "within"]),
    st.lists(st.sampled_from(["box", "fox", "absent"]), unique=True, max_size=2),
)
@pytest.mark.filterwarnings("error")
def test_any_collection_gets_sound_levels_whatever_its_order(documents, granularity, scope, names):
    setting = {"granularity": granularity, "scope": scope, "codes": [Code(name=n) for n in names]}
    levels, backwards = (
        discover(order, **setting).levels for order in (documents, documents[::-1])
    )
    assert sorted(t.label for t in levels[0].topics if t.code is not None) == sorted(names)
    for depth in LEVELS:
        level = levels[depth]
        assert len({topic.label for topic in level.topics}) == len(level.topics)
        assert ((level.fit >= 0) & (level.fit <= 1)).all()
        assert ((level.topic == NO_TOPIC) == (levels[0].topic == NO_TOPIC)).all()
        assert level.main.tolist() == backwards[depth].main.tolist()[::-1]
        for number, topic in enumerate(level.topics):
            members = level.topic == number
            assert members[topic.exemplars].all()
            assert topic.exemplars or topic.code is not None
            if depth > LEVELS[0]:
                assert (levels[depth - 1].topic[members] == topic.parent).all()
