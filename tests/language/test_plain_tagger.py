import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import themegraph
from tests.collection.memory import collection_of, select
from themegraph import Document, Options
from themegraph.collection.questions.search import search
from themegraph.language.parsing import parse, parse_phrase
from themegraph.model.questions.search import Search

# Each has three sentences, and names the river in each, mostly in another inflection.
RIVERS = {
    "it": (
        "Il fiume attraversa il villaggio. In primavera il fiume allaga i prati. "
        "Il governo costruisce nuovi argini lungo i fiumi.",
        "fiume",
    ),
    "nl": (
        "De rivier stroomt door het dorp. In de lente overstroomt de rivier de weilanden. "
        "De boeren vrezen de rivieren en bouwen hoge dijken.",
        "rivier",
    ),
    "ru": (
        "Река течёт через деревню. Весной река заливает зелёные луга. "
        "Крестьяне боятся реки и строят высокие дамбы.",
        "река",
    ),
    "ar": (
        "يمر النهر عبر القرية. في الربيع يغمر النهر الحقول. المزارعون يخافون المطر والنهر.",
        "نهر",
    ),
    "ja": ("川が村を流れています。春になると川は田んぼにあふれます。農民は川を恐れます。", "川"),
    "ko": (
        "강물이 마을을 지나 흐릅니다. 봄에는 강물이 들판에 넘칩니다. 농부들은 강물을 두려워합니다.",
        "강물",
    ),
    "th": (
        "แม่น้ำไหลผ่านหมู่บ้านเล็กในหุบเขาทางภาคเหนือ ในฤดูฝนแม่น้ำจะท่วมทุ่งนาของชาวบ้านทุกปี "
        "ชาวนากลัวแม่น้ำจึงช่วยกันสร้างเขื่อนสูง",
        "แม่น้ำ",
    ),
    "hi": (
        "नदी गाँव से होकर बहती है। वसंत में नदी खेतों में भर जाती है। किसान नदियों से डरते हैं।",
        "नदी",
    ),
    "ka": (
        "მდინარე სოფელში მიედინება. გაზაფხულზე მდინარე მინდვრებს ტბორავს. მდინარე ძალიან ღრმაა.",
        "მდინარე",
    ),
}


@pytest.mark.parametrize("language", RIVERS)
def test_a_language_without_a_model_is_analysed_with_a_warning(language):
    text, river = RIVERS[language]
    analysis = themegraph.analyze(text, summary_sentences=9)
    assert analysis.language == language
    assert (analysis.keywords[0].word, analysis.keywords[0].isf) == (river, 3)
    assert any(river in phrase.text.lower() for phrase in analysis.keyphrases)
    assert len(analysis.summary) == 3
    (warning,) = analysis.warnings
    assert f"no model for the language '{language}'" in warning


@pytest.mark.parametrize("language", RIVERS)
def test_a_search_finds_every_inflection(language):
    text, river = RIVERS[language]
    (hit,) = search(select(collection_of(text, language=language)), Search(q=river)).items
    assert len(hit.matches) == 3


def test_the_warning_is_given_once_and_goes_when_a_model_is_used():
    text = "The river floods the meadows."
    first = themegraph.analyze(
        Document(text=text, warnings=["Page 2 is a scan."]), language="en_plain"
    )
    again = Document(text=text, warnings=first.warnings)
    assert len(first.warnings) == 2
    assert themegraph.analyze(again, language="en_plain").warnings == first.warnings
    assert themegraph.analyze(again, language="en").warnings == ["Page 2 is a scan."]


def test_a_verb_is_told_by_its_conjugation_and_a_name_by_its_capital():
    text = "Secondo Marco Rossi il mare minaccia il porto. Il mare allagava le strade del porto."
    analysis = themegraph.analyze(text, language="it")
    phrases = [phrase.text for phrase in analysis.keyphrases]
    assert {"Marco Rossi", "mare"} <= set(phrases)
    assert not any("allagava" in phrase for phrase in phrases)


def test_a_korean_noun_that_ends_like_a_particle_stays_whole():
    tokens = parse_phrase("사과와 고양이", "ko")
    assert tokens.forms == ["사과", "와", "고양이"]


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("Il prodotto è arrivato e non funziona", "non funziona"),
        ("Приложение не работает после обновления", "не работает"),
        ("التطبيق لا يعمل بعد التحديث", "لا يعمل"),
    ],
)
def test_one_review_keeps_its_negation(text, point):
    assert themegraph.analyze(text).keyphrases[0].text == point


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    st.text("川がをแม่น้ำ강물이وال نهر😀é'’.。«»!1-\n Aa\u200d", min_size=1),
    st.sampled_from([*RIVERS, None]),
)
def test_every_token_is_where_it_says_in_any_script(text, language):
    tokens = parse(Document(text=f"{text} 1"), Options(language=language))
    found = [tokens.document.text[a:b] for a, b in zip(tokens.start, tokens.end, strict=True)]
    plain = str.maketrans("", "", "\u200d\n -")
    assert [word.translate(plain) for word in found] == [
        tokens.forms[form].translate(plain) for form in tokens.form
    ]
    themegraph.analyze(tokens.document, language=language)
