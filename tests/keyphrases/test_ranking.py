import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from themegraph import Document, Options, analyze
from themegraph.graphs.engine import MemoryEngine
from themegraph.pipeline import analyze_document, ask, finish, prepare

KILNS = (
    "A tunnel kiln fires the bricks. Tunnel kilns burn gas all year. "
    "The tunnel kiln is long, and its roof needs new tiles."
)


def finished(text, **options):
    prepared = prepare(Document(text=text), Options(**options))
    return finish(prepared, ask(prepared, MemoryEngine(prepared.flows, prepared.network)))


def mentions(text, **options):
    """Each keyphrase, best first, with the text of its mentions."""
    phrases = analyze(text, **options).keyphrases
    return {phrase.text: [text[start:end] for start, end in phrase.mentions] for phrase in phrases}


def test_singular_and_plural_are_one_entry_with_every_mention():
    found = mentions(KILNS)
    assert next(iter(found.items())) == (
        "tunnel kiln",
        ["tunnel kiln", "Tunnel kilns", "tunnel kiln"],
    )
    assert not {"Tunnel kilns", "kiln", "tunnel"} & found.keys()


def test_a_phrase_has_the_same_key_in_documents_that_inflect_it_differently():
    texts = [KILNS, "Potters seldom own tunnel kilns. Factories run tunnel kilns."]
    assert [finished(text).phrases[0].key for text in texts] == ["tunnel kiln"] * 2


def test_a_name_that_is_mostly_plural_takes_its_key_from_the_singular():
    text = "We saw Grey Seals. We counted the Grey Seals. We fed one Grey Seal."
    best = finished(text).phrases[0]
    assert (best.keyphrase.text, best.key) == ("Grey Seals", "grey seal")


def test_an_irregular_plural_counts_with_its_singular():
    found = mentions("A field mouse sleeps. Owls hunt the field mice. The field mouse hides.")
    assert found["field mouse"] == ["field mouse", "field mice", "field mouse"]


def test_a_mention_inside_a_longer_phrase_is_listed():
    text = "The solar panel is cheap. A rooftop solar panel array is not. Clean each solar panel."
    assert len(mentions(text)["solar panel"]) == 3


def test_names_with_digits_and_signs_stay_whole():
    found = mentions(
        "The team left C# for C++ during COVID-19. It had used C# on .NET for years. "
        "Now C++ drives its 3D scanner without .NET, though COVID-19 slowed the work."
    )
    assert all(found[name] == [name] * 2 for name in ["C#", "C++", "COVID-19", ".NET"])
    assert not {"C", "19", "COVID", "NET"} & found.keys()


def test_a_stop_phrase_is_in_no_keyphrase_whatever_its_case():
    text = "Zenith Mills weaves linen. Zenith Mills dyes linen. The linen is sold to paper mills."
    assert "Zenith Mills" in mentions(text)
    found = mentions(text, stop_words=["zenith MILLS"])
    assert {"linen", "paper mills"} <= found.keys()
    assert not any("Zenith" in phrase for phrase in found)


def test_one_sentence_has_keyphrases():
    assert {"nests", "steep cliffs"} <= mentions("Gannets make nests on steep cliffs.").keys()


@pytest.mark.parametrize("text", ["? ! ?", "So it was, and so it is."])
def test_a_text_without_nouns_has_no_keyphrases(text):
    assert mentions(text) == {}


def test_capitals_from_a_heading_or_a_sentence_start_give_way_to_the_body():
    text = (
        "# Tidal Turbines\n\nTidal turbines stand in narrow straits. Tidal turbines turn slowly. "
        "Divers inspect the tidal turbines in summer.\n\n## Tidal Turbines At Sea\n\nSalt is harsh."
    )
    assert len(mentions(text)["tidal turbines"]) == 5


def test_a_name_keeps_its_capitals_and_its_last_word_is_no_second_entry():
    text = "Lake Baikal is deep. Seals live in Lake Baikal. Ice covers Lake Baikal until May."
    found = mentions(text)
    assert "Lake Baikal" in found
    assert not {"Baikal", "Lake", "May"} & found.keys()


def test_offsets_are_in_the_original_and_the_text_is_mended():
    text = "The water ﬁlter clogs. Rinse the water ﬁlter. A new water\nﬁlter is cheap."
    assert mentions(text)["water filter"] == ["water ﬁlter", "water ﬁlter", "water\nﬁlter"]


def test_no_phrase_runs_from_a_heading_into_its_paragraph():
    text = "# Harbour\n\nCranes lift the containers at the quay all day and all night."
    assert not any("Harbour Cranes" in phrase for phrase in mentions(text, top=100))


def test_a_given_title_raises_the_phrases_in_it():
    text = "The farm keeps goats. The farm keeps sheep. The goats are fed, and so are the sheep."

    def order(title):
        phrases = analyze_document(Document(text=text, title=title), Options()).keyphrases
        return [phrase.text for phrase in phrases if phrase.text in ("goats", "sheep")]

    assert order("On goats") == ["goats", "sheep"]
    assert order("On sheep") == ["sheep", "goats"]


def test_a_book_is_not_summed_up_by_its_cover():
    cover = "Riverside Press\n\nA gift edition from Riverside Press, bound by Riverside Press.\n\n"
    filler = "It was there, and then it was not, as it had been before.\n\n" * 400
    body = "The glacier grinds the valley, and then it was as it had been before.\n\n" * 1500
    assert next(iter(mentions(cover + filler + body))) in ("glacier", "valley")


@pytest.mark.parametrize(
    ("language", "text", "phrase", "count"),
    [
        (
            "de",
            "Die erneuerbaren Energien wachsen. Das Land fördert erneuerbare Energien. "
            "Ohne erneuerbare Energien steigt der Preis.",
            "erneuerbare Energien",
            3,
        ),
        (
            "es",
            "La energía solar es barata. El pueblo usa energía solar y vende energía solar.",
            "energía solar",
            3,
        ),
        (
            "fr",
            "Le chemin de fer traverse la vallée. Les chemins de fer coûtent cher. "
            "On répare le chemin de fer.",
            "chemin de fer",
            3,
        ),
        (
            "pt",
            "A floresta tropical guarda muita água. O fogo ameaça a floresta tropical.",
            "floresta tropical",
            2,
        ),
        ("zh", "熊猫生活在山区。熊猫喜欢竹子。人们保护熊猫。", "熊猫", 3),
    ],
)
def test_other_languages_get_phrases_in_their_own_word_order(language, text, phrase, count):
    best, spellings = next(iter(mentions(text, language=language).items()))
    assert (best, len(spellings)) == (phrase, count)


WORDS = (
    "the of a heat pump pumps Pump old river rivers runs flowing HP ( ) , . \n\n 2004 C++ et al."
)
texts = st.lists(st.sampled_from(WORDS.split(" ")), max_size=80).map(lambda w: " ".join([*w, "."]))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(texts, st.integers(1, 12), st.integers(1, 4))
def test_any_text_gives_distinct_traceable_phrases_and_labels(text, top, segments):
    result = finished(text, top=top, segments=segments, language="en")
    phrases = [phrase.keyphrase for phrase in result.phrases]
    assert len({phrase.key for phrase in result.phrases}) == len(phrases) <= top
    assert [phrase.score for phrase in phrases] == sorted((p.score for p in phrases), reverse=True)
    for phrase in phrases:
        assert phrase.mentions == sorted(set(phrase.mentions))
        assert phrase.text in [re.sub(r"\s+", " ", text[a:b]) for a, b in phrase.mentions]
    for phrase in result.phrases:
        counts = [label.mentions.get(phrase.key, 0) for label in result.labels]
        assert sum(counts) == len(phrase.keyphrase.mentions)
    labels = [label.text for label in result.labels]
    assert all(labels)
    assert all(map(str.__ne__, labels, labels[1:]))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(texts)
def test_a_shorter_list_is_the_start_of_a_longer_one(text):
    short, long = (analyze(text, top=top, language="en").keyphrases for top in (3, 10))
    assert short == long[:3]
