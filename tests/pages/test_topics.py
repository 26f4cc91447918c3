"""The list, the map, the groups and the report, on the manual's survey."""

import csv
import io
import re
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html
from selenium.webdriver import ActionChains, Keys

from tests.report.test_files import texts
from tests.texts import SURVEY
from themegraph.model.questions.passage_map import MapPoint
from themegraph_service.pages.map_drawing import draw_map

ANSWERS = {row["id"]: row for row in csv.DictReader(SURVEY.read_text().splitlines())}
BASE = "/collections/buses"
LABEL_BOXES = """
return [...document.querySelectorAll("#map .labels text")]
  .map((text) => text.getBoundingClientRect()).filter((box) => box.width);
"""
# Gives the address that a form would go to, and keeps the browser from downloading it.
SENT = """
addEventListener("submit", (event) => {
  event.preventDefault();
  window.sent = `?${new URLSearchParams(new FormData(event.target, event.submitter))}`;
});
"""


@pytest.fixture(scope="module", autouse=True)
def topic_of(client):
    """By answer: the id of its topic."""
    client.wait_all(client.submit_table("buses", SURVEY).items)
    found = client.topics("buses", wait=120)
    assert not found.stale
    return {name: topic.id for topic in found.items for name in topic.document_ids}


def rows(owner, address, name):
    joint = "&" if "?" in address else "?"
    answer = owner.get(f"{address}{joint}download={name}").raise_for_status()
    return list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))


def behind(owner, link):
    """The answers whose passages a link leads to."""
    return [ANSWERS[row["document_id"]] for row in rows(owner, link.get("href"), "passages.csv")]


def test_the_lists_numbers_are_those_of_the_passages_that_they_lead_to(owner):
    page = owner.page(BASE, where="score<=4")
    among = [own for own in ANSWERS.values() if int(own["score"]) <= 4]

    for line in page.xpath("//details[@data-quotes]")[:3]:
        share, count, mean = (
            line.xpath(f".//*[@class='{n}']/a")[0] for n in ("share", "count", "mean")
        )
        found = behind(owner, count)
        assert count.text == str(len(found))
        assert share.text == f"{len(found) / len(among):.1%}"
        assert mean[0].tail == f"{sum(int(own['score']) for own in found) / len(found):.2f}"
    (change,) = page.xpath("//p[contains(@class, 'change')]")
    split = re.search(r"\d{4}-\d\d-\d\d", change.text_content())[0]
    for link, later in zip(change, (False, True), strict=True):
        period = [own for own in among if (own["date"] >= split) == later]
        assert link.text == f"{len(behind(owner, link)) / len(period):.1%}"


def test_a_cell_of_the_heat_map_leads_to_its_own_groups_passages(owner):
    page = owner.page(f"{BASE}/groups", where=["area=Campus", "area=Villages"], key="area")
    sizes = Counter(own["area"] for own in ANSWERS.values())

    marked = page.xpath("//td[contains(@class, 'more')]/a")

    assert texts(page, "//thead//span") == ["Villages", "Campus"]
    assert len(marked) >= 2
    for link in marked:
        ((area, found),) = Counter(own["area"] for own in behind(owner, link)).items()
        assert link.text == f"{found / sizes[area]:.1%}"


def test_a_trends_and_a_comparisons_numbers_lead_to_as_many_documents(owner):
    trend = owner.page(f"{BASE}/trends", term="app", interval="quarter", since="2025-08-10")
    contrast = owner.page(f"{BASE}/compare", where="area=Campus")

    links = trend.xpath("//table//td[2]/a") + contrast.xpath("//details[1]/summary/small/a[1]")

    assert len(links) == 4
    for link in links:
        found = rows(owner, link.get("href"), "mentions.csv")
        assert link.text == str(len({row["document_id"] for row in found}))


def test_a_topic_narrowed_to_documents_that_lack_it_says_so(owner, topic_of):
    delighted = {topic_of.get(name) for name, own in ANSWERS.items() if own["score"] == "5"}
    lacking = min(set(topic_of.values()) - delighted)

    page = owner.page(f"{BASE}/topics/{lacking}", where="score=5")

    assert "None of these documents is on this topic" in texts(page, "//h2")


def test_the_client_reads_the_map_and_the_rest_of_what_the_pages_show(client, topic_of):
    points = {own.document_id: own for own in client.passage_map("buses", key="area").points}
    west = {own.document_id: own.text for own in client.mapped_passages("buses", (0, 0, 400, 1000))}

    assert {name: own.group for name, own in points.items()} == {
        name: own["area"] for name, own in ANSWERS.items()
    }
    assert west == {name: ANSWERS[name]["answer"] for name, own in points.items() if own.x <= 400}
    left_out = {own.document_id for own in client.left_out_passages("buses")}
    assert left_out == ANSWERS.keys() - topic_of.keys()
    assert b"Topics by <bdi>area" not in b"".join(client.export("buses", "html", by="score"))


def test_every_download_of_every_page_is_a_table_or_a_picture(owner):
    pages = ["", "/map?key=score", "/groups", "/trends", "/terms/app", "/compare?until=2025-06"]
    links = [link for own in pages for link in owner.page(BASE + own).find_class("downloads")]

    for address in {link.get("href") for own in links for link in own}:
        answer = owner.get(address).raise_for_status()
        assert "attachment" in answer.headers["content-disposition"], address
        if "svg" in address:
            assert "buses · 244 documents" in etree.fromstring(answer.content).itertext()
        else:
            assert len(answer.text.splitlines()) > 2, address


def test_the_reports_first_page_tells_what_the_survey_was_written_to_say(owner):
    report = html.fromstring(owner.get(f"{BASE}/export?format=html").text)

    found = dict(zip(texts(report, "//dt"), texts(report, "//dd"), strict=True))

    assert list(found) == ["Most said", "Rising", "By area", "Mean score"]
    assert re.match(r"[^(]*\bapp\b", found["Rising"])
    assert re.search(r"“Campus” has more on [^(]*crowd", found["By area"])
    mean = sum(int(own["score"]) for own in ANSWERS.values()) / len(ANSWERS)
    assert re.fullmatch(rf"{mean:.2f} overall.* highest for [^(]*driver.*", found["Mean score"])
    quotes = report.xpath("//*[@class='first-page']//q")
    assert len(quotes) >= 7
    for quote in quotes:
        assert quote.text in ANSWERS[quote.getnext().text_content()[9:13]]["answer"]


def test_an_analyst_filters_unfolds_reads_the_map_and_takes_the_report(stack, browser, owner):
    browser.get(stack.settings().url + BASE)
    campus = [own for own in ANSWERS.values() if own["area"] == "Campus"]

    browser.one(".filter summary", "area").click()
    box = browser.one(".choices label", "Campus")
    assert box.text.split() == ["Campus", str(len(campus))]
    box.click()
    browser.one(".filter[open] button").click()
    browser.one(".narrowing", f"{len(campus)} of 244 documents")
    browser.one(".ranking h2", "crowd").click()
    assert browser.one(".typical blockquote").text in [own["answer"] for own in campus]

    browser.one(".tabs a", "Map").click()
    dot = browser.one("#map .dots circle")
    assert len(browser.all("#map .dots circle")) == len(campus)
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", dot)
    ActionChains(browser).move_to_element(dot).perform()
    assert browser.one("#tip blockquote").text in [own["answer"] for own in campus]
    drag = ActionChains(browser).move_to_element_with_offset(dot, -4, -22).click_and_hold()
    drag.move_by_offset(60, 60).release().perform()
    total = int(browser.one("#region h2", "here").text.split()[0])
    assert (
        len(rows(owner, browser.one("#region .downloads a").get_attribute("href"), "map.csv"))
        == total
        > 0
    )
    before = browser.current_url
    browser.one("#map").send_keys(Keys.ARROW_LEFT)
    assert browser.current_url != before
    for width in (400, 1440):
        browser.set_window_size(width, 1000)
        boxes = browser.execute_script(LABEL_BOXES)
        assert len(boxes) > 3
        for a, b in combinations(boxes, 2):
            assert min(a["right"], b["right"]) <= max(a["left"], b["left"]) or min(
                a["bottom"], b["bottom"]
            ) <= max(a["top"], b["top"])

    browser.one("header a", "Export").click()
    browser.one(".filter summary", "score").click()
    browser.one(".filter[open] .choices label", "2").click()
    browser.switch_to.active_element.send_keys(Keys.ESCAPE)
    browser.execute_script(SENT)
    browser.one("button", "Download the report").click()
    report = owner.page(f"{BASE}/export" + browser.execute_script("return window.sent"))
    assert texts(report, "//*[@id='filter']") == ["Filter: area: Campus; score: 2"]
    assert f"{sum(own['score'] == '2' for own in campus)} of 244 documents" in texts(
        report, "//span"
    )


@settings(max_examples=25)
@given(st.lists(st.tuples(*[st.integers(0, 1000)] * 2, st.text(min_size=1)), max_size=40))
def test_the_maps_labels_stay_inside_it_and_apart(spots):
    points = [
        MapPoint(x=x, y=y, topic=topic, document_id="", start=0, end=0)
        for topic, (x, y, _) in enumerate(spots)
    ]

    drawing = draw_map(points, dict(enumerate(name for *_, name in spots)), by_group=False)

    left, top, width, height = drawing.box
    for size, labels in drawing.labels.values():
        assert bool(labels) == bool(spots)
        assert all(abs(own.x - left - width / 2) <= (width - own.width + 1) / 2 for own in labels)
        assert all(top + size <= own.y <= top + height - size for own in labels)
        for a, b in combinations(labels, 2):
            assert abs(a.x - b.x) > (a.width + b.width) / 2 or abs(a.y - b.y) > 1.36 * size
