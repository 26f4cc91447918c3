import pytest

from themegraph import Document, analyze
from themegraph.model.document import Block, Structure


def words(text):
    return {word for phrase in analyze(text, top=100).keyphrases for word in phrase.text.split()}


@pytest.mark.parametrize(
    "sentence",
    [
        "Peat stores carbon (Sample and Placeholder 2004).",
        "Peat stores carbon (Sample 1999; Placeholder 2011a).",
        "Sample and Placeholder (2004) show that peat stores carbon.",
        "Peat stores carbon, as Sample et al. and Placeholder et al. show.",
    ],
)
def test_cited_authors_do_not_rank(sentence):
    text = f"{sentence} Drained bogs lose it. " * 3
    found = words(text)
    assert {"carbon", "bogs"} <= found
    assert not {"Sample", "Placeholder"} & found
    unmarked = Structure(blocks=[Block(start=0, end=len(text))], marks=[])
    assert {"Sample", "Placeholder"} & words(Document(text=text, structure=unmarked))


def test_rights_that_a_treaty_reserves_rank():
    assert "treaty" in words("The tribes hold water rights reserved by the treaty.")


def test_a_name_that_is_discussed_more_than_it_is_dated_ranks():
    assert "Hamlet" in words("Hamlet (1996) is a long film. We liked Hamlet. Few finish Hamlet.")


def test_a_copyright_notice_does_not_rank():
    found = words("Peat stores carbon. © 2021 Sample Press. All rights reserved.")
    assert "carbon" in found
    assert not {"Sample", "Press", "rights"} & found


def test_the_word_that_numbers_the_headings_does_not_rank():
    text = "".join(
        f"SEC. {number}. {subject.upper()}.\n\nThe council shall keep the {subject} in order.\n\n"
        for number, subject in enumerate(["roads", "bridges", "tunnels"], 1)
    )
    assert "council" in words(text)
    assert not {"SEC", "SEC."} & words(text)


def test_the_agency_in_a_dateline_does_not_rank():
    found = words("OSLO (Newswire) - A storm closed the harbour, and ferries stayed in port.")
    assert "storm" in found
    assert "Newswire" not in found


@pytest.mark.parametrize("dates", ["(1908)", "(1907–1909)"])
def test_a_longer_name_with_its_dates_is_no_citation(dates):
    assert {"Nimrod", "Expedition"} <= words(f"The Nimrod Expedition {dates} sailed south.")
