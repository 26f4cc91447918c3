import datetime

import pytest
from pydantic import ValidationError

from themegraph.errors import InputError, LimitError
from themegraph.model.document import MAX_CHARACTERS, MAX_WORDS, Document


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("2024", "2024"),
        (2024, "2024"),
        ("2024-02", "2024-02"),
        ("2024-02-29T23:10:00Z", "2024-02-29"),
        (datetime.date(2024, 2, 29), "2024-02-29"),
    ],
)
def test_a_date_is_a_year_a_month_or_a_day(given, kept):
    assert Document(text="Moss.", date=given).date == kept


@pytest.mark.parametrize("date", ["2023-02-29", "2024-13", "01/02/2024", "2024-01-01 noon"])
def test_other_dates_are_refused(date):
    with pytest.raises(ValidationError, match="date"):
        Document(text="Moss.", date=date)


@pytest.mark.parametrize(
    "structure",
    [
        {"blocks": [{"start": 0, "end": 99}]},
        {"blocks": [{"start": -1, "end": 2}]},
        {"blocks": [{"start": 0, "end": 3}, {"start": 2, "end": 5}]},
        {"blocks": [], "muted": [[3, 1]]},
        {"blocks": [], "pages": [0, 4, 2]},
        {"blocks": [], "cues": [{"offset": 0, "start": 2, "end": 1}]},
    ],
)
def test_a_structure_must_lie_in_order_within_its_text(structure):
    with pytest.raises(ValidationError, match="structure"):
        Document(text="Moss.", structure=structure)


@pytest.mark.parametrize(
    "fields", [{"text": "Mo\ud83dss"}, {"text": "a", "metadata": {"k": "\udc00"}}]
)
def test_half_a_character_is_refused(fields):
    with pytest.raises(InputError, match="half a character"):
        Document(**fields)


def test_the_word_limit_is_exact():
    Document(text="moss " * MAX_WORDS)
    with pytest.raises(LimitError, match="2,500,000 words"):
        Document(text="moss " * MAX_WORDS + "grows")


def test_a_text_without_spaces_has_a_limit_too():
    with pytest.raises(LimitError, match="characters"):
        Document(text="a" * (MAX_CHARACTERS + 1))
