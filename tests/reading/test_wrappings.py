import pytest

from themegraph.layout.markup import marked_up
from themegraph.reading.formats import read_bytes


def restored(source, start=0, end=None):
    document = read_bytes(source.encode(), "a.md")
    return marked_up(document.text, document.structure.wrappings, start, end or len(document.text))


@pytest.mark.parametrize(
    "source",
    [
        "It is not here, nor here, but [here](a.md#b), and not here.",
        "Run this:\n\n```sh\npip install otter\n  --quiet\n```\n\nThen [rest](<a(b).md>).",
        "Fences look so:\n\n````\n```js\nx\n```\n````",
    ],
)
def test_links_and_fences_come_back_where_they_were(source):
    assert restored(source) == source


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("See [the\n*map*][m] now.\n\n[m]: /map", "See [the map](/map) now."),
        ("See <https://example.org> now.", "See https://example.org now."),
        ("Do so:\n\n    dig()", "Do so:\n\n```\ndig()\n```"),
        ("Go on.\n\n|a|b|\n|-|-|\n|1|[1](/x)|", "Go on.\n\na\tb\n1\t[1](/x)"),
        ("A ﬁsh\u200b eats a ﬂy or an [eel](/e).", "A fish eats a fly or an [eel](/e)."),
        ("A ﬁne [ﬂat ﬁsh](/f), an [eel](/e).", "A fine [flat fish](/f), an [eel](/e)."),
    ],
)
def test_other_spellings_come_back_in_one_form(source, expected):
    assert restored(source) == expected


def test_each_part_of_a_block_of_code_gets_its_own_fences():
    source = "Do so:\n\n```py\ndig()\nfill()\n```"
    assert restored(source, end=14) == "Do so:\n\n```py\ndig()\n```\n"
    assert restored(source, start=14) == "```py\nfill()\n```"
