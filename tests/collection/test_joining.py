"""New passages join the topics that there are, until enough has changed."""

import pytest

from tests.collection.memory import collection_of
from tests.collection.refreshed import Refreshed
from tests.feedback import feedback
from themegraph.collection.steering import joining, refresh

NEW = [
    {"id": "a", "text": "The wifi signal was too weak for the internet."},
    {"id": "pizza-3 again", "text": "A pizza with extra cheese, straight from the oven."},
    {"id": "z", "text": "Quantum chromodynamics describes gluons."},
]


@pytest.fixture(autouse=True)
def _room_for_four(monkeypatch):
    monkeypatch.setattr(refresh, "PASSAGES_A_CHANGE", 9)


@pytest.mark.parametrize("meaning", [True, False])
def test_a_new_text_joins_its_subject_a_foreign_one_none_and_nothing_else_moves(meaning):
    campsite = Refreshed(feedback(), meaning=meaning)
    ids, before = campsite.ids(), campsite.topics()
    gone = before[0].passages[0].document_id
    kept = [own for own in feedback() if own["id"] != gone]
    assert campsite.join(collection_of(*kept, *NEW, meaning=meaning))

    added = {ids["wifi"]: {"a"}, ids["pizza"]: {"pizza-3 again"}}
    after = {topic.id: topic for topic in campsite.topics()}
    for old in before:
        new = after[old.id]
        assert set(new.document_ids) == set(old.document_ids) - {gone} | added.get(old.id, set())
        assert new.label == old.label
        assert new.passages == [own for own in old.passages if own.document_id != gone]


def test_small_changes_add_up_to_a_full_refresh_and_new_details_are_no_change():
    campsite = Refreshed(feedback())
    assert campsite.join(collection_of(*(own | {"date": "2020"} for own in feedback())))
    assert campsite.join(collection_of(*feedback(), *NEW))
    assert not campsite.join(collection_of(*feedback()))


def test_many_documents_at_once_have_the_topics_found_afresh(monkeypatch):
    monkeypatch.setattr(joining, "BULK_DOCUMENTS", len(NEW))
    assert not Refreshed(feedback()).join(collection_of(*feedback(), *NEW))
