from math import inf

import numpy as np

from themegraph.model.concordance import Quotability
from themegraph.summaries.coverage import Budget, SentencePool, choose_sentences

ALONE, AFTER_PREVIOUS, FRAGMENT, NEVER = Quotability


def chosen(rows, words=inf, sentences=inf, worst=ALONE, parts=None):
    """Each row is a sentence's score, length, level and words."""
    score, length, level, held = zip(*rows, strict=True)
    pairs = np.array([(sentence, word) for sentence, own in enumerate(held) for word in own])
    pool = SentencePool(*map(np.array, (score, level, length)), *pairs.T, np.full(40, 0.5), parts)
    return [pick.sentence for pick in choose_sentences(pool, Budget(words, sentences), worst)]


def test_new_words_beat_a_better_sentence_that_says_less_that_is_new():
    rows = [(1.0, 10, ALONE, [0, 1, 2]), (0.9, 10, ALONE, [0, 1, 3]), (0.8, 10, ALONE, [4, 5, 6])]
    assert chosen(rows) == [0, 2, 1]


def test_ties_go_to_the_earlier_sentence():
    assert chosen([(1.0, 10, ALONE, [word]) for word in range(3)], words=20) == [0, 1]


def test_a_repeat_is_left_out_even_with_room_to_spare():
    assert chosen([(1.0, 10, ALONE, [0, 1, 2])] * 2) == [0]


def test_a_longer_restatement_is_a_repeat():
    assert chosen([(1.0, 10, ALONE, range(6)), (0.01, 20, ALONE, range(14))]) == [0]


def test_a_leaning_sentence_comes_only_after_the_one_it_leans_on():
    rows = [(0.5, 10, ALONE, [0]), (0.1, 10, ALONE, [1]), (1.0, 10, AFTER_PREVIOUS, [2])]
    assert chosen(rows, words=20) == [0, 1]
    assert chosen(rows, words=30) == [0, 1, 2]


def test_lower_standings_come_last_and_only_when_allowed():
    rows = [(1.0, 9, level, [word]) for word, level in enumerate([NEVER, FRAGMENT, AFTER_PREVIOUS])]
    rows.append((0.01, 9, ALONE, [3]))
    assert chosen(rows) == [3]
    assert chosen(rows, worst=FRAGMENT) == [3, 2, 1]


def test_the_last_words_are_not_padded_with_a_short_or_a_poor_sentence():
    good = [(1.0, 20, ALONE, range(8)), (0.9, 20, ALONE, range(8, 16))]
    assert chosen([*good, (0.5, 10, ALONE, range(16, 20))], words=30) == [0, 2]
    assert chosen([*good, (0.5, 4, ALONE, [16])], words=30) == [0]
    assert chosen([*good, (1e-6, 10, ALONE, range(16, 20))], words=30) == [0]


def test_two_good_sentences_that_fill_the_budget_beat_a_better_one_that_wastes_it():
    rows = [(1.0, 25, ALONE, range(9)), (0.8, 20, ALONE, range(9, 16))]
    assert chosen([*rows, (0.8, 20, ALONE, range(16, 23))], words=40) == [1, 2]


def test_choices_spread_over_the_parts_unless_a_part_has_little_to_offer():
    def rows(last_score):
        scores = [1.0, 0.9, last_score]
        return [(score, 10, ALONE, [word]) for word, score in enumerate(scores)]

    parts = np.array([0, 0, 1])
    assert chosen(rows(0.7), sentences=2) == [0, 1]
    assert chosen(rows(0.7), sentences=2, parts=parts) == [0, 2]
    assert chosen(rows(0.05), sentences=2, parts=parts) == [0, 1]
