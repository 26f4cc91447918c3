from itertools import pairwise

import pytest

from tests.texts import BEAVERS, PEAT, SALMON, notes
from themegraph.errors import InputError, NotFoundError

NOTES = {
    "bread-1": ("2020-01-05", "kitchen", "Sourdough needs flour and a starter."),
    "bread-2": ("2020-03-09", "kitchen", "Feed the starter with rye flour."),
    "boat-1": ("2020-03-20", "harbour", "The sail pulls the dinghy."),
    "boat-2": ("2021", "harbour", "Rinse the dinghy and fold the sails."),
}


@pytest.fixture(scope="module")
def dated(client):
    records = [
        {"id": name, "date": date, "metadata": {"place": place}, "text": text}
        for name, (date, place, text) in NOTES.items()
    ]
    client.wait_all(client.submit_many("dated", records))
    assert not client.topics("dated", wait=60).stale
    return "dated"


def assert_cites(client, collection, citation):
    analysis = client.document(collection, citation.document_id)
    segment = analysis.segments[citation.segment]
    assert citation.text == analysis.text[citation.start : citation.end]
    assert segment.start <= citation.start < segment.end
    assert (citation.label, citation.title) == (segment.label, analysis.title)
    return [analysis.text[start:end].lower() for start, end in citation.matches]


def test_search_matches_inflections_and_marks_them(client, library):
    hits = client.search(library, "removed weirs")
    assert {hit.document_id for hit in hits[:2]} == {"examples/salmon.txt", "examples/meeting.vtt"}
    assert {"weir", "removing"} <= {
        word for hit in hits for word in assert_cites(client, library, hit)
    }
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    spoken = next(hit for hit in hits if hit.document_id.endswith(".vtt"))
    assert spoken.speaker and spoken.start_time > 60


@pytest.mark.parametrize("query", ['weir AND (NOT "', "weir* OR title:[", "\\weir^2 ~ /", "-weir!"])
def test_search_syntax_is_plain_text(client, library, query):
    assert "weir" in client.search(library, query)[0].text.lower()


def test_search_finds_words_at_once_and_meanings_once_they_are_encoded(client, collection):
    texts = {
        "car": "My car would not start this morning, so a mechanic replaced the battery.",
        "pip": "Name the mirror like this:\n\n```\nPIP_INDEX_URL=x pip install --no-cache-dir\n```",
        "url": "The pip index has a URL, and no cache dir.",
    }
    client.wait_all([client.submit(collection, text, id=name) for name, text in texts.items()])
    for query, name in [("batteries", "car"), ("pip_index_url", "pip"), ("--no-cache-dir", "pip")]:
        assert [hit.document_id for hit in client.search(collection, query)] == [name]
    assert not client.topics(collection, wait=60).stale
    found = client.search_results(collection, "automobile breakdown")
    assert [(hit.document_id, hit.by_meaning) for hit in found.items] == [("car", True)]
    assert (found.total, found.suggestion) == (1, None)
    assert client.search_results(collection, "a mecanic").suggestion == "a mechanic"


def test_search_finds_numbers_signs_irregular_forms_and_parts_of_words(client, collection):
    text = "In 1987 the children ate the long-term supply of vitamin C at the café. We like C++."
    client.wait(client.submit(collection, text))
    wanted = {
        "1987": "1987",
        "child": "children",
        "term": "term",
        "cafe": "café",
        "c++": "c++",
    }
    for query, marked in wanted.items():
        assert assert_cites(client, collection, client.search(collection, query)[0]) == [marked]


def test_search_pages_through_one_ranking(client, http, collection):
    client.wait_all(client.submit_many(collection, notes(12)))
    assert not client.topics(collection, wait=60).stale
    url, found, cursor = f"/v1/collections/{collection}/search", [], ""
    while cursor is not None:
        page = http.get(url, params={"q": "water", "limit": 4, "cursor": cursor}).json()
        found, cursor = found + page["items"], page["next"]
    assert len(found) > 8
    assert found == http.get(url, params={"q": "water", "limit": 100}).json()["items"]


def test_one_collections_answers_do_not_depend_on_anothers(client, collection):
    def answers(name):
        assert not client.topics(name, wait=60).stale
        return (
            client.search(name, "beaver flood"),
            client.similar(name, "note-0000"),
            client.keyphrases(name),
            client.term(name, "water"),
            client.path(name, "moss", "salmon"),
        )

    client.wait_all(client.submit_many(collection, notes(8)))
    before = answers(collection)
    client.wait_all(
        client.submit_many(f"{collection}-noise", [f"Beavers {n} flood." for n in range(30)])
    )
    client.wait_all(client.submit_many(f"{collection}-twin", notes(8)[::-1]))
    assert answers(f"{collection}-twin") == before


def test_keyphrases_count_their_documents_and_lead_to_passages(client, library):
    by_document = [[p.lower() for p in info.keyphrases] for info in client.documents(library)]
    ranked = client.keyphrases(library, limit=5)
    assert ranked[0].documents > 1
    for phrase in ranked:
        assert phrase.documents >= sum(phrase.text.lower() in own for own in by_document) > 0
        assert assert_cites(client, library, phrase.passage)


def test_a_terms_flows_are_summed_over_documents(client, library):
    profile = client.term(library, "Dams")
    assert profile.term == "dam"
    assert profile.passages[0].document_id in ("examples/beavers.txt", "examples/floods.md")
    edges = [
        edge
        for info in client.documents(library)
        for edge in client.graph(library, info.id, 1000).edges
    ]

    def total(kind, ends):
        return sum(e.weight for e in edges if e.type == kind and (e.source, e.target) in ends)

    inflow = profile.flows_in[0]
    assert inflow.weight == pytest.approx(total("THEME_FLOWS", [(inflow.term, "dam")]))


def test_a_term_that_is_only_mentioned_is_still_found(client, library):
    assert client.term(library, "woodpeckers").documents == 1
    with pytest.raises(NotFoundError):
        client.term(library, "zeppelin")


def test_similar_documents_share_their_subject(client, collection):
    halves = {
        f"{name}-{half}": "\n\n".join(text.split("\n\n")[1 + half :: 2])
        for name, text in {"beavers": BEAVERS, "peat": PEAT, "salmon": SALMON}.items()
        for half in (0, 1)
    }
    client.wait_all([client.submit(collection, text, id=name) for name, text in halves.items()])
    nearest, *others = client.similar(collection, "peat-0")
    assert nearest.document_id == "peat-1"
    assert "peat-0" not in [other.document_id for other in others]
    assert {"bog", "moss", "peat"} & set(nearest.shared_terms)
    assert assert_cites(client, collection, nearest.passage)


def test_a_path_has_a_sentence_for_each_step(client, library):
    path = client.path(library, "bogs", "weirs")
    assert (path.terms[0], path.terms[-1]) == ("bog", "weir")
    assert [(step.source, step.target) for step in path.steps] == list(pairwise(path.terms))
    for step in path.steps:
        assert len(set(assert_cites(client, library, step.evidence))) >= 2


def test_a_path_goes_round_a_hub(client, collection):
    texts = ["The kiln fires the clay.", "The clay lines the pond.", "The pond hides the newt."]
    texts += [
        f"The {noun} is the thing." for noun in "kiln newt rope gate lamp sock drum fork".split()
    ]
    client.wait_all(client.submit_many(collection, texts))
    assert client.path(collection, "kiln", "newt").terms == ["kiln", "clay", "pond", "newt"]


def test_terms_that_do_not_connect_have_no_path(client, dated):
    assert client.path(dated, "flour", "dinghy").steps == []


def test_an_explanation_adds_up_to_the_themerank(client, library):
    analysis = client.document(library, "examples/beavers.txt")
    keyword = analysis.keywords[0]
    explanation = client.explain(library, analysis.id, f"{keyword.word.title()}s")
    assert sum(flow.weight for flow in explanation.flows) == pytest.approx(keyword.themerank)
    assert (explanation.themerank, len(explanation.sentences)) == (keyword.themerank, keyword.isf)
    assert all(len(flow.sentences) == flow.count for flow in explanation.flows)


def test_a_summary_cites_its_documents_within_the_budget(client, library):
    for query in (None, "flood peak"):
        sentences = client.summary(library, q=query, words=80)
        assert len({sentence.document_id for sentence in sentences}) > 1
        assert sum(len(sentence.text.split()) for sentence in sentences) <= 80
        for sentence in sentences:
            assert_cites(client, library, sentence)
    assert "flood" in sentences[0].text


def test_trends_count_documents_by_period(client, dated):
    monthly = client.trends(dated, term=["flour", "sails"], interval="month")
    assert (monthly.periods, monthly.documents, monthly.undated) == (
        ["2020-01", "2020-02", "2020-03"],
        [1, 0, 2],
        1,
    )
    assert [series.documents for series in monthly.series] == [[1, 0, 1], [0, 0, 1]]
    yearly = client.trends(dated)
    assert sorted(series.documents for series in yearly.series) == [[1, 1], [2, 0]]


def test_compare_finds_what_sets_a_group_apart(client, dated):
    found = client.compare(dated, where=["place=kitchen"], limit=2)
    assert {term.term for term in found.group.terms} == {"flour", "starter"}
    assert {term.term for term in found.other.terms} == {"dinghy", "sail"}
    assert client.compare(dated, {"since": "2021"}, until="2020-01").other.documents == 1
    with pytest.raises(InputError, match="which documents"):
        client.compare(dated)


@pytest.mark.parametrize(
    ("only", "expected"),
    [
        ({"since": "2020-03"}, "boat-1 boat-2 bread-2"),
        ({"until": "2020-03-09"}, "bread-1 bread-2"),
        ({"since": "2020", "until": "2020", "where": ["place=harbour"]}, "boat-1"),
        ({"where": ["place=harbour", "place=kitchen"]}, "boat-1 boat-2 bread-1 bread-2"),
        ({"where": ["place=attic"]}, ""),
    ],
)
def test_answers_narrow_by_date_and_metadata(client, dated, only, expected):
    expected = set(expected.split())
    assert {hit.document_id for hit in client.search(dated, "flour dinghy", **only)} == expected
    assert {info.id for info in client.documents(dated, **only)} == expected
    assert {name for t in client.topics(dated, **only).items for name in t.document_ids} == expected
    assert {p.passage.document_id for p in client.keyphrases(dated, **only)} <= expected
    assert {s.document_id for s in client.similar(dated, "bread-1", **only)} == expected & {
        "bread-2"
    }


QUESTIONS = [
    "documents",
    "search?q=a",
    "keyphrases",
    "topics",
    "summary",
    "trends",
    "compare",
    "export",
]


def test_an_empty_collection_gives_empty_answers_and_an_unknown_one_404(client, http, collection):
    def ask(question):
        return http.get(f"/v1/collections/{collection}/{question}")

    assert {ask(question).status_code for question in QUESTIONS} == {404}
    client.create_collection(collection)
    assert {ask(question).status_code for question in QUESTIONS} == {200}
    assert [ask(question).json()["items"] for question in QUESTIONS[:5]] == [[]] * 5
    client.wait(client.submit(collection, "Hello."))
    topics = client.topics(collection, wait=60)
    assert (topics.items, topics.stale) == ([], False)
