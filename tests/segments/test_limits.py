"""Hard limits on a segment's size. Tokens are counted here by the tokenizers library itself."""

import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

import themegraph
from tests.texts import BEAVERS
from themegraph.errors import InputError
from themegraph.layout.markup import marked_up
from themegraph.meaning.encoder import chosen_encoder
from themegraph.pipeline import analyze_document
from themegraph.reading.formats import read_bytes
from themegraph.segments.sizes import Limit, fitting_wrappings, limits_of

CODE = "\n".join(f"    total += weigh(catch[{n}], net=True)" for n in range(30))
ROWS = "\n".join(f"| pond {n} | {n * 7} | fed by a spring |" for n in range(30))
PARTS = [
    BEAVERS,
    "# Ponds",
    "## Weighing the catch, and what to do with it afterwards",
    f"```python\n{CODE}\n```",
    f"| Pond | Depth | Source |\n|---|---|---|\n{ROWS}",
    "and the otter swam on " * 30,
    "Otters eat eels, which live in mud, which dams hold back; " * 6,
    "a1b2c3" * 60,
    "https://example.org/" + "pond/" * 50,
    "See [the survey of ponds](https://example.org/surveys/2024/ponds?depth=all) for more.",
    "海狸在河里筑坝使水流变慢" * 12,
    "👩‍👩‍👧 e\u0301" * 20,
    "\n" * 40,
    "Ann: We saw two.\nBob: Where?\nAnn: By the dam.\nBob: Good.",
]
texts = st.lists(st.sampled_from(PARTS), min_size=1, max_size=5).map("\n\n".join).filter(str.strip)


@pytest.fixture(scope="module")
def count_tokens():
    tokenizer = Tokenizer.from_file(chosen_encoder().fetch() / "tokenizer.json").compile()
    return lambda text: len(tokenizer.encode(text, padding=None, truncation=None).ids)


def chunks(text, **options):
    analysis = themegraph.analyze(text, **options)
    return [analysis.text[segment.start : segment.end] for segment in analysis.segments]


@settings(max_examples=60)
@given(texts, st.booleans(), st.none() | st.integers(1, 80), st.none() | st.integers(12, 300))
def test_no_segment_passes_a_limit_and_no_text_is_lost(count_tokens, text, is_file, words, tokens):
    document = read_bytes(text.encode(), "a.md") if is_file else themegraph.Document(text=text)
    options = {"language": "en", "max_segment_words": words, "max_segment_tokens": tokens}
    analysis = themegraph.analyze(document, **options)

    spans = [(segment.start, segment.end) for segment in analysis.segments]
    assert spans == list(pairwise([*sorted({0, *dict(spans)}), len(document.text)]))
    limits = limits_of(themegraph.Options(**options))
    wrappings = fitting_wrappings(document.structure, limits) if is_file else []
    for segment, (start, end) in zip(analysis.segments, spans, strict=True):
        own = document.text[start:end]
        assert own.strip()
        assert segment.label
        assert (segment.key_sentence or "") in own
        for form in (own, marked_up(document.text, wrappings, start, end)):
            assert not words or len(form.split()) <= words
            assert not tokens or count_tokens(form) <= tokens


def test_a_text_that_just_fits_stays_whole_and_special_tokens_count(count_tokens):
    text = "Beavers build dams. The dams slow the stream."
    assert (
        count_tokens(text) == 13
    )  # [CLS] beaver ##s build dams . the dams slow the stream . [SEP]
    assert chunks(text, max_segment_tokens=13) == [text]
    assert chunks(text, max_segment_tokens=12) == ["Beavers build dams. ", text[20:]]


def test_code_is_cut_between_lines_and_keeps_its_heading():
    text = f"# Weighing\n\n```python\n{CODE}\n```\n"
    found = chunks(text, max_segment_words=21)
    assert found[0].startswith("# Weighing\n\n```python\n    total")
    assert len(found) == 7
    assert all(chunk.endswith("\n") for chunk in found)


def test_code_that_fits_by_itself_is_not_cut():
    code = "```\nfill the pond\n\ndrain the pond\n```"
    assert chunks(f"Ponds are kept like this.\n\n{code}", max_segment_words=9)[1] == code


def test_a_sentence_is_cut_at_clauses_and_then_at_words():
    text = "Otters eat eels, which live in the mud behind old dams, and frogs."
    assert chunks(text, max_segment_words=8) == [text[:17], text[17:56], "and frogs."]
    assert chunks(text, max_segment_words=5)[0] == "Otters eat eels, which live "


def test_parts_are_full_even_where_a_whole_counts_for_more_than_its_parts():
    def with_seams(text):
        return 2 * len(text.split()) - 1

    document = themegraph.Document(text="otter " * 40)
    analysis = analyze_document(document, themegraph.Options(), Limit(19, with_seams))
    assert [segment.start for segment in analysis.segments] == [0, 60, 120, 180]


def test_a_language_without_spaces_is_counted_by_its_words_in_a_table_too():
    text = "ビーバーは川にダムを作ります。\n\n```\n" + "池の水は深い" * 20 + "\n```"
    assert max(map(len, chunks(text, language="ja", max_segment_words=10))) <= 25


def test_a_tokenizer_may_be_a_file_whose_own_truncation_is_ignored(tmp_path):
    own = json.loads((chosen_encoder().fetch() / "tokenizer.json").read_text())
    own["truncation"]["max_length"], own["post_processor"] = 4, None
    (file := tmp_path / "mine.json").write_text(json.dumps(own))
    found = chunks("one two three four five six seven", max_segment_tokens=5, tokenizer=str(file))
    assert found == ["one two three four five ", "six seven"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"max_segment_tokens": 2}, "no room"),
        ({"max_segment_tokens": 9, "tokenizer": "absent.json"}, "is no file"),
        ({"max_segment_tokens": 9, "tokenizer": __file__}, "cannot be read"),
    ],
)
def test_a_limit_that_cannot_be_kept_says_why(options, cause):
    with pytest.raises(InputError, match=cause):
        themegraph.analyze(BEAVERS, **options)
