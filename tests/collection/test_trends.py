from collections import Counter
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.collection.memory import collection_of, select
from themegraph.collection.periods import days_of, periods_of
from themegraph.collection.questions.trends import trends
from themegraph_service.pages.charts import line_chart

NAMES = {
    "day": str,
    "week": lambda day: "{}-W{:02}".format(*day.isocalendar()),
    "month": lambda day: f"{day:%Y-%m}",
    "quarter": lambda day: f"{day.year}-Q{(day.month + 2) // 3}",
    "year": lambda day: str(day.year),
    "decade": lambda day: f"{day.year // 10}0s",
}


@given(
    st.lists(st.dates(date(1955, 1, 1), date(1975, 1, 1)), min_size=1), st.sampled_from([*NAMES])
)
def test_each_day_falls_in_the_period_that_the_calendar_names(days, interval):
    periods = periods_of(days_of(list(map(str, days))), interval)
    totals = periods.totals(np.arange(len(days))).tolist()
    assert +Counter(dict(zip(periods.names, totals, strict=True))) == Counter(
        map(NAMES[interval], days)
    )


@pytest.fixture(scope="module")
def notes():
    return collection_of(
        {"date": "2020-01-05", "text": "The heron ate a frog. Herons wait."},
        {"date": "2020-02-11", "text": "The pond froze."},
        {"date": "2020-07", "text": "A heron left the pond."},
        {"date": "2020", "text": "The otter chased a heron."},
    )


def test_a_trend_gives_shares_and_rates_beside_counts(notes):
    found = trends(select(notes), ["heron"], interval="quarter")
    (heron,) = found.series
    assert found.periods == ["2020-Q1", "2020-Q2", "2020-Q3"]
    assert (found.documents, found.words, found.undated) == ([2, 0, 1], [10, 0, 5], 1)
    assert (heron.documents, heron.share) == ([1, 0, 1], [0.5, None, 1])
    assert (heron.mentions, heron.mentions_per_10k_words) == ([2, 0, 1], [2000, None, 2000])


def test_a_term_that_nobody_mentions_says_so(notes):
    found = trends(select(notes), ["heron", "zeppelin", "otter"], interval="month")
    assert found.warnings == [
        "No document here mentions 'zeppelin'.",
        "Only documents without a date by month mention 'otter'.",
    ]


def test_a_chart_shows_a_rate_when_the_volume_varies():
    def measure(*sizes):
        years = [2020 + year for year, size in enumerate(sizes) for _ in range(size)]
        contents = collection_of(*({"date": str(year), "text": "A heron."} for year in years))
        return line_chart(trends(select(contents), ["heron"])).measure

    assert measure(6, 6) == "number of documents"
    assert measure(6, 12) == "share of documents"
    assert measure(1, 1) == "mentions per 10,000 words"
