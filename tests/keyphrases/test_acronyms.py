import pytest

from themegraph import analyze


def entries(text):
    phrases = analyze(text, top=50).keyphrases
    return {phrase.text: [text[start:end] for start, end in phrase.mentions] for phrase in phrases}


@pytest.mark.parametrize(
    ("definition", "long", "short"),
    [
        ("a remotely operated vehicle (ROV)", "remotely operated vehicle", "ROV"),
        ("a new digital elevation model (DEM)", "digital elevation model", "DEM"),
        ("a DEM (digital elevation model)", "digital elevation model", "DEM"),
        ("the quality of service (QoS)", "quality of service", "QoS"),
        ("the Board of Ports and Canals (BPC)", "Board of Ports and Canals", "BPC"),
        ("a lithium-ion battery (LIB)", "lithium-ion battery", "LIB"),
    ],
)
def test_an_acronym_and_its_long_form_are_one_entry(definition, long, short):
    found = entries(f"We studied {definition}. The {short} was good. We trust the {long}.")
    assert sorted(found[long]) == sorted([long, short] * 2)
    assert next(iter(found)) == long
    assert short not in found


def test_a_plural_acronym_defines_the_singular():
    found = entries("Cities run district heating networks (DHNs). A DHN saves fuel.")
    assert found["district heating networks"] == ["district heating networks", "DHNs", "DHN"]


def test_a_bracketed_name_that_abbreviates_nothing_stays_apart():
    found = entries("The map came from a space agency (NASA). NASA sells no map.")
    assert found["NASA"] == ["NASA", "NASA"]
    assert found["space agency"] == ["space agency"]


def test_the_common_word_that_an_acronym_spells_stays_apart():
    found = entries("We report mean average precision (MAP) for each map. A big map lowers MAP.")
    assert found["mean average precision"] == ["mean average precision", "MAP", "MAP"]
    assert found["map"] == ["map", "map"]
