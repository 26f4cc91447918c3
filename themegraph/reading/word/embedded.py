"""Files that stand within a Word document's text, as programs that write reports put them."""

import email
import email.policy

from themegraph.reading import text
from themegraph.reading.html import extraction_of
from themegraph.reading.html.parsing import decode_html
from themegraph.reading.passages import Extraction
from themegraph.reading.refusals import suffix_of


def read_embedded(data: bytes, name: str) -> Extraction | None:
    """Read embedded HTML, a web archive or plain text. Return None for any other format."""
    suffix = suffix_of(name)
    if suffix in (".mht", ".mhtml"):
        page = email.message_from_bytes(data, policy=email.policy.default).get_body(("html",))
        markup = page and page.get_payload(decode=True)
        return extraction_of(decode_html(markup, name)) if isinstance(markup, bytes) else None
    if suffix in (".htm", ".html", ".xhtml"):
        return extraction_of(decode_html(data, name))
    return text.read(data, name) if suffix == ".txt" else None
