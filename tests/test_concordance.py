from dataclasses import fields

import numpy as np
import pytest

from tests.summaries.texts import PAPER, source_of
from themegraph.errors import ConflictError
from themegraph.model.concordance import Concordance
from themegraph.model.options import Options
from themegraph.summaries.selection import summarize


@pytest.mark.parametrize(
    "text", [PAPER, "[1]", "It is.", "Crêpes 🥞 cost little. Cafés sell crêpes."]
)
def test_packing_loses_nothing(text):
    concordance = source_of(text).concordance
    unpacked = Concordance.unpack(concordance.pack())
    for field in fields(Concordance):
        assert np.array_equal(getattr(unpacked, field.name), getattr(concordance, field.name))


@pytest.mark.parametrize("summarizer", ["coverage", "themerank"])
def test_a_stored_document_gives_the_same_summaries(summarizer):
    source = source_of(PAPER)
    unpacked = Concordance.unpack(source.concordance.pack())
    segments = source.analysis.segments
    for words in range(5, 150, 7):
        options = Options(summarizer=summarizer, summary_words=words)
        fresh = summarize(PAPER, source.structure, source.concordance, segments, options)
        assert summarize(PAPER, source.structure, unpacked, segments, options) == fresh


def test_each_useful_token_has_its_term_offsets_and_sentence():
    text = "The owls hunted. An owl slept."
    kept = source_of(text).concordance
    rows = zip(kept.word, kept.start, kept.end, kept.sentence, strict=True)
    assert [(kept.terms[word], text[start:end], at) for word, start, end, at in rows] == [
        ("owl", "owls", 0),
        ("hunt", "hunted", 0),
        ("owl", "owl", 1),
        ("sleep", "slept", 1),
    ]


@pytest.mark.parametrize(("step", "blamed"), [(1, "A newer"), (-1, "An older")])
def test_another_packing_is_refused_as_what_it_is(step, blamed):
    packed = source_of(PAPER).concordance.pack()
    with pytest.raises(ConflictError, match=blamed):
        Concordance.unpack(bytes([packed[0] + step]) + packed[1:])
