"""Which lines of a message are quoted from earlier ones, or are its signature."""

import re
from collections.abc import Sequence

MAX_SIGNATURE_LINES = 12
MAX_SIGNATURE_WORDS = 7
"""On one line. A longer line that ends as a sentence does is the message going on."""

FORWARD_SUBJECT = re.compile(r"(?i)\s*(?:\[[^\]]*\]\s*)?(?:fwd?|wg|tr|rv|enc)\s*:")

_FROM = re.compile(r"(?i)\*?(?:from|von|de|da|van|från|fra|od|от|发件人|差出人)\s?[:：]")
_FIELD = re.compile(r"\*?[^\W\d][\w -]{0,15}[:：]")
_RULE = re.compile(r"[-_]{2,}[^-_]{0,40}[-_]{2,}|Begin forwarded message:")
_FORWARD_RULE = re.compile(r"(?i)forward|weitergeleitet|transféré|reenviad|encaminhad")
_ATTRIBUTION = re.compile(r"(?i)(?=.*(?:\d{4}|@|\d:\d\d|wrote|writes|schrieb|écrit|escri)).*:$")
_FAREWELL = re.compile(
    r"(?i)(?:(?:best|kind|warm|many|with|all the|yours)\s){0,2}"
    r"(?:regards|wishes|best|thanks|thank you|cheers|sincerely|faithfully|yours|cordialement"
    r"|(?:mit )?(?:\w+ )?grü(?:ß|ss)en?|(?:un )?saludos?|atentamente|cumprimentos)[,.!]?"
)
_DEVICE = re.compile(r"(?i)(?:sent from my|get outlook for|envoyé de mon|enviado desde mi) .{1,30}")


def aside_lines(lines: Sequence[str], is_forward: bool) -> list[bool]:
    """Say of each line whether it is aside.

    What is forwarded is what the message is about, so it is read. Only its header is aside.
    """
    lines = [line.strip() for line in lines]
    asides = [False] * len(lines)
    start = 0  # of the words of one writer
    for place, line in enumerate(lines):
        if asides[place]:
            continue
        if end := _end_of_header(lines, place):
            ruled = _previous(lines, place)
            first = ruled if ruled is not None and _RULE.fullmatch(lines[ruled]) else place
            _mark_signature(lines, asides, start, first)
            is_read = is_forward or bool(first < place and _FORWARD_RULE.search(lines[first]))
            start = end if is_read else len(lines)
            asides[first:start] = [True] * (start - first)
            is_forward = False  # what the forwarded message quotes is a quote like any other
        elif _DEVICE.fullmatch(line):
            asides[place] = True
        elif line.startswith(">") and not is_forward:
            asides[place] = True
            _mark_attribution(lines, asides, place)
    _mark_signature(lines, asides, start, len(lines))
    return asides


def _end_of_header(lines: list[str], place: int) -> int | None:
    """Where the header of an earlier message ends, if one starts here: From and two more fields."""
    if not _FROM.match(lines[place]):
        return None
    fields = []
    for at in range(place, min(place + 12, len(lines))):
        if _FIELD.match(lines[at]):
            fields.append(at)
        elif not lines[at] and len(fields) > 2:
            break
    return fields[-1] + 1 if len(fields) > 2 else None


def _mark_attribution(lines: list[str], asides: list[bool], quote: int) -> None:
    """Mark "On Monday, Ann <ann@example.org> wrote:", which may be wrapped over two lines."""
    last = _previous(lines, quote)
    if last is None or asides[last] or not _ATTRIBUTION.match(lines[last][-300:]):
        return
    asides[last] = True
    if (
        last
        and not re.search(r"\d{4}|\d:\d\d", lines[last])
        and re.search(r"\d{4}", lines[last - 1])
    ):
        asides[last - 1] = True


def _mark_signature(lines: list[str], asides: list[bool], start: int, end: int) -> None:
    """A signature starts at "--" or at a farewell, near the end of what one person wrote.

    After a farewell, a sentence is a postscript or a disclaimer, and is left as prose.
    """
    own = [at for at in range(start, end) if lines[at] and not asides[at]]
    closing = own[1:][-MAX_SIGNATURE_LINES:]
    for index, first in enumerate(closing):
        if lines[first] == "--":
            asides[first:end] = [True] * (end - first)
        elif _FAREWELL.fullmatch(lines[first][:60]):
            for at in closing[index:]:
                words = len(lines[at].split())
                if at > first and (
                    words > MAX_SIGNATURE_WORDS or (words > 3 and lines[at][-1] in ".?!")
                ):
                    break
                asides[first : at + 1] = [True] * (at + 1 - first)


def _previous(lines: list[str], place: int) -> int | None:
    """The nearest line before, within three, that is not blank."""
    return next((at for at in range(place - 1, max(-1, place - 4), -1) if lines[at]), None)
