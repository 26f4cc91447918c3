"""Files in the formats that are read, written as their own programs write them."""

import io
import zipfile
from email.message import EmailMessage

import openpyxl
import pptx

_ODF = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in [
        *((name, name) for name in ("office", "text", "style", "table", "presentation")),
        ("draw", "drawing"),
    ]
)
_ODF_STYLES = "".join(
    f'<style:style style:name="{name}"><style:text-properties {properties}/></style:style>'
    for name, properties in {
        "raised": 'style:text-position="super 58%"',
        "struck": 'style:text-line-through-style="solid"',
        "hidden": 'text:display="none"',
        "symbol": 'style:font-name="Symbol"',
    }.items()
)


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else method)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    return saved(book)


def deck(*slides):
    """Each slide is a title, a body and the speaker's notes."""
    presentation = pptx.Presentation()
    for title, body, notes in slides:
        slide = presentation.slides.add_slide(presentation.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, body
        if notes:
            slide.notes_slide.notes_text_frame.text = notes
    return presentation


def opendocument(kind, body, doctype=""):
    styles = f"<office:automatic-styles>{_ODF_STYLES}</office:automatic-styles>"
    inner = f"{styles}<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    manifest = '<manifest xmlns="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"/>'
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": manifest,
            "content.xml": f"{doctype}<office:document-content {_ODF}>{inner}"
            "</office:document-content>",
        }
    )


def book(*chapters, **other_files):
    """The chapters are stored in the reverse of their reading order."""
    names = [f"part {len(chapters) - place}.xhtml" for place in range(len(chapters))]
    items = "".join(
        f'<item id="c{n}" href="{name.replace(" ", "%20")}" media-type="application/xhtml+xml"/>'
        for n, name in enumerate(names)
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(names)))
    about = "<metadata><title>The weir</title><date>2019-04-02</date></metadata>"
    pages = {
        f"book/{name}": f"<html><head><title/></head><body>{chapter}</body></html>"
        for name, chapter in sorted(zip(names, chapters, strict=True))
    }
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
            "book/a.opf": f"<package>{about}<manifest>{items}</manifest><spine>{spine}</spine>"
            "</package>",
            **pages,
            **other_files,
        }
    )


def message(body, subject="The weir", subtype="plain", **content):
    mail = EmailMessage()
    mail["From"], mail["To"] = "Pêche Office <office@example.org>", "board@example.org"
    mail["Subject"], mail["Date"] = subject, "Thu, 14 Mar 2024 23:30:00 -0800"
    mail.set_content(body, subtype, **content)
    return mail


def mbox(*messages):
    return b"\n".join(mail.as_bytes(unixfrom=True, policy=_MBOX) for mail in messages)


_MBOX = EmailMessage().policy.clone(mangle_from_=True)
