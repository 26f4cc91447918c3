import random

import pytest

from tests.collection.memory import collection_of, select
from tests.report.samples import MARKUP_TEXT
from tests.texts import long_text
from themegraph.collection.questions.compare import compare
from themegraph.collection.questions.keyphrases import keyphrases
from themegraph.collection.questions.terms import term_mentions, term_profile
from themegraph.model.questions.compare import Contrast
from themegraph.model.questions.narrowing import Listing
from themegraph.model.questions.terms import MentionListing

COMPLAINTS = [
    "Honestly, I really tried the app, but it crashes, and I really wanted to like it.",
    "Honestly, customer service never answered about my refund, and I tried the app many times.",
    "I really tried the app for a long time, but the subscription doubled today.",
]
PRAISE = ["The app has a clear calendar.", "The app prints tidy invoices.", "A handy app."]


@pytest.fixture(scope="module")
def reviews():
    chance = random.Random(0)
    return collection_of(
        *(
            {"text": text, "metadata": {"stars": stars}, "date": str(chance.randint(2020, 2024))}
            for stars, texts in ((1, COMPLAINTS), (5, PRAISE))
            for text in texts * 8
        )
    )


def test_compare_finds_subjects_and_not_style(reviews):
    question = Contrast(where=["stars=1"], limit=6)
    found = compare(select(reviews, where=question.where), question)
    terms = {own.term: (own.documents, own.other_documents) for own in found.group.terms}
    for subject in ("crash", "customer service", "subscription", "refund"):
        assert terms[subject] == (8, 0)
    assert not {"app", "try", "time", "really", "honestly"} & set(terms)
    assert (found.group.documents, found.other.documents) == (24, 24)
    assert "app" not in [own.term for own in found.other.terms]
    assert all(own.sure for own in found.group.terms if own.term in ("crash", "refund"))


def test_groups_drawn_by_lot_differ_in_no_term_for_sure():
    chance = random.Random(0)
    sentences = long_text(6000).split(". ")
    drawn = collection_of(
        *({"text": text, "metadata": {"lot": chance.randrange(2)}} for text in sentences),
        meaning=False,
    )
    found = compare(select(drawn, where=["lot=0"]), Contrast(where=["lot=0"]))
    assert {own.sure for own in found.group.terms + found.other.terms} == {False}


def test_neighbours_are_terms_that_share_sentences_more_than_chance_would_have_it(reviews):
    neighbours = {own.text: own for own in term_profile(select(reviews), "refunds").neighbours}
    assert next(iter(neighbours)) == "customer service"
    assert neighbours["customer service"].shared_sentences == 8
    assert not {"app", "customer", "service", "subscription"} & set(neighbours)


def test_a_term_that_the_narrowing_leaves_out_is_in_no_documents(reviews):
    profile = term_profile(select(reviews, where=["stars=5"]), "refund")
    assert (profile.text, profile.documents, profile.passages) == ("refund", 0, [])


def test_mentions_come_in_context_by_date_a_page_at_a_time(reviews):
    pages = [term_mentions(select(reviews), "customer service", MentionListing(limit=3))]
    while cursor := pages[-1].next:
        listing = MentionListing(limit=3, cursor=cursor)
        pages.append(term_mentions(select(reviews), "customer service", listing))
    found = [mention for page in pages for mention in page.items]
    assert len({mention.document_id for mention in found}) == len(found) == pages[0].mentions == 8
    assert [mention.date for mention in found] == sorted(mention.date for mention in found)
    assert {(mention.text, *mention.matches) for mention in found} == {
        (COMPLAINTS[1][:-1], (10, 26))
    }


def test_beside_another_term_there_is_one_mention_for_each_shared_sentence(reviews):
    found = term_mentions(select(reviews), "really", MentionListing(beside="crashes"))
    assert (found.mentions, found.documents) == (8, 8)
    assert all(mention.text.startswith("Honestly, I really") for mention in found.items)


def test_a_keyphrase_across_punctuation_is_no_term_of_the_collection():
    notes = [f"{paragraph} Note {n}." for n, paragraph in enumerate(MARKUP_TEXT.split("\n\n") * 2)]
    selection = select(collection_of(*notes))
    listed = keyphrases(selection, Listing(limit=100)).items
    assert listed
    assert all(term.documents >= term.keyphrase_of for term in listed)
    assert all(len(selection.terms.find(term)) for term in range(len(selection.terms)))
