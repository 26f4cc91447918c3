import numpy as np
import pytest

from themegraph import Document, Options
from themegraph.arrays import Partition
from themegraph.keyphrases.ranking import phrases_and_labels
from themegraph.language.parsing import parse

ROOTS = (
    "The oak has deep roots. The roots of an oak find water. Fungi live on the roots of the oak."
)
ACORNS = "The oak drops acorns. Jays bury the acorns near the oak. An oak needs years for acorns."
TIMBER = "The oak gives timber. Ships were built of timber from the oak. The oak is sold as timber."


def labels(*segments, top=10):
    """The labels of a text that is cut into exactly these segments."""
    tokens = parse(Document(text="\n\n".join(segments)), Options(language="en"))
    offsets = np.cumsum([0, *(len(segment) + 2 for segment in segments[:-1])])
    openings = np.searchsorted(tokens.start, offsets)
    of_one_text = Partition.of([len(segments)])
    return phrases_and_labels(tokens, np.zeros(tokens.words), openings, of_one_text, top)[1]


def texts(*segments):
    return [label.text for label in labels(*segments)]


def test_a_label_leads_with_what_the_neighbours_lack_and_not_with_the_shared_subject():
    leading = [text.split(", ")[0] for text in texts(ROOTS, ACORNS, TIMBER)]
    assert leading == ["roots", "acorns", "timber"]


def test_mentions_count_the_segments_own_phrases_and_the_documents():
    roots, acorns, _ = labels(ROOTS, ACORNS, TIMBER, top=1)
    assert (roots.mentions["root"], roots.mentions["oak"]) == (3, 3)
    assert (acorns.mentions["acorn"], acorns.mentions["oak"]) == (3, 3)
    assert "acorn" not in roots.mentions


def test_a_segment_has_at_most_five_keyphrases_and_all_are_its_own():
    listing = "We saw otters, herons, voles, newts, swans, toads, pike and eels by the weir."
    label, _ = labels(listing, TIMBER)
    assert len(label.keyphrases) == 5
    assert all(phrase in listing for phrase in label.keyphrases)


@pytest.mark.parametrize(
    ("heading", "label"),
    [
        ("## 5.3. Root systems", "Root systems"),
        ("## IV. Root systems", "Root systems"),
        ("## A.2 Root systems", "Root systems"),
        ("## Chapter 7: Root systems", "Root systems"),
        ("## Chapter 7\n\n### Root systems", "Root systems"),
        ("## 3D root maps", "3D root maps"),
        ("## 2020 in review", "2020 in review"),
        ("## E. coli in rivers", "E. coli in rivers"),
        ("## 30 years of monitoring", "30 years of monitoring"),
        ("## A root atlas", "A root atlas"),
    ],
)
def test_a_heading_is_the_label_without_its_number(heading, label):
    assert texts(TIMBER, f"{heading}\n\n{ROOTS}")[1] == label


def test_a_long_heading_is_cut_between_words():
    heading = "How " + "very " * 25 + "old trees drink"
    label = texts(TIMBER, f"## {heading}\n\n{ROOTS}")[1]
    assert label.endswith("very…")
    assert len(label) <= 80


@pytest.mark.parametrize("second", ["Overview", "Findings"])
def test_a_bare_or_repeated_heading_gains_the_segments_phrases(second):
    found = texts(f"## Findings\n\n{TIMBER}", f"## {second}\n\n{ROOTS}")
    assert found[1].startswith(f"{second}: roots")


def test_a_segment_without_nouns_is_labelled_by_its_first_words():
    assert texts(ROOTS, "So it was then, and so it is now.")[1] == "So it was then, and…"


def test_identical_neighbours_still_get_different_labels():
    assert texts(*["Look at the moss."] * 3) == ["moss", "moss (2)", "moss (3)"]
