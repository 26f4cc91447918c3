"""EPUB books: their chapters in reading order, as one document."""

import posixpath
import re
from urllib.parse import unquote

from themegraph.errors import InputError
from themegraph.reading.archives import Archive
from themegraph.reading.dates import stated_date
from themegraph.reading.html import extraction_of
from themegraph.reading.html.parsing import decode_html
from themegraph.reading.omissions import VisibleText
from themegraph.reading.passages import Extraction, Piece, with_title, with_worded_headings
from themegraph.reading.refusals import damaged_file

_NOTES = re.compile(r"""epub:type=["'][\w ]{0,40}?\b(?:(?:foot|end|rear)notes?|toc|landmarks)\b""")
_PAGE_NUMBER = re.compile(r"""<(\w+)\b[^<>]{0,200}["']pagebreak["'][^<>]{0,200}(?<!/)>[^<]*</\1>""")
_CLASS_RULE = re.compile(r"\.([\w-]{1,60})\s*\{([^{}]{0,500})\}")
_SPAN = re.compile(r"""<span class=["']([\w -]{1,200})["']>([^<]*)</span>""")
_MEANINGS = {
    "template": re.compile(r"display:\s*none"),
    "s": re.compile("line-through"),
    "sup": re.compile(r"vertical-align:\s*super|(?<!-)top:\s*-0?\.\d"),
}
"""Word processors export hidden, struck and raised text as classes, in place of these tags."""


def read(data: bytes, name: str) -> Extraction:
    """Read a book. Its contents page and its notes are asides."""
    archive = Archive(data, name, "EPUB")
    root_file = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
    if root_file is None:
        raise damaged_file(name, "EPUB")
    package_part = root_file.get("full-path", "")
    package, folder = archive.xml(package_part), posixpath.dirname(package_part)
    parts = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
        for item in package.iterfind("{*}manifest/{*}item")
        if "html" in item.get("media-type", "")
    }
    spine = [item.get("idref") for item in package.iterfind("{*}spine/{*}itemref")]
    locks = archive.xml("META-INF/encryption.xml", optional=True).iterfind(".//{*}CipherReference")
    if {unquote(lock.get("URI", "")) for lock in locks} & set(parts.values()):
        message = f"{name} is locked by its seller (DRM). Get a copy without the lock."
        raise InputError("encrypted_file", message)

    tags = _tags_of_classes(archive)
    passages: list[Piece] = []
    visible: list[VisibleText] = []
    warnings = []
    for part in dict.fromkeys(parts[id] for id in spine if id in parts):
        if part not in archive:
            warnings.append(f"The book lists the chapter {part!r}, and does not hold it.")
        elif markup := archive.markup(part):
            source = _PAGE_NUMBER.sub("", decode_html(markup, name))
            source = _SPAN.sub(lambda span: _tagged(span, tags), source) if tags else source
            chapter = extraction_of(_NOTES.sub(r'role="doc-footnote" \g<0>', source))
            passages += chapter.passages
            visible += chapter.visible
    title = package.findtext("{*}metadata//{*}title")
    return Extraction(
        with_worded_headings(with_title(passages)),
        None if title == "Unknown Title" else title,
        stated_date(package.findtext("{*}metadata//{*}date")),
        warnings=warnings,
        visible=visible,
    )


def _tags_of_classes(archive: Archive) -> dict[str, str]:
    sheets = (archive.read(entry) for entry in archive.entries if entry.filename.endswith(".css"))
    rules = (rule for css in sheets for rule in _CLASS_RULE.findall(css.decode(errors="replace")))
    return {name: tag for name, rule in rules for tag in _MEANINGS if _MEANINGS[tag].search(rule)}


def _tagged(span: re.Match[str], tags: dict[str, str]) -> str:
    tag = next((tags[name] for name in span[1].split() if name in tags), None)
    return f"<{tag}>{span[2]}</{tag}>" if tag else span[0]
