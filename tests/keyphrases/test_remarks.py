import pytest

from themegraph import Document, Options, analyze
from themegraph.language.parsing import parse_phrase
from themegraph.pipeline import analyze_document


def phrases(text, **options):
    return [phrase.text for phrase in analyze(text, **options).keyphrases]


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("Can't log in since the update", ["Can't log in"]),
        ("App keeps freezing and won't sync", ["keeps freezing", "won't sync"]),
        ("Too expensive", ["Too expensive"]),
        ("The kettle doesn’t switch off", ["doesn’t switch off"]),
        ("Rude staff, room not clean", ["not clean"]),
        ("Stopped working after a week", ["Stopped working"]),
        ("The parcel never arrived", ["never arrived"]),
        ("Unable to sign in", ["Unable to sign in"]),
        ("I waited a month and got no refund", ["no refund"]),
        ("Overpriced and buggy", ["Overpriced", "buggy"]),
        ("It won't let me add a customer", ["won't let me add a customer"]),
    ],
)
def test_a_remark_leads_with_its_point(text, point):
    assert phrases(text)[: len(point)] == point


@pytest.mark.parametrize(
    ("language", "text", "point"),
    [
        ("fr", "Le produit ne fonctionne pas.", "ne fonctionne pas"),
        ("de", "Die Lampe ist viel zu teuer.", "zu teuer"),
        ("es", "La aplicación no funciona.", "no funciona"),
    ],
)
def test_so_does_one_in_another_language(language, text, point):
    assert phrases(text, language=language)[0] == point


def test_the_nouns_of_a_remark_stay_keyphrases():
    assert set(phrases("I cannot print invoices from the app")) == {
        "cannot print invoices",
        "invoices",
        "app",
    }


def test_no_phrase_holds_the_subject_or_loses_the_negation():
    assert set(phrases("The export has not finished")) == {"export", "has not finished"}


def test_no_phrase_starts_in_the_middle_of_a_word():
    assert not any(phrase.startswith("n't") for phrase in phrases("Why won't my card work?"))


def test_a_predicate_labels_its_text_and_has_a_readable_key():
    assert analyze("Won’t sync").segments[0].label == "Won’t sync"
    tokens = parse_phrase("Won’t sync", "en")
    assert tokens.key(0, len(tokens)) == "won't sync"


def test_a_stop_word_is_in_no_predicate():
    assert not any("sync" in text for text in phrases("It won't sync", stop_words=["sync"]))


def test_formal_prose_has_noun_phrases_alone():
    text = (
        "The sluice at the mouth of the estuary does not close during the highest tides of the "
        "year, so that salt water reaches the lower meadows along the northern bank of the river. "
        "Engineers from the drainage board examined the hinges of the gate during the autumn, and "
        "concluded that silt from the channel had lifted the frame above its original footing."
    )
    found = [phrase.text for phrase in analyze_document(Document(text=text), Options()).keyphrases]
    assert "salt water" in found
    assert not any("not" in phrase.split() or "examined" in phrase for phrase in found)


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("The heat pump hums.", "heat pump"),
        ("When the garden gate creaks, oil it.", "garden gate"),
        ("The river bank floods every spring.", "river bank"),
        ("The delivery times.", "delivery times"),
        ("The test results and the error rates are good.", "test results"),
    ],
)
def test_a_verb_that_looks_like_a_plural_is_no_part_of_its_subject(text, subject):
    assert [phrase for phrase in phrases(text) if subject.split()[0] in phrase] == [subject]


def test_scraps_of_quantities_are_no_keyphrases():
    found = phrases("On the 21st the boiler drew approx. 3 kW, incl. the pump of approx 80 kg.")
    assert {"boiler", "pump"} <= set(found)
    assert not {"approx", "incl", "kW", "kg", "21st"} & set(" ".join(found).split())


def test_a_remark_of_stop_words_alone_is_analysed():
    assert phrases("Not doing it") == ["Not doing"]
