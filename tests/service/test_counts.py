"""Every route's count of a term, against a scan of the source that shares no code with it."""

import csv
import io
import re
from collections import Counter
from functools import cache
from xml.etree import ElementTree

import pytest
import Stemmer
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.texts import PARAGRAPHS
from themegraph.errors import InputError

MORE = {
    "en": [
        "The U.S. Fish and Wildlife Service counts salmon. The US pays for it, and so do we.",
        "AIDS research and the study of rivers share a budget. Foreign aid is another matter.",
        "A ladder aids the fish. The no-fly zone over the estuary keeps the birds calm.",
        "NATO ships left the no fly zone. The first lady watched, and two first ladies clapped.",
        "First, lady ferns cover the bank. Vitamin A is in the liver of the salmon.",
    ],
    "fr": [
        "Les castors construisent des barrages. Le chemin de fer longe la rivière en hiver.",
        "Un barrage de castor retient la boue. Les chemins de fer craignent les crues d'avril.",
    ],
    "de": [
        "Die Biber bauen Dämme im Bach. Der Damm hält das Wasser im Tal.",
        "Das Moor speichert Wasser und Kohlenstoff. Viele Moore wurden entwässert.",
    ],
}
TEXTS = [("en", text) for text in PARAGRAPHS]
TEXTS += [(language, text) for language, texts in MORE.items() for text in texts]
DOCUMENTS = [
    {
        "id": f"text-{number:02}",
        "text": text,
        "language": language,
        "date": str(2020 + number % 3),
        "metadata": {"half": number % 2, "Language": language},
    }
    for number, (language, text) in enumerate(TEXTS)
]
WORD = r"(?:\w\.){2,}|\w+"
IRREGULAR = """be is are was were been|have has had|build built|hold held|keep kept|leave left
|lose lost|rise rose risen|fall fell fallen|take took taken|make made|find found|dig dug|do does did
|go goes went gone|come came|grow grew grown|run ran|bring brought|pay paid|lay laid|die dying
|good better best well|bad worse worst|far further|damm dämme|sein wurden werden|begin began
|eat ate eaten|swim swam|see saw seen|give gave given|sell sold|spend spent|break broke broken"""
BASE = {form: group.split()[0] for group in IRREGULAR.split("|") for form in group.split()}


@cache
def clauses(text):
    """Runs of words that only spaces and hyphens part."""
    text = re.sub(r"\bd'", "de ", re.sub(r"['’]s\b", "", text))
    return [re.findall(WORD, run) for run in re.findall(rf"(?:(?:{WORD})[ -]?)+", text)]


def spelt(word, language):
    """An acronym keeps its capitals."""
    word = word.replace(".", "")
    return word if len(word) > 1 and word.isupper() else word.lower()


@cache
def stemmed(word, language):
    """Looser than any inflection, so that it bounds a count from above."""
    word = spelt(word, language)
    if word.isupper():
        return word
    word = BASE.get(word, re.sub(r"(?<=\w{3})(ers?|est)$", "", word))
    return Stemmer.Stemmer(language).stemWord(word).rstrip("es")[:5]


def scan(term, key, documents=DOCUMENTS):
    """How often each document has the term's words side by side."""
    found = Counter()
    for document in documents:
        wanted = [key(word, document["language"]) for run in clauses(term) for word in run]
        for run in clauses(document["text"]):
            words = [key(word, document["language"]) for word in run]
            starts = range(len(words))
            found[document["id"]] += sum(words[at : at + len(wanted)] == wanted for at in starts)
    return +found


def phrases(texts):
    runs = [run for text in texts for run in clauses(text)]
    spans = (run[at : at + size] for run in runs for at in range(len(run)) for size in (1, 2, 3, 4))
    # One or two short words may be a form of something else in another language: "des", "war".
    return sorted({" ".join(span) for span in spans if len("".join(span)) > 4 or span[0].isupper()})


@pytest.fixture(scope="module")
def counted(client):
    jobs = client.wait_all(client.submit_many("counted", DOCUMENTS))
    assert [job.status for job in jobs] == ["succeeded"] * len(DOCUMENTS)
    return "counted"


@settings(max_examples=60)
@given(st.one_of(*(st.sampled_from(phrases(own)) for own in (PARAGRAPHS, *MORE.values()))))
def test_every_route_agrees_with_a_scan_of_the_source(client, counted, term):
    profile = client.term(counted, term)
    found = Counter(mention.document_id for mention in client.mentions(counted, term))
    assert scan(term, spelt) <= found <= scan(term, stemmed)
    assert (profile.documents, profile.mentions) == (len(found), found.total())

    hits = client.search(counted, f'"{term}"', limit=200)
    assert {hit.document_id for hit in hits} == set(found)
    assert all(hit.matches for hit in hits)

    (series,) = client.trends(counted, term=[term], interval="year").series
    by_year = [[d["id"] for d in DOCUMENTS if d["date"] == y] for y in ("2020", "2021", "2022")]
    assert series.documents == [sum(name in found for name in ids) for ids in by_year]
    assert series.mentions == [sum(found[name] for name in ids) for ids in by_year]
    assert profile.trend.series[0].documents == series.documents


@pytest.mark.parametrize("condition", ["half=0", "language=EN", "language=fr"])
def test_compare_and_keyphrases_count_as_the_term_page_does(client, counted, condition):
    chosen = {info.id for info in client.documents(counted, where=[condition])}
    inside = [document for document in DOCUMENTS if document["id"] in chosen]
    compared = client.compare(counted, where=[condition], limit=6).group
    assert compared.documents == len(chosen)
    assert compared.terms
    for own in [*compared.terms, *client.keyphrases(counted, limit=6, where=[condition])]:
        assert len(scan(own.text, spelt, inside)) <= own.documents
        assert own.documents <= len(scan(own.text, stemmed, inside))
        for name in (own.term, own.text):
            page = client.term(counted, name, where=[condition])
            assert (page.documents, page.mentions) == (own.documents, own.mentions)
    for own in compared.terms:
        assert own.documents + own.other_documents == client.term(counted, own.term).documents


def test_quoted_words_must_be_mentioned_and_the_others_only_rank(client, counted):
    def found(query):
        return [hit.text for hit in client.search(counted, query)]

    assert len(found("first lady")) > len(found('"first lady"')) == 1
    assert found('"first lady') == found("first lady")
    assert found("“first lady” zeppelin") == found('"first lady"')
    assert "estuary" in found('"no-fly zone" estuary')[0]
    assert "NATO" in found('"no-fly zone" ships')[0]
    assert len(found('"no-fly zone" "first lady"')) == 1
    assert found('"lady first"') == []


def test_counts_follow_a_replaced_described_and_deleted_document(client, collection):
    def count(**only):
        return client.term(collection, "sea otter", **only).documents

    client.wait_all([client.submit(collection, "A sea otter.", id=name) for name in "abc"])
    assert count() == 3
    client.wait(client.submit(collection, "A river otter.", id="a"))
    assert count() == 2
    client.describe(collection, "b", metadata={"coast": "west"})
    assert count(where=["coast=West"]) == 1
    client.delete(collection, "b")
    assert count() == 1
    with pytest.raises(InputError, match="no metadata"):
        count(where=["coast=west"])


def test_an_unknown_key_is_a_422_that_lists_the_keys(http, counted):
    for question in ("documents", "topics", "keyphrases", "facets", "export", "terms/salmon"):
        reply = http.get(f"/v1/collections/{counted}/{question}", params={"where": "rating=1"})
        assert reply.status_code == 422
        assert "'Language', 'half'" in reply.json()["detail"]


def test_a_graph_export_counts_mentions_and_tells_kinds_of_edge_apart(client, counted):
    graph = ElementTree.fromstring(b"".join(client.export(counted, "gexf")))
    documents = {
        node.get("label"): node[0][1].get("value") for node in graph.iterfind(".//{*}node")
    }
    for name in ("salmon", "water", "u.s."):
        assert int(documents[name]) == client.term(counted, name).documents
    kinds = {edge.get("kind") for edge in graph.iterfind(".//{*}edge")}
    assert kinds == {"CO_OCCURS", "THEME_FLOWS", "HAS_KEYPHRASE"}


def test_metadata_is_in_cypher_and_in_both_sheets(client, cypher, collection):
    def properties():
        query = "MATCH (d:Document {collection: $name, id: 'a'}) RETURN properties(d) AS own"
        (row,) = cypher(query, name=collection)
        return {key: value for key, value in row["own"].items() if key.startswith("metadata.")}

    metadata = {"Party": "D", "stars": -2, "seen": True, "tags": ["x"], "title": "=1+1"}
    texts = {"a": "The sail pulls the dinghy.", "b": "Rinse the dinghy and fold the sail."}
    texts |= {"c": "Sourdough needs flour and a starter.", "d": "Feed the starter with rye flour."}
    client.wait_all(
        [client.submit(collection, t, id=n, metadata=metadata) for n, t in texts.items()]
    )
    assert properties() == {f"metadata.{key}": metadata[key] for key in metadata if key != "tags"}

    client.topics(collection, wait=60)
    for form in ("documents-csv", "quotes-csv"):
        sheet = b"".join(client.export(collection, form)).decode("utf-8-sig")
        row = next(csv.DictReader(io.StringIO(sheet)))
        cells = [row[name] for name in ("Party", "stars", "tags", "metadata.title")]
        assert cells == ["D", "-2", '["x"]', "'=1+1"]

    client.describe(collection, "a", metadata={"seen": None, "title": None, "stars": 2.5})
    assert properties() == {"metadata.Party": "D", "metadata.stars": 2.5}
    client.wait_all(client.reanalyze(collection))
    assert properties() == {"metadata.Party": "D", "metadata.stars": 2.5}
    client.wait(client.submit(collection, "Another text.", id="a", metadata={"big": 2**70}))
    assert properties() == {"metadata.big": str(2**70)}
