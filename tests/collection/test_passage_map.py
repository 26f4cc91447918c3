"""The map of passages, with no server."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial import KDTree

from tests.collection.memory import select
from tests.collection.refreshed import Refreshed
from tests.feedback import feedback
from themegraph.collection.questions import passage_map as maps
from themegraph.collection.topics.flattening import flattened
from themegraph.collection.topics.matrices import unit_rows
from themegraph.collection.topics.space import Points
from themegraph.model.questions.passage_map import MapColouring, MapRegion

RECORDS = feedback()


@pytest.fixture(scope="module")
def campsite():
    return Refreshed(RECORDS)


def mapped(collection, key=None, **narrowing):
    selection = select(collection.contents, **narrowing)
    return maps.passage_map(selection, collection.view, MapColouring(key=key))


def places(found):
    return {point.document_id: (point.x, point.y) for point in found.points}


def subject(name):
    return name.partition("-")[0]


def as_points(rows):
    return Points(unit_rows(rows.astype("f4")), sparse.csr_array((len(rows), 0), dtype="f4"))


def test_points_along_a_curve_keep_their_neighbours():
    along = np.random.default_rng(0).permutation(200)
    curve = np.exp(-(((along[:, None] - np.arange(200)) / 8) ** 2))

    flat = flattened(as_points(curve))

    nearest = KDTree(flat).query(flat, 2)[1][:, 1]
    assert np.mean(np.abs(along[nearest] - along) <= 3) > 0.95
    assert np.array_equal(flat, flattened(as_points(curve)))


@pytest.mark.parametrize("rows", [np.ones((2, 3)), np.eye(3), np.zeros((5, 3)), np.ones((30, 3))])
def test_copies_strangers_and_empty_points_still_get_a_place(rows):
    flat = flattened(as_points(rows))
    assert ((flat >= 0) & (flat <= 1)).all()


@pytest.mark.parametrize("by_words_alone", [False, True])
def test_a_passages_neighbours_are_on_its_subject(campsite, monkeypatch, by_words_alone):
    if by_words_alone:
        index = campsite.contents.passages
        bare = replace(index, encoder=None, vectors=index.vectors[:, :0])
        monkeypatch.setattr(campsite.contents, "_load_passages", lambda: bare)
        monkeypatch.setattr(campsite, "found", replace(campsite.found, basis="words"))
    at = places(mapped(campsite))
    subjects, points = np.array([*map(subject, at)]), [*at.values()]

    near = KDTree(points).query(points, 4)[1]

    assert len(at) == len(RECORDS)
    assert np.mean(subjects[near] == subjects[:, None]) > 0.95


def test_narrowing_a_small_collection_moves_no_passage(campsite):
    everything, liked = mapped(campsite, "Stars"), mapped(campsite, where=["stars=5"])

    assert places(liked) == {k: v for k, v in places(everything).items() if subject(k) == "pizza"}
    assert liked.passages == 9
    assert Counter(point.group for point in everything.points) == {"5": 9, "2": 27}


def test_a_large_collection_gets_an_even_sample_of_what_is_chosen(campsite, monkeypatch):
    monkeypatch.setattr(maps, "MOST_POINTS", 12)

    everything, liked = mapped(campsite), mapped(campsite, where=["stars=5"])

    assert everything.passages == 36
    assert [*Counter(map(subject, places(everything))).values()] == [3, 3, 3, 3]
    assert len(liked.points) == liked.passages == 9


def test_a_region_lists_just_the_passages_in_it_and_none_that_is_hidden(campsite, monkeypatch):
    monkeypatch.setattr(campsite, "edits", {})
    campsite.edit(campsite.ids()["wifi"], hidden=True)
    at, texts = places(mapped(campsite)), {own["id"]: own["text"] for own in RECORDS}
    edge = sorted(x for x, _ in at.values())[13]

    region = MapRegion(right=edge, limit=100)
    found = maps.region_passages(select(campsite.contents), campsite.view, region)

    assert set(map(subject, at)) == {"pizza", "parking", "shower"}
    expected = {name: texts[name] for name, (x, _) in at.items() if x <= edge}
    assert {own.document_id: own.text for own in found.items} == expected
    assert found.total == len(expected)
