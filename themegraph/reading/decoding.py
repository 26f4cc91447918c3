"""Bytes as text, in whichever encoding an editor or a spreadsheet saved them."""

import chardet

from themegraph.layout.typography import COLOUR_CODE
from themegraph.reading.refusals import unknown_format

_ERAS = (
    chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO | chardet.EncodingEra.LEGACY_MAC
)
_ESCAPED_ASCII = ["hz", "utf-7"]
"""No editor saves these, and ordinary text can pass for them."""


def encoding_of(data: bytes, name: str) -> str:
    """Return the name of the encoding that some bytes are in, or refuse them as not text."""
    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        encoding_era=_ERAS,
        exclude_encodings=_ESCAPED_ASCII,
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise unknown_format(name)
    return encoding


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Return the text, with every line end as a line feed. A bad byte spoils one character."""
    text = data.decode(encoding or encoding_of(data, name), errors="replace")
    text = COLOUR_CODE.sub("", text).replace("\0", "")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
