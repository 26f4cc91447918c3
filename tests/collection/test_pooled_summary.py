from dataclasses import replace

from tests.summaries.texts import source_of
from themegraph.collection.pooled_summary import summarize_across

COUNCIL = source_of("The council voted to close the old tram line. However, this upset traders.")
WIRE = source_of("The council has voted to close the old tram line.")
RIDERS = source_of("Riders of the tram line marched on the council. Bakers gave out free rolls.")
CHESS = source_of("A pupil won the regional chess cup with a rook sacrifice.")


def texts(*sources, words=100, focus=()):
    return [sentence.text for _, sentence in summarize_across(sources, words, focus)]


def test_each_sentence_cites_its_source_best_first_within_the_budget():
    sources = [CHESS, COUNCIL, RIDERS]
    summary = summarize_across(sources, 30)
    assert {index for index, _ in summary} == {0, 1, 2}
    assert [sentence.rank for _, sentence in summary] == [1, 2, 3]
    assert sum(len(sentence.text.split()) for _, sentence in summary) <= 30
    for index, sentence in summary:
        assert sources[index].text[sentence.start : sentence.end] == sentence.text
        assert all(word[:4] in sentence.text.lower() for word in sentence.keywords)


def test_what_several_documents_share_comes_first():
    assert "tram line" in texts(CHESS, COUNCIL, RIDERS)[0]


def test_two_reports_of_one_fact_are_quoted_once():
    assert len(texts(COUNCIL, WIRE)) == 1


def test_a_leaning_sentence_is_never_quoted():
    assert texts(COUNCIL) == ["The council voted to close the old tram line."]


def test_a_query_keeps_to_the_sentences_with_its_terms():
    assert texts(COUNCIL, RIDERS, CHESS, focus=["chess cup"]) == [CHESS.text]


def test_a_query_that_matches_nothing_changes_nothing():
    assert texts(COUNCIL, CHESS, focus=["volcano"]) == texts(COUNCIL, CHESS)


def test_only_whole_sentences_within_the_spans_are_quoted():
    assert texts(replace(RIDERS, spans=[(5, len(RIDERS.text))])) == ["Bakers gave out free rolls."]
    assert texts(replace(RIDERS, spans=[])) == []


def test_a_heavier_source_comes_first_and_a_weightless_one_not_at_all():
    assert texts(COUNCIL, replace(CHESS, weight=9))[0] == CHESS.text
    assert texts(replace(COUNCIL, weight=9), CHESS)[0] != CHESS.text
    assert texts(replace(COUNCIL, weight=0), CHESS) == [CHESS.text]


def test_no_sources_and_wordless_ones_give_no_summary():
    assert texts() == texts(source_of("[1]"), source_of(". . .")) == []
