from collections import Counter

import pytest

import themegraph
from themegraph import Document, Options
from themegraph.language.parsing import parse, parse_phrase


def words(text, **options):
    tokens = parse(Document(text=text), Options(**options))
    return Counter(tokens.terms[term] for term in tokens.term[tokens.useful])


def sentences(text):
    tokens = parse(Document(text=text), Options())
    spans = zip(tokens.sentence_start, tokens.sentence_end, strict=True)
    return [text[start:end] for start, end in spans]


@pytest.mark.parametrize(
    "expected",
    [
        ["The flow is 2.5 litres a second, e.g. in May.", "See Fig. 3 and Eq. (2) for more."],
        ["The U.S. Navy dredged it.", "It was silted, weedy, etc.", "The work took a year."],
        ['The sign said "No entry."', "Nobody cared (or read it).", "Why?", "Who knows!"],
        ['"Stop!" cried the keeper, and the boat stopped.', "It was 3 p.m. on a Monday."],
        ["The survey (Agency et al. 2001) found eels.", "Trout vs. Salmon is its title."],
        ["Order No. 12 closed the lock.", "The keeper said no.", "Boats waited."],
        ["we met at the weir.", "nobody came.", "so we left."],
        ["Le marin attend.", "« Quand part le bateau ? » demande le marin.", "Il part à midi."],
        ["Il dit : « Le bateau part. »", "Le marin monte sur le pont."],
        ["Er sagte: »Das Boot fährt.«", "Der Matrose kam.", "»Wirklich?«, fragte er."],
        ["Okay .", "So this is the first meeting ."],
    ],
)
def test_sentences_end_where_a_reader_would_stop(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_run_without_full_stops_is_cut_into_quotable_pieces():
    pieces = sentences("the river floods the meadow in spring " * 200)
    assert max(len(piece.split()) for piece in pieces) <= 30


def test_names_with_signs_and_digits_stay_whole():
    found = words(
        "COVID-19 slowed the move from C++ to C#. C# needs .NET, but C++ runs without .NET. "
        "COVID-19 also stopped 3D printing."
    )
    assert [found[name] for name in ("covid-19", "c++", "c#", ".net", "3d")] == [2, 2, 2, 2, 1]
    assert not {"c", "19", "net", "d"} & found.keys()


def test_an_acronym_is_not_its_stop_word():
    found = words("The WHO asked who runs IT in the US, and told us that it matters.")
    assert [found[name] for name in ("WHO", "IT", "US")] == [1, 1, 1]
    assert not {"who", "it", "us"} & found.keys()


def test_shouting_makes_no_acronyms():
    assert not {"WHO", "IT"} & words("WHO BROKE THE GATE AND LEFT IT OPEN?").keys()


def test_a_plural_in_a_heading_joins_its_noun():
    found = words("Heat Pumps\n\nA heat pump warms the house. The pump hums.")
    assert (found["pump"], found["pumps"]) == (3, 0)


def test_line_end_hyphens_and_ligatures_are_mended():
    text = "The short-\nlived plan bought ﬂoc-\nculation. A short-lived flocculation test\nran."
    found = words(text)
    assert (found["short-lived"], found["flocculation"], len(sentences(text))) == (2, 2, 2)


@pytest.mark.parametrize("entry", ["Delta Mills", "delta mills", "DELTA MILLS"])
def test_a_stop_phrase_goes_in_any_case_and_leaves_its_words_elsewhere(entry):
    text = "Delta Mills sells flour. Delta Mills tests flour. Old mills ground flour slowly."
    analysis = themegraph.analyze(text, stop_words=[entry])
    phrases = [phrase.text.lower() for phrase in analysis.keyphrases]
    assert "flour" in phrases
    assert not any("delta" in phrase for phrase in phrases)
    assert words(text, stop_words=[entry])["mill"] == 1


def test_a_stop_word_goes_in_any_inflection():
    assert "goose" not in words("Geese graze. A goose hissed at us.", stop_words=["goose"])


@pytest.mark.parametrize(
    ("text", "key"), [("heat pumps", "heat pump"), ("machine learning", "machine learning")]
)
def test_a_phrase_has_one_key(text, key):
    tokens = parse_phrase(text, "en")
    assert tokens.key(0, len(tokens)) == key
