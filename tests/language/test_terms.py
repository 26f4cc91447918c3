import pytest

import themegraph
from tests.collection.memory import collection_of, select
from themegraph import Document, Options
from themegraph.collection.questions.search import search
from themegraph.errors import UnavailableError
from themegraph.language import frequencies
from themegraph.language.lexicon import Trait
from themegraph.language.parsing import parse, parse_phrase
from themegraph.language.terms import singular, stems_of
from themegraph.model.questions.search import Search


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        ("Networks", "network"),
        ("ferries", "ferry"),
        ("movies", "movie"),
        ("boxes", "box"),
        ("caches", "cache"),
        ("CPUs", "cpu"),
        ("AIDS", "aids"),
        ("gas", "gas"),
        ("virus", "virus"),
        ("Series", "series"),
        ("optics", "optics"),
    ],
)
def test_spelling_alone_gives_an_english_singular(spelling, expected):
    assert singular(spelling, "en") == expected


def test_english_plural_rules_stay_out_of_other_languages():
    assert singular("Temps", "fr") == "temps"


def test_stems_follow_the_language_and_lose_accents_and_hyphens():
    assert stems_of("long-term planning", "en") == ("long", "term", "plan")
    assert stems_of("häuser", "de") == ("haus",)
    assert stems_of("水稻", "zh") == ("水稻",)


def test_a_name_that_ends_in_s_is_no_plural():
    tokens = parse(Document(text="The Democrats chose Williams to count the votes."), Options())
    plurals = [tokens.forms[form] for form in tokens.form[tokens.has(Trait.PLURAL)]]
    assert plurals == ["Democrats", "votes"]


@pytest.mark.parametrize("acronym", ["HMM", "WAN", "ER", "AHA", "UM", "NA", "CF"])
def test_an_acronym_that_spells_a_filler_ranks_and_is_found(acronym):
    text = f"The {acronym} failed in May. We rebuilt the {acronym}. Now the {acronym} is sound."
    analysis = themegraph.analyze(text)
    assert analysis.keywords[0].word == acronym.lower()
    assert acronym in [phrase.text for phrase in analysis.keyphrases]
    contents = collection_of(text, "Hmm, um, the roof is sound, er, aha.", meaning=False)
    for query in (acronym, acronym.lower(), f"{acronym.lower()} repairs"):
        assert search(select(contents), Search(q=query)).items[0].document_id == "000"


@pytest.mark.parametrize(
    "text", ["Hmm, er, we wan na move the piano, OK?", "ER, HMM, PLEASE MOVE THE PIANO. YES."]
)
def test_fillers_do_not_rank(text):
    assert {keyword.word for keyword in themegraph.analyze(text).keywords} == {"piano"}


def test_word_lists_that_have_moved_are_an_error(monkeypatch):
    monkeypatch.setattr(frequencies, "find_spec", lambda _: pytest.__spec__)
    with pytest.raises(UnavailableError, match="wordfreq"):
        frequencies._word_lists.__wrapped__()


def test_word_lists_in_another_format_are_an_error(monkeypatch):
    monkeypatch.setattr(frequencies, "_HEADER", {"format": "cB", "version": 2})
    with pytest.raises(UnavailableError, match="wordfreq"):
        frequencies.common_words.__wrapped__("en")


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("They raised the taxes", "tax"),
        ("We found two glitches", "glitch"),
        ("The app was installed", "install"),
        ("I have uninstalled", "uninstall"),
        ("The navy closed its bases", "base"),
        ("They have remedied", "remedy"),
        ("The birds were singing", "sing"),
        ("She read two doctoral theses", "thesis"),
        ("The oak lost its leaves", "leaf"),
        ("The moon waned", "wane"),
        ("The hormone is secreted", "secrete"),
        ("It has many uses", "use"),
    ],
)
def test_an_inflected_word_gets_the_base_that_a_dictionary_gives(text, term):
    tokens = parse_phrase(text, "en")
    assert tokens.terms[tokens.term[-1]] == term


def test_an_elided_word_keeps_its_form_in_a_key():
    tokens = parse_phrase("chefs d’état", "fr")
    assert tokens.key(0, len(tokens)) == "chef d'état"
