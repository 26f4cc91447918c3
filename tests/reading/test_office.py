"""Slides, OpenDocument texts, RTF, EPUB and reStructuredText."""

import pytest

from tests.files import book, deck, opendocument, saved
from themegraph.reading.formats import read_bytes

SILT = "The board dredges 10⁵ tonnes of 60 μm silt in April."
BOX = "Oyster growers object to the plan."
NOTE = "Measured at low tide."
OUTLINE = [
    (0, "Harbour works"),
    (2, "Dredging"),
    ("paragraph", SILT),
    ("aside", NOTE),
    ("paragraph", BOX),
    ("aside", "Berth\tDepth\nNorth\t4.5"),
    ("paragraph", "The café stays open 🦫 Привет."),
]
EVERY_KIND = ("heading", "paragraph", "aside")
ODT = f"""
<text:tracked-changes><text:p>Deleted.</text:p></text:tracked-changes>
<text:p text:style-name="Title">Harbour works</text:p>
<text:h text:outline-level="1">Dredging</text:h>
<text:p>The board<text:note><text:note-citation>1</text:note-citation><text:note-body>
<text:p>{NOTE}</text:p></text:note-body></text:note> dredges<text:s/>10<text:span
text:style-name="raised">5</text:span> tonnes of 60 <text:span
text:style-name="symbol">m</text:span>m
<draw:frame><draw:text-box><text:p>{BOX}</text:p></draw:text-box></draw:frame>silt
<text:span text:style-name="hidden">secretly </text:span>in <text:span
text:style-name="struck">March</text:span>April.<office:annotation><text:p>Sure?</text:p>
</office:annotation></text:p>
<table:table><table:table-row><table:table-cell><text:p>Berth</text:p></table:table-cell>
<table:table-cell><text:p>Depth</text:p></table:table-cell></table:table-row><table:table-row>
<table:table-cell><text:p>North</text:p></table:table-cell>
<table:table-cell><text:p>4.5</text:p></table:table-cell></table:table-row></table:table>
<text:p>The café stays open 🦫 Привет.</text:p>"""
RTF = rb"""{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0\froman\fcharset0 Times;}
{\f1\fcharset2{\*\panose 0505}Symbol;}{\f2\fcharset204 Arial;}}
{\stylesheet{\s1\b heading 1;}{\s2\qc Title;}}{\header\pard Page head\par}
\pard\s2 Harbour works\par\pard\s1 Dredging\par
\pard The board{\footnote\pard Measured at low tide.} dredges 10{\super 5} tonnes of 60 {\f1 m}m
 {\shp{\*\shpinst{\sp{\sn fill}{\sv 0}}{\shptxt\pard Oyster growers object to the plan.\par}}}silt
 {\v secretly }{\deleted slowly }in {\strike March}April.{\pict\bin3 }{x}\par
\trowd\pard\intbl Berth\cell Depth\cell\row\trowd\pard\intbl North\cell 4.5\cell\row
\pard The caf\'e9 {\field{\*\fldinst HYPERLINK "a"}{\fldrslt stays}} open \u-10178?\u-8789?
 {\f2\'cf\'f0\'e8\'e2\'e5\'f2}.}"""


@pytest.mark.parametrize("data", [opendocument("text", ODT), RTF], ids=["odt", "rtf"])
def test_a_word_processors_file_is_read_as_it_is_shown_whatever_its_name(outline, data):
    document = read_bytes(data, "download.doc")
    assert outline(document, EVERY_KIND) == OUTLINE
    assert (document.title, document.warnings) == ("Harbour works", [])


def test_rtf_that_is_cut_short_says_so():
    assert "cut short" in read_bytes(RTF[: RTF.index(rb"\trowd")], "a.rtf").warnings[0]


def powerpoint():
    slides = deck(("Hidden", "Spare words.", ""), ("Town", "Review", ""), ("Buses", BOX, NOTE))
    slides.slides[0].element.set("show", "0")
    order = slides.element.sldIdLst
    order.append(order[0])  # moved to the end, under the same file name
    return saved(slides)


def impress():
    def frame(role, text):
        box = f"<draw:text-box><text:p>{text}</text:p></draw:text-box>"
        return f'<draw:frame presentation:class="{role}">{box}</draw:frame>'

    notes = f"<presentation:notes>{frame('notes', NOTE)}</presentation:notes>"
    pages = [
        frame("subtitle", "Review") + frame("title", "Town") + frame("footer", "Draft"),
        frame("title", "Buses") + frame("outline", BOX) + notes,
        frame("title", "Hidden"),
    ]
    return opendocument("presentation", "".join(f"<draw:page>{p}</draw:page>" for p in pages))


def test_slides_are_pages_in_the_order_shown_with_their_notes(outline):
    shown = [(0, "Town"), ("paragraph", "Review"), (1, "Buses")]
    shown += [("paragraph", BOX), ("paragraph", NOTE)]
    for data, last in [(powerpoint(), []), (impress(), [(1, "Hidden")])]:
        document = read_bytes(data, "deck")
        assert outline(document) == shown + last
        assert document.structure.pages == list(map(document.text.index, ("Town", "Bus", "Hid")))


def test_a_book_is_read_in_the_order_of_its_spine(outline):
    first = '<h1>Floods</h1><p>It holds 10<span class="up">5</span> litres'
    first += '<span epub:type="pagebreak">17</span>.</p>'
    second = f'<h1>Otters</h1><p>{BOX}</p><aside epub:type="footnote"><p>{NOTE}</p></aside>'
    style = {"book/a.css": ".up { vertical-align: super }"}
    document = read_bytes(book(first, second, **style), "a.epub")
    assert (document.title, document.date) == ("The weir", "2019-04-02")
    assert outline(document) == [
        (1, "Floods"),
        ("paragraph", "It holds 10⁵ litres."),
        (1, "Otters"),
        ("paragraph", BOX),
    ]


def test_a_locked_book_says_so(refusal):
    lock = '<encryption><CipherReference URI="book/part%201.xhtml"/></encryption>'
    assert refusal(book("?", **{"META-INF/encryption.xml": lock}), "a.epub") == "encrypted_file"


def test_sphinx_markup_gives_its_prose_and_sets_the_rest_aside(outline):
    source = f"""
Weirs
=====

:date: 2021-06-01

.. A comment.

.. toctree::

   install

See :ref:`the ladder <fish-ladder>`, |river| and ``open()`` [1]_.

.. |river| replace:: the Wye

Gates
-----

.. py:function:: close(gate)
   :noindex:

   {BOX}

.. code-block:: python
   :emphasize-lines: 1

   close(gate)

.. seealso:: {SILT}
"""
    document = read_bytes(source.encode(), "a.rst")
    assert (document.title, document.date, document.warnings) == ("Weirs", "2021-06-01", [])
    assert outline(document)[1:] == [
        ("paragraph", "See the ladder, the Wye and open()."),
        (2, "Gates"),
        ("paragraph", BOX),
        ("paragraph", SILT),
    ]


def test_markup_that_names_another_file_does_not_read_it(tmp_path):
    (other := tmp_path / "other.txt").write_text("Elsewhere")
    directives = [f"include:: {other}", f"raw:: html\n   :file: {other}"]
    directives += [f"csv-table::\n   :url: {other.as_uri()}", f"literalinclude:: {other}"]
    source = BOX + "".join(f"\n\n.. {directive}" for directive in directives)
    entity = f'<!DOCTYPE d [<!ENTITY other SYSTEM "{other.as_uri()}">]>'
    files = {
        "a.rst": source.encode(),
        "a.odt": opendocument("text", f"<text:p>&other; {BOX}</text:p>", entity),
        "a.epub": book(f'<iframe src="{other.as_uri()}"/><p>{BOX}</p>'),
    }
    documents = {name: read_bytes(data, name) for name, data in files.items()}
    assert all(BOX in d.text and "Elsewhere" not in d.text for d in documents.values())
    assert "other.txt', which is not read" in documents["a.rst"].warnings[0]


def test_rtf_that_a_script_filled_with_utf8_is_read():
    assert read_bytes(r"{\rtf1\ansi The café 🦫.}".encode(), "a.rtf").text == "The café 🦫."


@pytest.mark.parametrize("source", ["*a " * 20_000, "- " * 400 + "a"], ids=["dense", "deep"])
def test_markup_that_docutils_cannot_cope_with_is_read_as_text(source):
    assert "plain text" in read_bytes(source.encode(), "a.rst").warnings[0]
