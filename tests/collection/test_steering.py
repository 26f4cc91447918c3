"""Ids, edits and codebooks through one refresh after another, with no server."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.collection.memory import collection_of
from tests.collection.refreshed import Refreshed
from tests.feedback import feedback, ids_by_subject
from tests.texts import BEAVERS, PARAGRAPHS
from themegraph.collection.questions import topics as questions
from themegraph.collection.steering.encoding import StoredVectors, add_vectors, cuts_of, records_of
from themegraph.collection.topics import space
from themegraph.collection.topics.assignment import Assignment
from themegraph.collection.topics.discovery import PassageTable, discover_topics
from themegraph.collection.topics.keeping import NEW_PASSAGE, keeping
from themegraph.collection.topics.leiden import leiden_in_memory
from themegraph.errors import InputError, NotFoundError
from themegraph.meaning.encoder import chosen_encoder


@pytest.fixture
def campsite():
    return Refreshed(feedback())


def test_ids_follow_the_texts_whatever_their_documents_are_called(campsite):
    before = [campsite.topics(level) for level in (-1, 0, 1)]
    assert set(campsite.ids()) == {"shower", "wifi", "pizza", "parking"}
    renamed = [own | {"id": f"{own['id']} again", "date": "2024"} for own in feedback()]
    campsite.refresh([]).refresh(renamed)
    for level, topics in zip((-1, 0, 1), before, strict=True):
        now = {topic.id: topic.document_ids for topic in campsite.topics(level)}
        assert now == {own.id: [f"{name} again" for name in own.document_ids] for own in topics}


def test_fewer_then_more_brings_back_every_id_at_every_level():
    def everything():
        return [collection.topics(level) for level in (-1, 0, 1)]

    collection = Refreshed([*feedback(), *PARAGRAPHS])
    before = everything()
    for away in (-1, -5, 4):
        collection.refresh(granularity=away)
    assert everything() != before
    collection.refresh(granularity=0)
    assert everything() == before


def test_new_documents_get_new_ids_and_leave_the_old_ones():
    collection = Refreshed(feedback("shower", "wifi", "pizza", each=7))
    before, used = collection.ids(), set(collection.found.by_id)
    after = collection.refresh(feedback()).ids()
    assert after.pop("parking") not in used
    assert after == before


def test_edits_show_at_once_and_each_can_be_undone(campsite):
    ids, before = campsite.ids(), campsite.topics()
    campsite.edit(ids["wifi"], label="Facilities")
    campsite.edit(ids["shower"], merged_into=ids["wifi"])
    campsite.edit(ids["pizza"], hidden=True)
    merged, parking = campsite.topics()
    assert (merged.label, merged.segments, merged.share) == ("Facilities", 18, 0.5)
    assert campsite.ids() == {"shower wifi": ids["wifi"], "parking": ids["parking"]}
    assert {"shower", "wifi"} <= {word for term in merged.terms for word in term.lower().split()}
    assert {part.parent for part in campsite.topics(1)} == {merged.id, parking.id}
    assert sum(whole.segments for whole in campsite.topics(-1)) == 27
    counts = questions.passage_counts(campsite.view, np.ones(36, bool))
    assert (counts.total, counts.hidden, counts.left_out) == (36, 9, 0)
    with pytest.raises(NotFoundError, match=f"merged into topic {merged.id}"):
        campsite.view.find(ids["shower"])

    campsite.edit(ids["wifi"], label=None)
    campsite.edit(ids["shower"], merged_into=None)
    campsite.edit(ids["pizza"], hidden=False)
    assert (campsite.topics(), campsite.edits) == (before, {})


def test_an_edited_topic_stays_whole_and_grows_however_the_others_are_redrawn():
    collection = Refreshed(feedback(each=7))
    ids = collection.ids()
    collection.edit(ids["wifi"], label="Connectivity")
    collection.edit(ids["pizza"], hidden=True)
    for granularity in (-5, 5, 0):
        topics = collection.refresh(feedback(), granularity).topics()
        (renamed,) = (topic for topic in topics if topic.label == "Connectivity")
        assert ids_by_subject([renamed]) == {"wifi": ids["wifi"]}
        assert not any("pizza" in subjects for subjects in ids_by_subject(topics))
    assert renamed.segments == 9


def test_merges_that_make_no_sense_are_refused(campsite):
    ids = campsite.ids()
    campsite.edit(ids["shower"], merged_into=ids["wifi"])
    campsite.edit(ids["pizza"], hidden=True)
    for target, reason in [
        (ids["wifi"], "another topic"),
        (ids["shower"], "Undo that first"),
        (ids["pizza"], "hidden"),
        (campsite.topics(1)[0].id, "different levels"),
    ]:
        with pytest.raises(InputError, match=reason):
            campsite.edit(ids["wifi"], merged_into=target)
    with pytest.raises(NotFoundError):
        campsite.edit(ids["wifi"], merged_into=999)


def test_a_code_keeps_its_id_from_before_any_document_and_no_other_topic_takes_it():
    codes = ["Food", "Internet access"]
    collection = Refreshed([], codes=codes)
    ids = {topic.label: topic.id for topic in collection.topics()}
    assert list(ids) == codes
    found = collection.refresh(feedback(), codes=codes[::-1]).ids()
    assert (found["pizza"], found["wifi"]) == (ids["Food"], ids["Internet access"])
    assert not set(collection.refresh().ids().values()) & set(ids.values())


def test_a_topic_merged_into_an_unused_code_stays_in_every_level():
    collection = Refreshed(feedback(), codes=["Food", "Volcanoes"])
    ids = collection.ids()
    collection.edit(ids["wifi"], merged_into=ids[""])
    assert collection.ids()["wifi"] == ids[""]
    assert sum(topic.segments for topic in collection.topics(-1)) == 36


def test_a_replaced_document_leaves_its_topic_before_the_refresh(campsite):
    first, *rest = feedback()
    campsite.contents = collection_of(first | {"text": "Bats fly at dusk."}, *rest[1:])
    listed = {name for topic in campsite.topics() for name in topic.document_ids}
    assert listed == {own["id"] for own in rest[1:]}


def test_only_changed_passages_are_encoded_and_encoding_can_stop_and_resume():
    def encode(texts):
        seen.extend(texts)
        return chosen_encoder().encode(texts)

    def cuts(text):
        return cuts_of(
            collection_of({"id": "a", "text": text, "options": {"segments": 1}}).read("a")["a"]
        )

    seen, known = [], {}
    whole = cuts("\n\n".join(PARAGRAPHS))
    add_vectors(known, whole, encode, lambda: False)
    stored = StoredVectors.of(records_of(whole), known)
    assert 0 < len(seen) < len(whole)
    assert not stored.cover(records_of(whole).tobytes())
    add_vectors(known := stored.by_fingerprint(), whole, encode, lambda: True)
    assert seen == [cut.wording for cut in whole]
    vectors = StoredVectors.of(records_of(whole), known).vectors
    assert vectors == chosen_encoder().encode(seen).tobytes()

    seen, known = [], {}
    add_vectors(known, cuts(BEAVERS), encode, lambda: True)
    seen.clear()
    add_vectors(known, cuts(BEAVERS.replace(" dam ", " weir ", 1)), encode, lambda: True)
    assert len(seen) == 1 < len(cuts(BEAVERS))


@given(st.lists(st.tuples(st.integers(-1, 11), st.integers(NEW_PASSAGE, 2)), min_size=1))
def test_keeping_leaves_the_levels_nested_and_each_group_whole_and_apart(passages):
    fine, kept = np.array(passages).T
    coarse, default, fine = keeping(Assignment(fine // 4, fine // 2, fine), kept, codes=0)
    for finer, coarser in ((fine, default), (default, coarse), (kept, default)):
        for topic in set(finer[finer >= 0]):
            assert len(parents := set(coarser[finer == topic])) == 1
            assert parents != {-1}
    assert len(set(default[kept >= 0])) == len(set(kept[kept >= 0]))
    assert (fine < 0).tolist() == (default < 0).tolist() == (coarse < 0).tolist()


@pytest.mark.parametrize("scope", ["across", "within"])
def test_the_size_of_the_blocks_in_which_passages_are_held_changes_nothing(monkeypatch, scope):
    def found():
        table = PassageTable(passages.document, passages.records["start"], passages.vectors)
        return discover_topics(contents.terms, table, leiden_in_memory, scope=scope).levels[0]

    contents = collection_of(*feedback(), BEAVERS, *("\n\n".join(PARAGRAPHS[n::2]) for n in (0, 1)))
    passages = contents.passages
    whole = found()
    monkeypatch.setattr(space, "ROWS_AT_ONCE", 3)
    assert found().topic.tolist() == whole.topic.tolist()
    assert found().fit == pytest.approx(whole.fit, abs=1e-3)
    assert len(whole.topics) > 1
