"""An e-mail message. Its subject is the title, and what its sender did not just write is aside."""

import codecs
import email.policy
import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message
from email.utils import getaddresses, parsedate_to_datetime
from itertools import accumulate, groupby

from themegraph.errors import InputError
from themegraph.model.document import Metadata, check_length
from themegraph.reading import text
from themegraph.reading.decoding import decode
from themegraph.reading.html.parsing import parse
from themegraph.reading.html.passages import Page
from themegraph.reading.mail.replies import FORWARD_SUBJECT, aside_lines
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
        passages = list(_pieces(message, name, bool(FORWARD_SUBJECT.match(subject))))
        attached = [_decoded(part.get_filename("")) for part in message.walk() if _is_file(part)]
    except RecursionError:
        raise damaged_file(name, "e-mail") from None
    extraction = Extraction(passages or [Piece(subject)], subject, metadata=_people(message))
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


def _pieces(part: Message, name: str, is_forward: bool) -> Iterator[Piece]:
    payload = part.get_payload() if part.is_multipart() else None
    if isinstance(payload, list):
        inner = (list(_pieces(p, name, is_forward)) for p in payload if isinstance(p, Message))
        if part.get_content_subtype() != "alternative":
            yield from (piece for pieces in inner for piece in pieces)
        elif forms := list(inner):
            yield from max(
                forms, key=lambda form: _size(form) * (RICHER if form is forms[0] else 1)
            )
    elif _is_words(part) and not _is_file(part) and (body := _body(part, name)):
        yield from (_html if part.get_content_subtype() == "html" else _plain)(body, is_forward)


def _size(pieces: list[Piece]) -> int:
    return sum(len(piece.text) for piece in pieces)


def _body(part: Message, name: str) -> str:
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


def _plain(body: str, is_forward: bool) -> Iterator[Piece]:
    lines = body.split("\n")
    marked = zip(aside_lines(lines, is_forward), lines, strict=True)
    for is_aside, run in groupby(marked, key=lambda pair: pair[0]):
        words = "\n".join(line for _, line in run)
        if words.strip():
            yield from [Piece(words, "aside")] if is_aside else _untitled(text.passages_of(words))


def _untitled(pieces: list[Piece]) -> list[Piece]:
    """A greeting stands over prose as a title does, but the subject is the title."""
    return [Piece(p.text) if p.kind == "heading" and not p.level else p for p in pieces]


def _html(body: str, is_forward: bool) -> Iterator[Piece]:
    page = Page(parse(body))
    pieces = [run.piece for run in page.runs]
    for box in page.boxes:
        is_quote = box.tag == "blockquote" and not is_forward
        if is_quote or _QUOTE_NAMES.search(f"{box.get('class')} {box.get('id')}"):
            for piece in pieces[box.first : box.end]:
                piece.kind = "aside"
    lines = [piece.text.split("\n") for piece in pieces]
    asides = aside_lines([line for some in lines for line in some], is_forward)
    for piece, some, start in zip(
        pieces, lines, accumulate(map(len, lines), initial=0), strict=False
    ):
        marked = zip(asides[start : start + len(some)], some, strict=True)
        for is_aside, run in groupby(marked, key=lambda pair: pair[0]):
            words = "\n".join(line for _, line in run)
            yield Piece(words, "aside" if is_aside else piece.kind, piece.level)
