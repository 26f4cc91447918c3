"""Cutting a document into passages."""

import re
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from themegraph.collection.passages import MOST_WORDS, passages_of


def sentence(words):
    return "word " * (words - 1) + "end."


def cut(text, segment_starts=(0,)):
    found = list(re.finditer(r"(word )*end\.", text))
    sentences = SimpleNamespace(
        sentence_start=np.array([match.start() for match in found], int),
        sentence_end=np.array([match.end() for match in found], int),
        sentence_words=np.array([len(match[0].split()) for match in found], int),
    )
    return passages_of(text, sentences, segment_starts)


def test_a_short_document_is_one_passage():
    text = f"{sentence(60)}\n\n{sentence(60)}\n"
    assert [(one.start, one.end, one.words) for one in cut(text)] == [(0, len(text), 120)]


def test_a_long_segment_is_cut_between_paragraphs_and_a_heading_joins_the_next():
    text = "\n\n".join(map(sentence, [150, 3, 70, 90, 5]))
    assert [one.words for one in cut(text)] == [150, 73, 95]


def test_a_long_paragraph_is_cut_into_even_parts():
    assert [one.words for one in cut(" ".join([sentence(10)] * 45))] == [150, 150, 150]


def test_a_speakers_label_goes_with_the_turn_and_is_not_encoded():
    text = f"ANN: {sentence(150)}\n\nBOB: {sentence(150)}"
    second = cut(text)[1]
    assert text[second.start :].startswith("BOB") and second.wording == sentence(150)


def test_a_text_without_sentences_is_one_empty_passage():
    assert [(one.start, one.end, one.wording) for one in cut("[1]")] == [(0, 3, "")]


@given(st.lists(st.tuples(st.integers(1, 260), st.sampled_from([" ", "\n\n"]), st.booleans())))
def test_passages_cover_the_text_stay_in_their_segments_and_are_short(parts):
    text, starts = sentence(5) + " ", [0]
    for words, gap, opens_segment in parts:
        starts += [len(text)] * opens_segment
        text += sentence(words) + gap
    passages = cut(text, starts)
    assert (passages[0].start, passages[-1].end) == (0, len(text))
    assert all(one.end == other.start for one, other in pairwise(passages))
    for one in passages:
        assert starts[one.segment] <= one.start < one.end <= [*starts, len(text)][one.segment + 1]
        assert one.wording.split() == text[one.start : one.end].split()
        assert one.words <= MOST_WORDS or one.wording.count(".") == 1


def test_a_limit_may_part_a_sentence_and_leave_a_segment_with_none():
    text = f"{sentence(10)}\n\ncode\n\nmore code\n\n{sentence(2)}"
    found = cut(text, [0, 20, text.index("more"), text.rindex("word")])
    assert [one.wording for one in found] == ["word " * 4, sentence(6), "", sentence(2)]
    assert [one.words for one in found] == [4, 6, 0, 2]
