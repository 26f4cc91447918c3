"""An e-mail message. Its subject is the title, and what its sender did not just write is aside."""

import codecs
import email.policy
import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message
from email.utils import getaddresses, parsedate_to_datetime
from itertools import groupby

from themegraph.errors import InputError
from themegraph.model.document import Metadata, check_length
from themegraph.reading import text
from themegraph.reading.decoding import decode
from themegraph.reading.html.parsing import parse
from themegraph.reading.html.passages import WebText
from themegraph.reading.mail.replies import FORWARD_SUBJECT, aside_lines
from themegraph.reading.omissions import VisibleText
from themegraph.reading.passages import Extraction, Piece
from themegraph.reading.refusals import damaged_file

MAX_HEADER_CHARACTERS = 10_000
"""The standard library takes quadratic time over a longer header, so the rest is not read."""
RICHER = 1.5
"""A message's HTML is read in place of its plain text if it says this many times as much."""

_LOCKED = re.compile("multipart/encrypted|application/(?:x-)?pkcs7-mime")
_QUOTE_NAMES = re.compile(r"(?i)gmail_attr|signature|moz-cite-prefix|yahoo_quoted")


def read(data: bytes, name: str) -> Extraction:
    """Read a message. Its attachments are named in a warning, and are not read."""
    try:
        message = email.message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip())
        if not message.keys():
            raise damaged_file(name, "e-mail")
        if _LOCKED.fullmatch(message.get_content_type()):
            raise InputError("encrypted_file", f"{name} is encrypted. Save a decrypted copy.")
        subject = _decoded(_header(message, "subject"))
        bodies = _bodies(message, name, bool(FORWARD_SUBJECT.match(subject)))
        attached = [_decoded(part.get_filename("")) for part in message.walk() if _is_file(part)]
    except RecursionError:
        raise damaged_file(name, "e-mail") from None
    passages = [piece for body in bodies for piece in body.passages] or [Piece(subject)]
    visible = [shown for body in bodies for shown in body.visible]
    extraction = Extraction(passages, subject, visible=visible, metadata=_people(message))
    with suppress(ValueError, OverflowError):
        extraction.date = parsedate_to_datetime(_header(message, "date")).date().isoformat()
    if attached:
        names = ", ".join(repr(file[:100] or "unnamed") for file in attached[:10])
        extraction.warnings.append(f"Attachments are not read: {names}. Save them, and send them.")
    return extraction


def _header(message: Message, name: str) -> str:
    """A header as it was written. Some programs write one in bare UTF-8."""
    written = ", ".join(value for key, value in message.raw_items() if key.lower() == name)
    data = written[:MAX_HEADER_CHARACTERS].encode(errors="surrogateescape")
    return " ".join(data.decode(errors="replace").split())


def _decoded(words: str) -> str:
    return str(email.policy.default.header_factory("subject", words[:MAX_HEADER_CHARACTERS]))


def _people(message: Message) -> Metadata:
    name, address = (getaddresses([_header(message, "from")]) or [("", "")])[0]
    others = getaddresses([_header(message, "to")]) + getaddresses([_header(message, "cc")])
    people: Metadata = {
        "sender": address or _decoded(_header(message, "from")),
        "sender_name": _decoded(name),
        "recipients": [address for _, address in others if address],
    }
    return {key: value for key, value in people.items() if value}


def _is_file(part: Message) -> bool:
    """Whether a part is an attachment. A logo in a signature is not, nor is a digital signature."""
    if part.is_multipart() or "signature" in part.get_content_subtype():
        return False
    is_inline = part.get_content_maintype() == "image" or _is_words(part)
    return part.get_content_disposition() == "attachment" or not is_inline


def _is_words(part: Message) -> bool:
    return part.get_content_type() in ("text/plain", "text/html")


def _bodies(part: Message, name: str, is_forward: bool) -> list[Extraction]:
    """Read every part that is words, but only one of the parts that say the same."""
    if part.is_multipart():
        inner = [_bodies(p, name, is_forward) for p in part.get_payload() if isinstance(p, Message)]
        if part.get_content_subtype() == "alternative" and inner:
            return max(inner, key=lambda form: _size(form) * (RICHER if form is inner[0] else 1))
        return [body for bodies in inner for body in bodies]
    if _is_words(part) and not _is_file(part) and (source := _source(part, name)):
        return [(_html if part.get_content_subtype() == "html" else _plain)(source, is_forward)]
    return []


def _size(bodies: list[Extraction]) -> int:
    return sum(len(piece.text) for body in bodies for piece in body.passages)


def _source(part: Message, name: str) -> str:
    """Senders mislabel their charset often enough that only one that decodes is believed."""
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes) or not data.strip():
        return ""
    charset: str | None = part.get_content_charset("utf-8").replace("iso-8859-1", "cp1252")
    try:
        data.decode(charset or "")
    except (LookupError, ValueError):
        charset = None
    body = decode(data, name, charset)
    check_length(body)
    if str(part.get_param("delsp")).lower() == "yes":
        body = re.sub(r"(?m)(?<!^--) \n(?!>)", "", body)
    return body


def _plain(source: str, is_forward: bool) -> Extraction:
    lines = source.split("\n")
    pieces = []
    for is_aside, words in _runs(lines, iter(aside_lines(lines, is_forward))):
        pieces += [Piece(words, "aside")] if is_aside else text.passages_of(words)
    # A greeting stands over prose as a title does, but the subject is the title.
    pieces = [Piece(p.text) if p.kind == "heading" and not p.level else p for p in pieces]
    return Extraction(pieces, visible=[VisibleText(source)])


def _html(source: str, is_forward: bool) -> Extraction:
    page = WebText(parse(source))
    whole = [run.piece for run in page.runs]
    for box in page.boxes:
        is_quote = box.tag == "blockquote" and not is_forward
        if is_quote or _QUOTE_NAMES.search(f"{box.get('class')} {box.get('id')}"):
            for piece in whole[box.first : box.end]:
                piece.kind = "aside"
    lines = [line for piece in whole for line in piece.text.split("\n")]
    asides = iter(aside_lines(lines, is_forward))
    pieces = [
        Piece(words, "aside" if is_aside else piece.kind, piece.level)
        for piece in whole
        for is_aside, words in _runs(piece.text.split("\n"), asides)
    ]
    return Extraction(pieces, visible=page.visible())


def _runs(lines: list[str], asides: Iterator[bool]) -> Iterator[tuple[bool, str]]:
    """Join lines that are alike in being aside or not. Each takes the next of `asides`."""
    for is_aside, run in groupby(lines, key=lambda _: next(asides)):
        if (words := "\n".join(run)).strip():
            yield is_aside, words
