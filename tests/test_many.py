"""`analyze_many` on lists and on pandas, with bad rows and on several cores."""

import pandas as pd
import pytest

import themegraph
from tests.texts import BEAVERS, PEAT
from themegraph.errors import InputError


def test_a_bad_row_is_named_by_its_place_its_index_or_its_id():
    with pytest.raises(InputError, match=r"^Row 1: .*missing"):
        themegraph.analyze_many([PEAT, None])
    with pytest.raises(InputError, match=r"^Row q7: .*missing"):
        themegraph.analyze_many(pd.Series([PEAT, pd.NA], index=["q3", "q7"]))
    with pytest.raises(InputError, match=r"^Row 0 \(blank\): .*empty"):
        themegraph.analyze_many([themegraph.Document(id="blank", text=" ")])


def test_kept_errors_stand_in_their_rows():
    results = themegraph.analyze_many([float("nan"), PEAT, 7, ""], errors="keep")
    assert results[1] == themegraph.analyze(PEAT)
    assert [results[at].code for at in (0, 2, 3)] == ["empty_text", "invalid_input", "empty_text"]


@pytest.mark.parametrize("texts", [pd.DataFrame({"text": [PEAT]}), {"peat": PEAT}, PEAT, None])
def test_what_would_not_yield_texts_is_refused(texts):
    with pytest.raises(InputError, match="takes a list of texts"):
        themegraph.analyze_many(texts)


@pytest.mark.parametrize("option", [{"errors": "skip"}, {"processes": 0}, {"top": 0}])
def test_a_bad_option_is_raised_and_never_kept_as_a_rows_error(option):
    with pytest.raises(InputError, match=next(iter(option))):
        themegraph.analyze_many([PEAT], **{"errors": "keep", **option})


def test_several_processes_give_what_one_does():
    texts = [BEAVERS + " " * 50_000, None, PEAT]
    one, two = (themegraph.analyze_many(texts, errors="keep", processes=n) for n in (1, 2))
    assert one[::2] == two[::2] and str(one[1]) == str(two[1])
