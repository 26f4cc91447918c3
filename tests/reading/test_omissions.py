"""No reader loses prose in silence: what a file shows is kept, or a warning counts it."""

import io
import re
import textwrap
from dataclasses import replace
from importlib import import_module
from itertools import product
from random import Random

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

from tests import files
from themegraph.reading.formats import read_bytes, reader_of
from themegraph.reading.omissions import MIN_PROSE_WORDS, VisibleText, omission_warnings
from themegraph.reading.passages import assemble

WORDS = ["".join(letters) for letters in product("bdfgklmprst", "aeiou", "lmnrs", "aeiou")]


def sentences(random):
    """A few sentences of made-up words, none of which is used twice."""
    words = iter(random.sample(WORDS, len(WORDS)))
    return [
        " ".join(next(words) for _ in range(random.randint(9, 25))).capitalize() + "."
        for _ in range(random.randint(3, 8))
    ]


def dressed(texts, random, forms):
    return [random.choice(forms).replace("…", text) for text in texts]


def plain_text(texts, random):
    forms = ["…", "- …", "    …", "\f…", "Note: …", "References\n\n…", "```\n…\n```"]
    width = random.choice([40, 72, 500])
    return "\n\n".join(dressed([textwrap.fill(t, width) for t in texts], random, forms)).encode()


def markdown(texts, random):
    forms = ["…", "> …", "- …", "    …", "## …", "~~…~~", "<div>…", "A <title> tag. …", "```\n…"]
    forms += ["!!! note\n    …", "[^1]: …", "| a |\n|---|\n| … |", "<div>\n<textarea>\n…", "[…](a)"]
    forms += ["> " * 200 + "…"]
    return "\n\n".join(dressed(texts, random, forms)).encode()


def web_page(texts, random):
    forms = ["<p>…", "<div>…", "</div>…<br>", "<table><td>…</table>", "<li>…", "<pre>…</pre>"]
    forms += [f"<{tag}><p>…</p></{tag}>" for tag in ("aside", "footer", "nav", "article", "del")]
    forms += [f'<div class="{name}">…</div>' for name in ("comments", "share", "caption")]
    forms += ["<p><button>…</button></p>", '<p aria-hidden="true">…</p>', "</html><p>…</p>"]
    return "".join(dressed(texts, random, forms)).encode()


def word_file(texts, random):
    document, file = docx.Document(), io.BytesIO()
    for text in texts:
        places = [document, document, document.sections[0].footer, None]
        place = random.choice(places) or document.add_table(1, 1).cell(0, 0)
        paragraph = place.add_paragraph(style=random.choice([None, "Caption", "List Bullet"]))
        paragraph.add_run(text).font.strike = random.random() < 0.2
    document.save(file)
    return file.getvalue()


def pdf_file(texts, random):
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(900, 900))
    for text in texts:
        canvas.translate(450, 450)
        canvas.rotate(random.choice([0, 0, 0, 45, 90]))
        canvas.setFont("Helvetica", random.choice([7, 10, 10, 14]))
        for number, line in enumerate(textwrap.wrap(text, 50)):
            canvas.drawString(0, -16 * number, line)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def subtitles(texts, random):
    forms = ["…", "\n…", "Well.\n\n…", "<i>…</i>", "- …", "Host: …"]
    timings = (f"{n + 1}\n00:00:0{n},000 --> 00:00:0{n + 1},000" for n in range(9))
    cues = zip(timings, dressed(texts, random, forms), strict=False)
    return "\n\n".join(map("\n".join, cues)).encode()


def powerpoint(texts, random):
    places = [random.randrange(3) for _ in texts]
    slides = [
        [text if at == place else "" for at in range(3)]
        for text, place in zip(texts, places, strict=True)
    ]
    return files.saved(files.deck(*slides))


def opendocument(texts, random, kind="text", around="…"):
    forms = [
        "<text:p>…</text:p>",
        "<text:h>…</text:h>",
        "<text:list><text:p>…</text:p></text:list>",
    ]
    forms += ['<text:p><text:span text:style-name="struck">…</text:span></text:p>']
    forms += ["<text:p><draw:frame><text:p>…</text:p></draw:frame></text:p>"]
    forms += ["<table:table><table:table-cell><text:p>…</text:p></table:table-cell></table:table>"]
    body = dressed(
        [f"<text:p>{texts[0]}</text:p>", *dressed(texts[1:], random, forms)], random, [around]
    )
    return files.opendocument(kind, "".join(body))


def rich_text(texts, random):
    forms = [r"…\par", r"{\b …}\line ", r"{\strike …}\par", r"{\footnote …}", r"{\shp{\shptxt …}}"]
    forms += [r"\par\intbl …\cell\row\pard", r"\outlinelevel0 …\par\pard"]
    return rf"{{\rtf1 {texts[0]}\par {' '.join(dressed(texts[1:], random, forms))}}}".encode()


def restructured_text(texts, random):
    forms = ["…", "- …", "   …", "::\n\n   …", ".. [1] …", ":Note: …", "Term\n   …", "| …", "*…"]
    forms += [f".. {name}::\n\n   …" for name in ("note", "tab", "code-block", "raw", "sidebar")]
    forms += ["…\n--", ".. note:: …", ".. deprecated:: 2 …", ".. epigraph::\n\n   …"]
    return "\n\n".join(dressed(texts, random, forms)).encode()


def mail(texts, random):
    if random.random() < 0.5:
        return bytes(files.message(web_page(texts, random).decode(), subtype="html"))
    forms = ["…", "> …", "-- \n…", "Regards,\n…", "From: A\nTo: B\nSubject: C\n\n…"]
    return bytes(files.message("\n\n".join(dressed(texts, random, forms))))


WRITERS = {
    ".pptx": powerpoint,
    ".odt": opendocument,
    ".odp": lambda *given: opendocument(*given, "presentation", "<draw:page>…</draw:page>"),
    ".rtf": rich_text,
    ".epub": lambda texts, random: files.book(*(web_page([t], random).decode() for t in texts)),
    ".rst": restructured_text,
    ".eml": mail,
    ".txt": plain_text,
    ".md": markdown,
    ".html": web_page,
    ".docx": word_file,
    ".pdf": pdf_file,
    ".srt": subtitles,
}
"""For each format, a function that saves some texts in it, in ways that `random` chooses."""
OPENING = "The river floods the meadow in spring, and farmers move their cattle uphill."


def words_reported(document):
    counts = (re.match(r"(\d+) words that the file shows", note) for note in document.warnings)
    return sum(int(count[1]) for count in counts if count)


@pytest.mark.parametrize("suffix", WRITERS)
def test_each_sentence_is_kept_or_counted_in_a_warning(suffix):
    for seed in range(25):
        random = Random(seed)
        texts = sentences(random)
        document = read_bytes(WRITERS[suffix]([OPENING, *texts], random), f"sample{suffix}")
        kept = " ".join(document.text.split())
        lost = [text for text in [OPENING, *texts] if text not in kept]
        short_lines = (MIN_PROSE_WORDS - 1) * len(lost)  # a paragraph's last line may not count
        assert words_reported(document) >= len(" ".join(lost).split()) - short_lines, (seed, lost)
        assert lost or not document.warnings, seed


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_reader_that_loses_a_passage_is_found_out(suffix):
    data = WRITERS[suffix](sentences(Random(1)), Random(1))
    reader = import_module(f"themegraph.reading.{reader_of(data, f'sample{suffix}')}")
    whole, faulty = (reader.read(data, f"sample{suffix}") for _ in range(2))
    longest = max(faulty.passages, key=lambda piece: len(piece.text))
    faulty = replace(faulty, passages=[piece for piece in faulty.passages if piece is not longest])
    assert words_reported(assemble(faulty)) >= words_reported(assemble(whole)) + 9


def test_a_warning_says_how_much_and_where():
    visible = [VisibleText("Peat holds water."), VisibleText(OPENING, "page 2")]
    assert omission_warnings(visible, ["Peat holds water."]) == [
        "13 words that the file shows were left out: "
        '13 in page 2 from "The river floods the meadow in spring, and farmers…".'
    ]


def test_other_line_breaks_and_a_little_less_text_are_no_cause_for_a_warning():
    assert not omission_warnings([VisibleText(textwrap.fill(OPENING, 40))], [OPENING])
    assert not omission_warnings([VisibleText(OPENING)], ["peat " * 1000])
