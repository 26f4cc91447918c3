from themegraph.layout.outline import headings_of
from themegraph.layout.plain import structure_of
from themegraph.reading.formats import read_bytes

GUIDE = """[Home](/) [Index](/index)

# Ponds

A pond holds still water.

## Digging

### Tools

A spade will do for a small one.

### Clay

Clay keeps the water in.

## Planting

Reeds come first.
"""


def headings(text, structure, *openings):
    starts = [text.index(opening) for opening in openings]
    return headings_of(text, structure, list(zip(starts, [*starts[1:], len(text)], strict=True)))


def test_a_stretch_has_the_headings_over_its_first_text_from_the_top_down():
    document = read_bytes(GUIDE.encode(), "guide.md")
    assert headings(document.text, document.structure, "Home", "Digging", "keeps", "Planting") == [
        ["Ponds"],
        ["Ponds", "Digging", "Tools"],
        ["Ponds", "Digging", "Clay"],
        ["Ponds", "Planting"],
    ]


def test_a_string_s_headings_lose_their_hashes_and_text_before_them_has_none():
    text = "This is a preface.\n\n" + GUIDE[GUIDE.index("# Ponds") :]
    found = headings(text, structure_of(text), "This", "### Clay")
    assert found == [[], ["Ponds", "Digging", "Clay"]]
