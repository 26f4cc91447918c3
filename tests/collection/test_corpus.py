import pytest

from tests.collection.memory import collection_of


def found(contents, term):
    """Each mention as the source text has it."""
    mentions = contents.corpus.find(term)
    texts = contents.read(contents.catalog.ids)
    places = zip(mentions.document, contents.corpus.spans(mentions), strict=True)
    return [texts[contents.catalog.ids[n]].analysis.text[slice(*span)] for n, span in places]


@pytest.fixture(scope="module")
def texts():
    return collection_of(
        "The first lady spoke. Two first ladies listened. First, lady birds. He came first. Lady.",
        "The no-fly zone held. A no fly zone is rare. The fly zone is not. They said no - fly.",
        "AIDS is a disease. Foreign aid helps, and she aids the doctor. AID is an agency.",
        "The U.S. economy grew. The US is large, and the u.s. is rich. Tell us why.",
        "NATO met in May. Some write Nato. The PDF is a pdf file.",
        "Terrorism is not terror, and a terrorist is neither.",
        "Vitamin A helps sight. Vitamin C does not. We code in C++.",
        "She fought for women's rights. The Democrats met a Democrat. Williams met William.",
        "It crashes daily. It crashed twice, and it keeps crashing.",
        "We cannot go, and they can't. Owls hoot.",
        "THIS THING CRASHES AND IT HURTS",
        "Mr. Speaker, the long-\nterm plan is in St. Louis.",
    )


@pytest.mark.parametrize(
    ("term", "mentions"),
    [
        ("first lady", ["first lady", "first ladies"]),
        ("FIRST LADIES", ["first lady", "first ladies"]),
        ("no-fly zone", ["no-fly zone", "no fly zone"]),
        ("no fly", ["no-fly", "no fly"]),
        ("AIDS", ["AIDS"]),
        ("aids", ["aid", "aids"]),
        ("U.S.", ["U.S.", "US", "u.s"]),
        ("US", ["U.S.", "US", "u.s"]),
        ("u.s. economy", ["U.S. economy"]),
        ("nato", ["NATO", "Nato"]),
        ("PDF", ["PDF", "pdf"]),
        ("terrorism", ["Terrorism"]),
        ("terrors", ["terror"]),
        ("vitamin A", ["Vitamin A"]),
        ("c++", ["C++"]),
        ("women’s rights", ["women's rights"]),
        ("democrat", ["Democrats", "Democrat"]),
        ("Williams", ["Williams"]),
        ("crash", ["crashes", "crashed", "crashing", "CRASHES"]),
        ("Mr Speaker", ["Mr. Speaker"]),
        ("long term", ["long-\nterm"]),
        ("cannot", ["cannot", "can't"]),
        ("owl", ["Owls"]),
        ("WHO", []),
        ("zeppelin", []),
        ("?!", []),
    ],
)
def test_a_mention_is_the_terms_words_side_by_side_in_any_case_or_inflection(texts, term, mentions):
    assert found(texts, term) == mentions


def test_an_ordinary_word_does_not_find_the_acronym_that_it_spells(texts):
    assert found(texts, "us") == ["us"]
    assert found(collection_of("AIDS is a disease."), "aids") == []
    assert found(collection_of("She aids the doctor."), "AIDS") == []


def test_headings_and_asides_count_and_excluded_speakers_do_not():
    text = "Tidal power\n\nThe turbine turns.\n\nFigure 1: A turbine.\n\nAnn: A turbine broke."
    blocks = [(0, 11, "heading"), (13, 31, "paragraph"), (33, 53, "aside"), (55, 76, "paragraph")]
    layout = [{"start": a, "end": b, "kind": kind} for a, b, kind in blocks]
    layout[-1]["speaker"] = "Ann"
    options = {"exclude_speakers": ["Ann"]}
    contents = collection_of({"text": text, "structure": {"blocks": layout}, "options": options})
    assert found(contents, "tidal power") == ["Tidal power"]
    assert contents.corpus.spans(contents.corpus.find("turbines")) == [(17, 24), (45, 52)]


@pytest.mark.parametrize(
    ("language", "text", "term", "mentions"),
    [
        ("fr", "L'eau monte. Les chemins de fer coulent.", "chemin de fer", ["chemins de fer"]),
        ("fr", "L'eau monte. Les eaux baissent.", "eau", ["eau", "eaux"]),
        ("de", "Die Häuser stehen. Das Haus fällt.", "haus", ["Häuser", "Haus"]),
        ("zh", "经济发展很快。我们需要经济发展。", "经济发展", ["经济发展", "经济发展"]),
        ("ja", "アプリが重い。このアプリは高い。", "アプリ", ["アプリ", "アプリ"]),
        ("it", "Il fiume sale. I fiumi calano.", "fiume", ["fiume", "fiumi"]),
        ("ar", "النهر واسع. هذا نهر طويل.", "نهر", ["النهر", "نهر"]),
    ],
)
def test_other_languages_have_mentions_too(language, text, term, mentions):
    assert found(collection_of(text, language=language), term) == mentions


def test_a_terms_name_and_wording_find_its_own_mentions(texts):
    table = texts.terms
    assert "fly zone" in map(table.text, range(len(table)))
    for term in range(len(table)):
        own = table.find(term).first.tolist()
        assert texts.corpus.find(table.name(term)).first.tolist() == own, table.name(term)
        assert texts.corpus.find(table.text(term)).first.tolist() == own, table.text(term)
