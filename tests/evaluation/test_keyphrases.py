import pytest

from themegraph.evaluation.keyphrases import TASK, GoldKeyphrases, normal_form


def gold(*keyphrases, text="Sample text.", **fields):
    return GoldKeyphrases(text=text, keyphrases=list(keyphrases), **fields)


def test_the_normal_form_ignores_case_punctuation_and_inflection():
    assert normal_form("Real-Time  Operating_Systems!") == "real time oper system"


def test_the_measures_match_a_hand_calculation():
    # 4 gold phrases; 1 hit among the first five, 2 among the first ten, and one too late.
    predicted = ["tides", *(f"miss {n}" for n in range(5)), "Sea-walls", "a", "b", "c", "dunes"]
    assert TASK.score(gold("tide", "sea wall", "dune", "marsh"), predicted) == pytest.approx(
        {"F1@5": 100 * 2 / 9, "F1@10": 100 * 4 / 14, "precision@10": 20, "recall@10": 50}
    )


def test_a_repeat_neither_scores_twice_nor_takes_a_place():
    scores = TASK.score(gold("tide", "tides", "dune"), ["tide", "Tides"] * 5 + ["dune"])
    assert scores["F1@5"] == pytest.approx(100 * 4 / 7)


def test_stemmed_gold_is_not_stemmed_again():
    # Porter turns "agreed" into "agre", and "agre" into "agr".
    assert TASK.score(gold("agre term", stemmed=True), ["agreed terms"])["recall@10"] == 100
    assert TASK.score(gold("agre term"), ["agreed terms"])["recall@10"] == 0


def test_a_variant_counts_for_its_keyphrase_once():
    document = gold("cost of living", "rent", variants={"living cost": "cost of living"})
    assert TASK.score(document, ["living costs"])["recall@10"] == 50
    assert TASK.score(document, ["living costs", "cost of living"])["recall@10"] == 50


def test_a_document_without_gold_is_left_out_of_the_mean():
    scores = TASK.evaluate(lambda _: ["tide"], [gold("tide"), gold()])
    assert scores["recall@10"] == 100


def test_the_baselines_order_noun_phrases_by_place_and_by_frequency():
    document = gold(text="The old harbour has a crane. We see boats. We count the boats.")
    assert TASK.baselines["first noun phrases"](document) == ["old harbour", "crane", "boats"]
    assert TASK.baselines["most frequent noun phrases"](document)[0] == "boats"


def test_themegraph_is_scored_on_its_own_keyphrases():
    document = gold("tide gauge", text="A tide gauge floats. Read the tide gauges daily.")
    assert TASK.evaluate(TASK.themegraph, [document])["recall@10"] == 100
