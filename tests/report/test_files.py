import re

import pytest
from click.testing import CliRunner
from lxml import html

import themegraph
from tests.conftest import EXAMPLES
from tests.report.samples import MARKUP_TEXT, MARKUP_TITLE
from themegraph.reading.formats import read_bytes
from themegraph.report.files import as_file, view_of
from themegraph_cli.main import main

DOCUMENT = themegraph.Document(text=MARKUP_TEXT, title=MARKUP_TITLE)


@pytest.fixture(scope="module")
def view():
    return view_of(DOCUMENT, segments=2)


@pytest.fixture(scope="module")
def page(view):
    return html.fromstring(as_file(view))


def texts(page, path):
    return [" ".join(element.text_content().split()) for element in page.xpath(path)]


def assert_stands_alone(page):
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    assert set(page.xpath("//a/@href")) <= {f"#{name}" for name in [*ids, "closed"]}
    assert not page.xpath("//script | //img | //*[@src] | //link[@href != 'data:,']")


def test_the_view_holds_the_same_analysis_as_analyze_gives(view):
    assert view.analysis == themegraph.analyze(DOCUMENT, segments=2)


def test_a_file_needs_nothing_else_and_shows_markup_as_text(page):
    assert_stands_alone(page)
    assert texts(page, "//title")[0] == texts(page, "//h1")[0] == MARKUP_TITLE
    assert texts(page, "//div[@class='text']//p") == MARKUP_TEXT.strip().split("\n\n")


def test_summary_sentences_and_keyphrases_are_marked_in_place(view, page):
    chosen = page.xpath("//input[@checked]/@value")[0]
    phrases = {MARKUP_TEXT[a:b] for found in view.analysis.keyphrases for a, b in found.mentions}

    marked = texts(page, f"//div[@class='text']//span[contains(@class, 'in-{chosen}')]")

    assert marked == [sentence.text for sentence in view.analysis.summary]
    assert "otter" in set(texts(page, "//div[@class='text']//mark")) <= phrases


def test_a_words_flows_add_up_to_its_themerank(view):
    ranked = [explanation for explanation in view.explanations if explanation.themerank]

    assert {"otter", "baker"} <= {explanation.word for explanation in ranked}
    for explanation in ranked:
        total = sum(flow.count / flow.isf for flow in explanation.flows)
        assert total == pytest.approx(explanation.themerank)


def test_a_keyphrase_leads_to_itself_and_to_all_its_mentions():
    text = "The flight control computer trims the wing. A flight is long. " * 12
    page = html.fromstring(as_file(view_of(themegraph.Document(text=text))))

    (link,) = page.xpath("//a[@class='chip'][. = 'flight control computer']/@href")
    panel = page.get_element_by_id(link[1:])

    assert texts(panel, "h2") == ["flight control computer"]
    assert texts(panel, ".//mark") == ["flight control computer"] * 12


LONG_TURN = "Eels swim up the river at night. " * 14
SUBTITLES = f"""WEBVTT

00:00:05.000 --> 00:00:40.000
<v Ann>{LONG_TURN}

00:00:45.000 --> 00:00:50.000
<v Ann>They do.

00:01:10.000 --> 00:01:12.000
<v Bob>Eels swim.
"""


@pytest.mark.parametrize(
    ("name", "source", "turns"),
    [
        ("a.vtt", SUBTITLES, ["Ann 00:05", "Bob 01:10"]),
        ("a.txt", "Ann (Chair): Eels swim.\n\nBob: They do.\n\n" * 3, ["Ann (Chair)", "Bob"] * 3),
        *(
            (
                "a.txt",
                "".join(form.format(["Ann", "Bob"][n % 2], n) for n in range(6)),
                [f"{['Ann', 'Bob'][n % 2]} 0{n}:10" for n in range(6)],
            )
            for form in [
                "[00:0{1}:10] {0}: Eels swim.\n",
                "{0}  {1}:10\nEels swim.\n\n",
                "0:{1}:10.0 --> 0:{1}:15.5\n{0}\nEels swim.\n\n",
            ]
        ),
    ],
    ids=["subtitles", "untimed", "stamp first", "name above", "three lines"],
)
def test_each_turn_shows_its_speaker_and_time_once(name, source, turns):
    view = view_of(read_bytes(source.encode(), name), segments=1)
    page = html.fromstring(as_file(view))

    assert texts(page, "//*[@class='turn']") == turns
    assert not re.search(r"Ann|Bob|\d", " ".join(texts(page, "//section/h2 | //section/p[@dir]")))
    assert_stands_alone(page)


@pytest.mark.parametrize("text", ["Otter", "?!", "The otter swims.", "# A title\n\n1 2 3"])
def test_a_text_with_next_to_nothing_in_it_is_still_shown(text):
    page = html.fromstring(as_file(view_of(themegraph.Document(text=text))))

    assert texts(page, "//div[@class='text']")[0].endswith(text.split("\n")[-1])


@pytest.mark.parametrize(("path", "documents"), [("peat.txt", 1), ("", len([*EXAMPLES.iterdir()]))])
def test_the_command_writes_one_file_for_any_number_of_documents(path, documents):
    arguments = ["analyze", str(EXAMPLES / path), "--format", "html", "--processes", "1"]

    output = CliRunner().invoke(main, arguments, catch_exceptions=False).stdout

    page = html.fromstring(output)
    assert output.count("<!doctype html>") == output.count("</html>") == 1
    assert len(page.xpath("//article//svg[@class='network']")) == documents
    assert_stands_alone(page)
