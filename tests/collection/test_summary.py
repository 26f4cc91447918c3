import pytest

from tests.collection.memory import collection_of, select
from themegraph.collection.questions.summary import TopicPassages, summary
from themegraph.model.questions.summary import Digest

GREETING = "The harbour committee welcomes every delegate to the annual assembly of the harbour."
YEARS = {
    "2001": "A storm broke the breakwater twice. Masons rebuilt the breakwater with granite.",
    "2002": "Granite for the breakwater arrived by barge. The breakwater now shelters the marina.",
    "2003": "An oil spill closed the oyster beds in June. Divers cleaned the oyster beds by hand.",
    "2004": "The oyster harvest recovered from the oil spill. People now buy oysters on the quay.",
    "2005": "The ferry company doubled its lorry fares. Ferry fares rose because diesel is dear.",
    "2006": "Islanders petitioned against the ferry fares. The ferry company then froze its fares.",
}
NO_TOPICS = TopicPassages([], [], [], {}, [])


@pytest.fixture(scope="module")
def minutes():
    return collection_of(
        *({"id": year, "date": year, "text": f"{GREETING} {text}"} for year, text in YEARS.items())
    )


def test_a_summary_spreads_over_subjects_in_order_and_skips_what_all_repeat(minutes):
    found = summary(select(minutes), Digest(words=50), NO_TOPICS).items
    text = " ".join(sentence.text for sentence in found)
    assert all(subject in text for subject in ("breakwater", "oyster", "fares"))
    assert "delegate" not in text
    assert len(text.split()) <= 50
    assert [sentence.date for sentence in found] == sorted(sentence.date for sentence in found)
    assert all(sentence.text in YEARS[sentence.document_id] for sentence in found)


def test_a_summary_on_a_question_answers_it(minutes):
    question = Digest(q="Why did people see ferry fares rise?", words=20)
    best, *rest = summary(select(minutes), question, NO_TOPICS).items
    assert best.text == "Ferry fares rose because diesel is dear."
    assert best.matches
    assert all("fares" in sentence.text for sentence in rest)
    assert summary(select(minutes), Digest(q="zeppelin"), NO_TOPICS).items == []
    first, *_ = summary(select(minutes), Digest(q="shellfish"), NO_TOPICS).items
    assert "oyster" in first.text


def test_each_sentence_names_its_topic_and_one_topic_can_be_summarised(minutes):
    labels = {7: "breakwater", 8: "oysters", 9: "ferry"}
    topics = TopicPassages(range(6), [0] * 6, [7, 7, 8, 8, 9, 9], labels, [1] * 6)
    found = summary(select(minutes), Digest(words=40), topics).items
    assert {(sentence.topic, sentence.topic_label) for sentence in found} == set(labels.items())
    one = summary(select(minutes), Digest(topic=8), topics).items
    assert {sentence.topic for sentence in one} == {8}
    assert all("oyster" in sentence.text for sentence in one)


@pytest.mark.parametrize("typical", range(3))
def test_a_topics_summary_quotes_its_typical_passages_before_its_fringe(minutes, typical):
    fits = [0.6 if number // 2 == typical else 0.2 for number in range(6)]
    topics = TopicPassages(range(6), [0] * 6, [7] * 6, {7: "harbour"}, fits)
    found = summary(select(minutes), Digest(topic=7, words=20), topics).items
    assert {list(YEARS).index(sentence.document_id) // 2 for sentence in found} == {typical}


def test_nothing_chosen_gives_no_sentences(minutes):
    assert summary(select(minutes, since="2030"), Digest(), NO_TOPICS).items == []
