import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import igraph
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from themegraph.collection.topics.finding import TopicSegment, find_topics
from themegraph.collection.topics.terms import labels_of

NOTES = ["yeast dough rise", "knead dough add yeast", "brake slow bicycl", "check bicycl brake"]


def leiden(first, second, weight, gamma):
    assert len(set(zip(first, second, strict=True))) == len(first) > 0
    assert (first < second).all()
    assert (weight > 0).all()
    nodes, ends = np.unique(np.column_stack([first, second]), return_inverse=True)
    graph = igraph.Graph(ends.reshape(-1, 2).tolist())
    igraph.set_random_number_generator(random.Random(1))
    found = graph.community_leiden("modularity", weight.tolist(), resolution=gamma)
    igraph.set_random_number_generator(random)
    return nodes.tolist(), found.membership


def segments_of(documents):
    """A document is a list of segments, or one segment. Its commonest stems are its keyphrases."""
    return [
        TopicSegment(number, stems, dict(Counter(stems.split()).most_common(8)))
        for number, document in enumerate(documents)
        for stems in ([document] if isinstance(document, str) else document)
    ]


def topics_of(documents, granularity=0):
    return find_topics(segments_of(documents), granularity, leiden)


def groups(topics):
    return sorted(topic.documents for topic in topics if topic.documents)


def passage(chance, *subjects, size=60):
    """Half its stems are common to all subjects, and half are those of its own."""
    pools = chance.choices([*subjects, *["common"] * len(subjects)], k=size)
    return " ".join(f"{pool}{int(80 ** chance.random())}" for pool in pools)


def collection(subjects="abcd", each=10):
    chance = random.Random(0)
    return [[passage(chance, s) for _ in range(3)] for s in subjects for _ in range(each)]


def planted(subjects, each):
    return [list(range(first, first + each)) for first in range(0, subjects * each, each)]


def test_four_notes_on_two_subjects_give_two_topics():
    baking, cycling = topics_of(NOTES)
    assert (baking.documents, cycling.documents) == ([0, 1], [2, 3])
    assert set(baking.terms[:2]) == {"yeast", "dough"}
    assert set(cycling.terms[:2]) == {"brake", "bicycl"}


@pytest.mark.parametrize("documents", [[], [""], ["hello"], ["", ""], ["otter", "brake"]])
def test_documents_that_share_nothing_have_no_topics(documents):
    assert topics_of(documents) == []


@pytest.mark.parametrize(("subjects", "each"), [("ab", 5), ("abc", 3), ("abcdefgh", 15)])
def test_subjects_are_found_without_a_count(subjects, each):
    assert groups(topics_of(collection(subjects, each))) == planted(len(subjects), each)


def test_a_small_subject_survives_beside_large_ones_and_comes_last():
    topics = topics_of(collection("z", 4) + collection("abcdef", 15))
    assert topics[-1].documents == [0, 1, 2, 3]


def test_three_documents_on_three_subjects_are_not_lumped_together():
    chance = random.Random(0)
    documents = [[passage(chance, subject) for _ in range(8)] for subject in "abc"]
    assert groups(topics_of(documents)) == [[0], [1], [2]]


def test_one_long_document_has_the_topics_of_its_segments():
    chance = random.Random(0)
    topics = topics_of([[passage(chance, subject) for subject in "abc" * 4]])
    assert sorted(topic.segments for topic in topics) == [[*range(n, 12, 3)] for n in range(3)]


def test_communities_that_leiden_leaves_in_pieces_are_joined():
    def unfinished(*graph):
        nodes, found = leiden(*graph)
        return nodes, [
            2 * community + node % 2 for node, community in zip(nodes, found, strict=True)
        ]

    assert groups(find_topics(segments_of(collection()), 0, unfinished)) == planted(4, 10)


def test_each_half_of_a_document_goes_to_its_own_topic():
    chance = random.Random(0)
    halves = [subject for _ in range(30) for subject in chance.sample("abcd", 2)]
    stems = [passage(chance, subject) for subject in halves for _ in range(3)]
    topics = topics_of([stems[first : first + 6] for first in range(0, len(stems), 6)])
    found = sorted(sorted({halves[member // 3] for member in topic.segments}) for topic in topics)
    assert found == [["a"], ["b"], ["c"], ["d"]]


def test_the_main_topic_has_most_stems_rather_than_most_segments():
    chance = random.Random(1)
    mixed = [
        passage(chance, "a", size=30),
        passage(chance, "a", size=30),
        passage(chance, "b", size=200),
    ]
    assert groups(topics_of([*collection(), mixed]))[1] == [*range(10, 20), 40]


def test_granularity_moves_between_subjects_and_their_branches():
    chance = random.Random(0)
    documents = [
        passage(chance, subject, subject, subject + branch, size=300)
        for subject in "abc"
        for branch in "wxyz"
        for _ in range(6)
    ]
    assert groups(topics_of(documents, -5)) == planted(3, 24)
    assert groups(topics_of(documents, 5)) == planted(12, 6)


def test_copies_join_their_originals_and_are_not_quoted_twice():
    originals = collection()
    segments = segments_of(originals * 8)
    topics = find_topics(segments, 0, leiden)
    assert sorted(sorted({d % 40 for d in t.documents}) for t in topics) == planted(4, 10)
    assert all(len({segments[best].stems for best in t.exemplars}) == 3 for t in topics)


def test_a_pair_on_a_subject_of_its_own_gets_a_topic_and_a_loner_none():
    topics = topics_of([*collection(), "loutre crabe", "loutre crabe", "hello"])
    assert groups(topics) == [*planted(4, 10), [40, 41]]


def test_terms_set_a_topic_apart_and_are_spread_over_its_documents():
    documents = collection()
    documents[0][0] += " hobbyhorse" * 30
    for topic in topics_of(documents):
        subject = "abcd"[topic.documents[0] // 10]
        assert all(term[0] == subject and term[1:].isdigit() for term in topic.terms)
        assert topic.label == ", ".join(topic.terms[:3])


def test_labels_differ_and_do_not_repeat_a_word():
    terms = ["music", "folk music", "drum", "band", "song"]
    assert labels_of([terms] * 3 + [[]]) == [
        "music, drum, band",
        "music, drum, song",
        "music, drum, band (3)",
        "Untitled",
    ]


def test_exemplars_are_of_a_size_to_quote():
    chance = random.Random(0)
    sizes = (5, 100, 3000)
    documents = [[passage(chance, s, size=size) for size in sizes] for s in "abcd" * 8]
    assert {best % 3 for topic in topics_of(documents) for best in topic.exemplars} == {1}


def test_a_large_collection_is_covered_from_a_bounded_graph():
    def bounded(first, second, weight, gamma):
        assert len(first) <= 400_000
        return leiden(first, second, weight, gamma)

    segments = segments_of([d[0] for d in collection("abcdefgh", 400)])
    assert groups(find_topics(segments, 0, bounded)) == planted(8, 400)


def test_topics_do_not_depend_on_the_hash_seed():
    script = "from test_topics import *; print(topics_of(collection() + NOTES))"
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    printed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=Path(__file__).parent, env=environment, text=True
    )
    assert printed.strip() == str(topics_of(collection() + NOTES))


stems = st.lists(st.sampled_from("bcdfghjklmnpqrvw"), max_size=5).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=120)
@given(st.lists(st.lists(stems, min_size=1, max_size=3), max_size=10), st.integers(-5, 5))
@pytest.mark.filterwarnings("error")
def test_every_document_that_shares_a_stem_has_one_main_topic(documents, granularity):
    segments = segments_of(documents)
    topics = find_topics(segments, granularity, leiden)
    held = [set(" ".join(document).split()) for document in documents]
    spread = Counter(stem for own in held for stem in own)
    sharing = [number for number, own in enumerate(held) if any(spread[s] > 1 for s in own)]
    placed = Counter(number for topic in topics for number in topic.documents)
    assert all(placed[number] == 1 for number in sharing)
    assert all(held[number] for number in placed)
    members = [member for topic in topics for member in topic.segments]
    assert len(members) == len(set(members))
    assert len({topic.label for topic in topics}) == len(topics)
    for topic in topics:
        assert len(topic.fit) == len(topic.segments)
        assert all(0 <= fit <= 1 for fit in topic.fit)
        assert set(topic.exemplars) <= set(topic.segments)
        assert (
            0 < len({segments[best].document for best in topic.exemplars}) == len(topic.exemplars)
        )
