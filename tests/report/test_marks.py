from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from themegraph.report.marks import Highlight, layer_of, marked

spans = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=5)


def test_an_inner_mark_is_cut_where_an_outer_one_ends_and_keeps_one_id():
    layers = [[Highlight(0, 3, "<b>", "</b>")], [Highlight(2, 5, "<i>", "</i>", "here")]]

    assert marked("🦦<cdef", (0, 6), layers) == '<b>🦦&lt;<i id="here">c</i></b><i>de</i>f'


def test_of_overlapping_marks_the_earliest_and_longest_stays():
    layer = layer_of(
        [Highlight(2, 6), Highlight(0, 2), Highlight(0, 4), Highlight(4, 5), Highlight(7, 7)]
    )

    assert [mark[:2] for mark in layer] == [(0, 4), (4, 5)]


@given(st.text("a <>&\"'🦦é", min_size=30, max_size=30), spans, spans)
def test_marking_keeps_the_text_and_marks_just_the_stretches(text, outer, inner):
    layers = [
        layer_of(Highlight(*span, f"<{tag}>", f"</{tag}>") for span in own)
        for tag, own in (("b", outer), ("i", inner))
    ]

    page = html.fromstring(f"<p>.{marked(text, (0, 30), layers)}</p>")

    assert page.text_content() == f".{text}"
    for tag, layer in zip("bi", layers, strict=True):
        shown = "".join(element.text_content() for element in page.iter(tag))
        assert shown == "".join(text[mark.start : mark.end] for mark in layer)
