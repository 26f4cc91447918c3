import csv
import re

import pytest
from lxml import etree, html

from tests.report.samples import MARKUP_TITLE
from tests.report.test_files import assert_stands_alone, texts
from tests.texts import BEAVERS, SALMON
from themegraph.model.http import path_segment
from themegraph.model.questions.trends import Series, Trends
from themegraph_service.pages.charts import line_chart


@pytest.fixture
def base(rivers):
    return f"/collections/{path_segment(rivers)}"


def test_pages_allow_no_inline_script_or_style_and_use_none(owner, base):
    within = ("", "/documents/peat", "/trends", "/map", "/groups?key=kind")
    for path in ("/", "/add", "/sign-in", *(base + own for own in within)):
        answer = owner.get(path).raise_for_status()
        assert "default-src 'none'" in answer.headers["content-security-policy"]
        assert "unsafe" not in answer.headers["content-security-policy"]
        assert not html.fromstring(answer.text).xpath("//style | //@style | //script[not(@src)]")


def test_narrowing_follows_the_reader_to_other_pages(owner, base):
    search = owner.page(f"{base}/search", q="water", since="2023", until="")

    listed = owner.page(search.xpath("//header//a[. = 'Documents']/@href")[0])

    assert sorted(texts(listed, "//tbody/tr/th/a")) == sorted(["beavers", "salmon"])


def test_the_trends_table_counts_documents_by_year(owner, base):
    page = owner.page(f"{base}/trends", term="sphagnum")

    rows = [texts(row, "*")[:4] for row in page.xpath("//table//tr")[2:]]

    assert rows == [
        ["2021", "1", "1", "100.0%"],
        ["2022", "1", "0", "0.0%"],
        ["2023", "2", "0", "0.0%"],
    ]


def test_a_trend_of_a_term_that_nobody_mentions_says_so(owner, base):
    assert "zeppelin" in texts(owner.page(f"{base}/trends", term="zeppelin"), "//p[@role]")[0]


def test_a_terms_page_lists_every_mention_in_context(owner, base):
    expected = sum(len(re.findall(r"\bweirs?\b", text, re.I)) for text in (BEAVERS, SALMON))
    page = owner.page(f"{base}/terms/weirs", since="2022", limit=100)

    assert f"{expected} mentions" in texts(page, "//p[@class='facts']")[0]
    assert len(page.xpath("//table[@class='context']//mark")) == expected


def test_as_shares_a_period_without_documents_has_no_point():
    eel = Series(name="eel", topic=None, documents=[1, 0, 2], share=[0.25, None, 1], passage=None)
    totals = {"documents": [4, 0, 2], "words": [9, 0, 9], "undated": 0, "warnings": []}
    trends = Trends(interval="year", periods=["2020", "2021", "2022"], series=[eel], **totals)

    chart = line_chart(trends, "share")

    assert [point[2:] for point in chart.lines[0].points] == [("2020", "25%"), ("2022", "100%")]
    assert chart.levels[-1] == (chart.lines[0].points[-1].y, "100%")


@pytest.mark.parametrize(
    ("path", "status", "advice"),
    [
        ("/search?q=zeppelin", 200, "No passage is about this"),
        ("/path?from=eel&to=zeppelin", 200, "zeppelin"),
        ("/terms/zeppelin", 404, "Try a search"),
        ("/documents/absent", 404, "There is no document"),
        ("/documents?cursor=nonsense", 422, "Start again from the first page"),
        ("/nowhere", 404, "Not found"),
    ],
)
def test_what_cannot_be_shown_gets_a_page_that_says_why(owner, base, path, status, advice):
    answer = owner.get(base + path, headers={"Accept": "text/html"})

    assert answer.status_code == status
    assert advice in texts(html.fromstring(answer.text), "//main")[0]


def test_an_empty_collection_has_every_page(owner, http, collection):
    http.put(f"/v1/collections/{collection}").raise_for_status()
    home = owner.page(f"/collections/{collection}")

    assert "This collection is empty" in texts(home, "//main")[0]
    for address in home.xpath("//header//a/@href | //main//nav/a/@href"):
        assert owner.page(address).xpath("//h1")
    assert "no topics" in owner.get(f"/collections/{collection}/export?format=html").text


def test_the_report_stands_alone_and_keeps_markup_as_text(owner, base, rivers):
    answer = owner.get(f"{base}/export", params={"format": "html", "where": "kind=<u>odd"})

    report = html.fromstring(answer.text)
    assert "attachment" in answer.headers["content-disposition"]
    assert_stands_alone(report)
    assert texts(report, "//h1") == [rivers]
    assert texts(report, "//*[@id='filter']") == ["Filter: kind: <u>odd"]
    assert any(source.startswith(MARKUP_TITLE[:20]) for source in texts(report, "//small"))


def test_users_text_stays_text_in_a_sheet_and_in_a_picture(owner, base, rivers):
    term = '=HYPERLINK("<b>")\x01'

    sheet = owner.get(f"{base}/trends", params={"term": term, "download": "trends.csv"})
    picture = owner.get(f"{base}/trends", params={"term": term, "download": "trends.svg"})

    assert {row[0] for row in csv.reader(sheet.text.splitlines()[1:])} == {f"'{term}"}
    words = list(etree.fromstring(picture.content).itertext())
    assert f"{term[:-1]} " in words
    assert f"{rivers} · 4 documents" in words
