import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import themegraph
from tests.texts import BEAVERS, EXAMPLES, PEAT, SALMON
from themegraph.errors import InputError, LimitError

PIECES = [
    *BEAVERS.split()[:60],
    "\n\n",
    "\n",
    "\r\n",
    ".",
    "?",
    '"',
    "(",
    "-\n",
    "ﬁ",
    "𝔘",
    "é",
    "\t",
]
texts = st.one_of(st.lists(st.sampled_from(PIECES), max_size=150).map(" ".join), st.text())
options = st.fixed_dictionaries(
    {},
    optional={
        "segmenter": st.sampled_from(["cohesion", "ec", "pb", "apb"]),
        "summarizer": st.sampled_from(["coverage", "themerank"]),
        "segments": st.integers(1, 4),
        "max_segment_words": st.integers(1, 40),
        "summary_words": st.integers(1, 40),
        "top": st.integers(1, 5),
    },
)


@settings(max_examples=300)
@given(texts.filter(str.strip), options)
def test_any_text_gives_an_analysis_that_keeps_the_contract(text, options):
    analysis = themegraph.analyze(text, language="en", **options)
    assert analysis.text == text
    cuts = [0, *(segment.end for segment in analysis.segments)]
    assert [(segment.start, segment.end) for segment in analysis.segments] == list(pairwise(cuts))
    assert cuts == sorted(set(cuts))
    assert cuts[-1] == len(text)
    assert all(
        sentence.text == text[sentence.start : sentence.end] for sentence in analysis.summary
    )
    assert all(one.end <= other.start for one, other in pairwise(analysis.summary))
    quoted = sum(len(sentence.text.split()) for sentence in analysis.summary)
    assert quoted <= options.get("summary_words", quoted)
    assert max(len(analysis.keywords), len(analysis.keyphrases)) <= options.get("top", 10)
    assert all(0 <= a < b <= len(text) for p in analysis.keyphrases for a, b in p.mentions)
    assert {s.theme for s in analysis.segments} <= {None, *(theme.id for theme in analysis.themes)}
    json.dumps(analysis.model_dump(), allow_nan=False)


@pytest.mark.parametrize("text", [". . .", "It is what it is."])
def test_a_text_without_content_words_succeeds_with_no_keywords(text):
    analysis = themegraph.analyze(text)
    assert (analysis.keywords, analysis.keyphrases, analysis.modularity) == ([], [], 0)
    assert len(analysis.segments) == 1


def test_one_sentence_is_its_own_summary_and_has_keywords():
    text = "Herons catch eels in shallow ditches."
    analysis = themegraph.analyze(text)
    assert [sentence.text for sentence in analysis.summary] == [text]
    assert len(analysis.segments) == 1
    assert "heron" in [keyword.word for keyword in analysis.keywords]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", {}, "empty"),
        (" \n", {}, "empty"),
        (b"bytes\xff", {}, "text"),
        (7, {}, "text"),
        ("half \ud83d", {}, "half a character"),
        ("Moss.", {"sumary_words": 5}, "sumary_words"),
        ("Moss.", {"top": "3"}, "top"),
        ("Moss.", {"top": 0}, "top"),
        ("Moss.", {"segmenter": "tiling"}, "cohesion"),
        ("Moss.", {"stop_words": "moss"}, "stop_words"),
    ],
)
def test_bad_input_is_refused_with_its_cause(text, options, cause):
    with pytest.raises(InputError, match=cause):
        themegraph.analyze(text, **options)


def test_stop_words_may_be_any_collection():
    for stop_words in ({"peat"}, ("peat",)):
        keywords = themegraph.analyze(PEAT, stop_words=stop_words).keywords
        assert "peat" not in [keyword.word for keyword in keywords]


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="2,500,000 words"):
        themegraph.analyze("a b " * 1_300_000)


@pytest.mark.parametrize(
    "piece", ["The tide covers the marsh at night.\n\n", "the tide covers the marsh "]
)
def test_a_long_repetitive_text_keeps_its_offsets(piece):
    text = piece * 30_000
    analysis = themegraph.analyze(text)
    marsh = next(phrase for phrase in analysis.keyphrases if "marsh" in phrase.text)
    assert {text[start:end] for start, end in marsh.mentions} == {marsh.text}
    assert marsh.mentions[-1][0] > len(text) - 2 * len(piece)


def test_results_do_not_depend_on_order_or_on_threads():
    alone = [themegraph.analyze(text) for text in (BEAVERS, PEAT, SALMON)]
    assert themegraph.analyze_many([SALMON, PEAT, BEAVERS])[::-1] == alone
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(themegraph.analyze, [BEAVERS, PEAT, SALMON] * 4)) == alone * 4


def test_results_do_not_depend_on_the_hash_seed():
    command = [sys.executable, "-m", "themegraph_cli", "analyze", EXAMPLES, "--format", "jsonl"]
    outputs = {
        subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(outputs) == 1


def test_a_file_gives_what_its_text_gives():
    from_file = themegraph.analyze_file(EXAMPLES / "peat.txt")
    assert from_file.id == "peat.txt"
    assert from_file.keywords == themegraph.analyze(PEAT).keywords
    with pytest.raises(InputError, match="no file"):
        themegraph.analyze_file(EXAMPLES / "absent.txt")
