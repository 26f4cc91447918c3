import pytest

import themegraph
from tests.language.reviews import REVIEWS
from themegraph.errors import InputError
from themegraph.language.detection import detect_language
from themegraph.language.pipelines import pipeline_name

TEXTS = {
    "de": (
        "Der Fluss versorgt das Dorf mit Wasser. Im Frühling tritt der Fluss über die Ufer. "
        "Die Bauern fürchten den Fluss und bauen hohe Deiche.",
        "fluss",
    ),
    "fr": (
        "La rivière traverse le village. Au printemps, la rivière inonde les prés. "
        "Les paysans craignent les rivières et construisent des digues.",
        "rivière",
    ),
    "es": (
        "El río atraviesa el pueblo. En primavera el río inunda los prados. "
        "Los campesinos temen a los ríos y construyen diques.",
        "río",
    ),
    "pt": (
        "O rio atravessa a aldeia. Na primavera o rio inunda os campos. "
        "Os agricultores temem os rios e não constroem casas nas margens.",
        "rio",
    ),
    "zh": ("农民在山下种植水稻。水稻需要很多雨水。秋天大家一起收割水稻。", "水稻"),
}


@pytest.mark.parametrize("language", TEXTS)
def test_each_language_is_detected_and_gives_its_own_words(language):
    text, subject = TEXTS[language]
    analysis = themegraph.analyze(text, summary_sentences=3)
    assert analysis.language == language
    assert (analysis.keywords[0].word, analysis.keywords[0].isf) == (subject, 3)
    assert any(subject in phrase.text.lower() for phrase in analysis.keyphrases)
    assert len(analysis.summary) == 3


@pytest.mark.parametrize(
    "text",
    [
        "Hello.",
        "12 34 56",
        ". . .",
        "Copper conducts heat.",
        "Sensor 17 reports steady pressure.",
        "Lichens cover rocks. Otters eat crabs.",
        "Sita is wife of Rama. Sita accompanied Rama to the forest.",
        "apple, banana, mango, papaya, tomato, potato, avocado, pasta, pizza, salami, cola",
    ],
)
def test_short_or_unclear_text_is_english(text):
    assert detect_language(text) == "en"


@pytest.mark.parametrize(("language", "least"), [("de", 38), ("es", 38), ("fr", 38), ("en", 40)])
def test_one_line_reviews_are_detected(language, least):
    found = [detect_language(review) for review in REVIEWS[language]]
    assert len(found) == 40
    assert found.count(language) >= least


@pytest.mark.parametrize(
    ("text", "language"),
    [("WhatsApp 很好用", "zh"), ("アプリが重い", "ja"), ("جيد", "ar"), ("x = α + β", "en")],
)
def test_a_latin_name_or_a_greek_symbol_does_not_decide(text, language):
    assert detect_language(text) == language


@pytest.mark.parametrize("times", [1, 3, 40])
@pytest.mark.parametrize("abstract_first", [True, False])
def test_the_language_is_that_of_most_of_the_text(abstract_first, times):
    english = "This is a study of the river and of the dykes that the farmers have built on it.\n\n"
    german = TEXTS["de"][0] + "\n\n"
    order = 1 if abstract_first else -1
    assert detect_language("".join([english * times, german * times][::order])) == "de"
    assert detect_language("".join([german * times, english * 3 * times][::order])) == "en"


def test_the_language_option_overrides_detection_and_takes_a_pipelines_name():
    assert themegraph.analyze(TEXTS["de"][0], language="en_core_web_sm").language == "en"
    assert themegraph.analyze("O rio.", language="pt-BR").language == "pt"


def test_an_installed_pipeline_of_another_language_is_found(tmp_path, monkeypatch):
    import spacy

    (tmp_path / "it_sample_words.py").write_text(
        "import spacy\n"
        "def load(**_):\n"
        "    nlp = spacy.blank('it')\n"
        "    nlp.add_pipe('attribute_ruler').add([[{'LOWER': 'fiume'}]], {'POS': 'NOUN'})\n"
        "    return nlp\n"
    )
    (info := tmp_path / "it_sample_words-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: it_sample_words\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[spacy_models]\nit_sample_words = it_sample_words\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert spacy.util.is_package("it_sample_words")
    analysis = themegraph.analyze("Il fiume scorre.", language="it_sample_words")
    assert (analysis.language, analysis.keywords[0].word) == ("it", "fiume")


@pytest.mark.parametrize(
    "name", ["numpy", "en_no_such_pipeline", "it_core_news_sm", "jp", "english"]
)
def test_language_is_a_code_or_an_installed_pipeline(name):
    with pytest.raises(InputError, match="neither a language's code") as refusal:
        themegraph.analyze("Moss holds water.", language=name)
    assert refusal.value.code == "unsupported_language"


@pytest.mark.parametrize(
    ("language", "pipeline"),
    [
        ("ger", "de_core_news_sm"),
        ("zh-Hans-CN", "zh_core_web_sm"),
        ("IT", "it_plain"),
        ("nl-BE", "nl_plain"),
        ("no", "nb_plain"),
        ("fr_plain", "fr_plain"),
    ],
)
def test_any_way_of_writing_a_code_finds_its_pipeline(language, pipeline):
    assert pipeline_name(language) == pipeline
