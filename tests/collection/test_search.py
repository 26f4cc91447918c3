import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.collection.memory import analysed, collection_of, contents_of, select
from tests.texts import BEAVERS, PEAT, SALMON
from themegraph.collection.questions.search import search
from themegraph.collection.questions.similar import similar
from themegraph.collection.ranking.identifiers import identifiers_in
from themegraph.collection.ranking.query import read_query
from themegraph.collection.ranking.word_scores import word_scores
from themegraph.model.document import Document
from themegraph.model.http import Paging
from themegraph.model.questions.search import Search
from themegraph.reading.formats import read_bytes

CODE = """# Mirrors

Point the installer at a mirror before the build starts.

```sh
PIP_INDEX_URL=https://mirror.test pip install --no-cache-dir weirs
```

## Filenames

Use `os.path.join` for the folder, or the linter reports E501 and ORA-00942.
"""
TEXTS = {
    "beavers": BEAVERS,
    "peat": PEAT,
    "salmon": SALMON,
    "car": "My car would not start this morning, so a mechanic replaced the battery.",
    "aids": "Clinics in the region treat AIDS.",
    "aid": "Foreign aid pays for the clinics.",
    "near": "The pip index URL has no cache dir, and --no-cache is off. Take the os/path/join.",
}


@pytest.fixture(scope="module")
def documents():
    plain = [Document(id=name, text=text, language="en") for name, text in TEXTS.items()]
    titled = Document(id="titled", title="Lighthouses", text="The lamp turns all night.")
    code = read_bytes(CODE.encode(), "code.md").model_copy(update={"id": "code"})
    return [analysed(own) for own in (*plain, titled, code)]


@pytest.fixture(scope="module")
def both(documents):
    return contents_of(documents)


@pytest.fixture(scope="module", params=["both", "words", "waiting"])
def each(request, documents, both):
    """With every vector, with no encoder, and while some documents wait for theirs."""
    states = {"words": {"meaning": False}, "waiting": {"waiting": {"car", "code", "peat"}}}
    return both if request.param == "both" else contents_of(documents, **states[request.param])


def found(contents, q, **more):
    return search(select(contents), Search(q=q, **more))


def ids(contents, q):
    return [hit.document_id for hit in found(contents, q).items]


def marked(hit):
    return [hit.text[start - hit.start : end - hit.start] for start, end in hit.matches]


def test_words_score_by_bm25():
    contents = collection_of(
        "The otter saw an otter.", "The otter met a heron by a pond.", "A vole."
    )
    scores = word_scores(contents.stems, read_query(contents, contents.stems, "otters")).own
    idf, lengths = math.log(1 + (3 - 2 + 0.5) / (2 + 0.5)), [2, 4, 1]
    expected = [
        idf * tf * 2.5 / (tf + 1.5 * (0.25 + 0.75 * n * 3 / sum(lengths)))
        for tf, n in zip([2, 1, 0], lengths, strict=True)
    ]
    assert scores == pytest.approx(expected)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("batteries", "car"),
        ("when does a mechanic replace a battery?", "car"),
        ("sphagnum moss", "peat"),
        ("lighthouse", "titled"),
        ("AIDS", "aids"),
    ],
)
def test_words_find_a_document_with_or_without_its_vectors(each, query, first):
    hit = found(each, query).items[0]
    assert (hit.document_id, hit.by_meaning) == (first, False)


def test_a_paraphrase_is_found_by_meaning_and_marked_so(both):
    (hit,) = found(both, "automobile breakdown").items
    assert (hit.document_id, hit.by_meaning, hit.matches) == ("car", True, [])


@pytest.mark.parametrize(
    "query", ["chocolate cake recipe", "who painted the roof of the old chapel", "xqzt vvrk", "?!"]
)
def test_a_query_about_nothing_here_has_no_hits(each, query):
    answer = found(each, query)
    assert (answer.items, answer.total, answer.suggestion) == ([], 0, None)


@pytest.mark.parametrize(
    "name", ["PIP_INDEX_URL", "--no-cache-dir", "os.path.join", "E501", "ORA-00942"]
)
def test_an_identifier_is_found_only_where_it_stands_and_is_quoted(each, name):
    for query in (name, f"what is {name}?"):
        (hit,) = found(each, query).items
        assert (hit.document_id, marked(hit)) == ("code", [name])
    assert ids(each, f"{name} and the pip index")[0] == "code"


def test_a_part_of_an_identifier_or_a_longer_one_is_another(each):
    assert ids(each, "--no-cache") == ["near"]
    assert ids(each, "PIP_INDEX") == ids(each, "MY_PIP_INDEX_URL") == ids(each, "--mirror") == []


def test_prose_has_no_identifiers():
    prose = "In the 1990s, e.g. on YouTube, U.S. long-term B2B ads--oddly--cost 3.5 WATER"
    assert identifiers_in(prose, "en") == []
    names = ["std::vector", "__init__", "0x8007", "package-lock.json", "useState", "ENOENT"]
    assert identifiers_in(" or ".join(names), "en") == names


@pytest.mark.parametrize(
    ("query", "meant"),
    [
        ("Beevers and salmno", "Beavers and salmon"),
        ('"sphagnam moss"', '"sphagnum moss"'),
        ("PIP_INDEX_ULR", "PIP_INDEX_URL"),
        ("beavers", None),
        ("boss", None),  # a real word, though one letter from "moss"
    ],
)
def test_a_misspelt_word_gets_the_collections_spelling(both, query, meant):
    assert found(both, query).suggestion == meant


def test_a_heading_is_quoted_with_the_text_under_it(both):
    hit = next(hit for hit in found(both, '"filenames"').items if hit.document_id == "code")
    assert hit.text.startswith("Filenames") and "folder" in hit.text


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(["water", "dam", '"', "the", "pip", "E501", "fish", "é"]), min_size=1),
    st.integers(1, 80),
)
def test_pages_make_one_ranking_of_true_quotes(both, words, length):
    whole = found(both, " ".join(words), limit=1000, words=length)
    first = found(both, " ".join(words), limit=2, words=length)
    rest = first.next and found(both, " ".join(words), limit=999, words=length, cursor=first.next)
    assert first.items + (rest.items if rest else []) == whole.items
    assert first.total == len(whole.items)
    for hit in whole.items:
        text = both.read([hit.document_id])[hit.document_id].analysis.text
        assert hit.text == text[hit.start : hit.end] != ""
        assert bool(hit.matches) != hit.by_meaning


def test_a_query_is_read_in_each_language_of_the_collection():
    german = {"id": "de", "language": "de", "text": "Die Biber bauen einen Damm am Teich."}
    contents = collection_of(german, "Otters swim.", "Herons wade.", meaning=False)
    assert ids(contents, "die Dämme") == ["de"]


@pytest.mark.parametrize("meaning", [True, False])
def test_similar_documents_share_their_meaning_or_else_their_words(meaning):
    texts = [
        "My car will not start.",
        "The automobile will not run.",
        "For a cake, start with eggs, flour and sugar.",
    ]
    contents = collection_of(*texts, "Owls hunt mice.", meaning=meaning)
    nearest = similar(select(contents), 0, Paging()).items
    expected = [("001", []), ("002", ["start"])]
    assert [(own.document_id, own.shared_terms) for own in nearest] == expected[not meaning :]


@pytest.mark.parametrize("texts", [[], ["?!"], ["?!", "An otter."]])
def test_a_collection_with_few_words_or_none_can_be_searched(texts):
    contents = collection_of(*texts)
    for query in ("otter", '"otter"', "otter or --otter"):
        assert found(contents, query).total == ("An otter." in texts)
    assert not texts or similar(select(contents), 0, Paging()).items == []


def test_a_pasted_text_finds_its_source_and_still_finds_the_others_on_its_subject(each):
    opening = " ".join(SALMON.split()[:80])
    assert ids(each, opening)[0] == "salmon"
    assert set(ids(each, opening)) > {"salmon"}
