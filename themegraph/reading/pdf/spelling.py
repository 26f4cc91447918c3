"""A row of printed words as text: powers raised, notes' marks dropped, and accents joined."""

import re
import unicodedata

from themegraph.layout.typography import as_power, is_note_mark
from themegraph.reading.pdf.glyphs import Glyphs, PrintedWord

NOTE_SIGNS = "0123456789*∗†‡§"

_MINUS = "−–-"
_FIGURES = re.compile(rf"([{NOTE_SIGNS},{_MINUS}]*[{NOTE_SIGNS}])(?:/[a-zA-Z]{{1,3}})?[.,;:)]*$")
_ACCENTS = dict(zip("¨´`ˆ˜ˇ¸˚", "\u0308\u0301\u0300\u0302\u0303\u030c\u0327\u030a", strict=True))
_LOOSE_ACCENT = re.compile(r"([¨´ˆ˜ˇ¸˚]|(?<=[a-z])`)([aeiıoucnyzAEIOUC]|(?<=ˇ)[rsSZ])")
_SYMBOL_BULLET = re.compile("^[\ue000-\uf8ff\x7f-\x9f](?= )")
_UNMAPPED = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff]")


def spelling_of(row: list[PrintedWord], glyphs: Glyphs) -> str:
    """Return the words of a row as one line of text."""
    spelling = ""
    for before, word in zip([None, *row], row, strict=False):
        text = word.text
        gap = "" if _adjoins(before, word) else " "
        mark = None if text.isalpha() else _raised_end(word, before, glyphs)
        if mark and is_note_mark(text[: mark.start] or spelling, text[mark]):
            spelling += f" {text[: mark.start]}".rstrip() + text[mark.stop :]
        elif mark and (mark.start or not gap) and text[mark].lstrip(_MINUS).isdigit():
            spelling += gap + text[: mark.start] + as_power(text[mark]) + text[mark.stop :]
        else:
            spelling += gap + text
    return _mended(spelling.strip())


def unmapped_characters(text: str) -> int:
    """Count the characters in a page's text whose font does not say what they are, bar bullets."""
    lines = text.replace("\x02", "").replace("\ufffe", "").split("\r\n")
    return sum(len(_UNMAPPED.findall(_SYMBOL_BULLET.sub("", line))) for line in lines)


def _raised_end(word: PrintedWord, before: PrintedWord | None, glyphs: Glyphs) -> slice | None:
    """Find the raised figures at the end of a word, before any punctuation."""
    figures = _FIGURES.search(word.text, max(0, len(word.text) - 30))
    if not figures:
        return None
    for i in range(*figures.span(1)):
        beside = word if word.text[:i].strip(_MINUS) else before
        if beside and word.text[i] in NOTE_SIGNS and glyphs.is_raised(word.start + i, beside.start):
            # A dash's ink is above the baseline wherever it stands, so its size tells.
            signed = i > 0 and word.text[i - 1] in _MINUS
            is_small = signed and glyphs.size(word.start + i - 1) < glyphs.size(beside.start)
            return slice(i - is_small, figures.end(1))
    return None


def _adjoins(before: PrintedWord | None, word: PrintedWord) -> bool:
    """PDFium sometimes puts a line break, and no space, between letters that touch."""
    return before is None or (
        word.start == before.start + len(before.text) + len("\r\n")
        and word.left - before.right < 0.12 * (before.bottom - before.top)
    )


def _mended(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    text = _UNMAPPED.sub("", _SYMBOL_BULLET.sub("•", text))
    return _LOOSE_ACCENT.sub(_accented, text).strip()


def _accented(pair: re.Match[str]) -> str:
    """TeX prints an accent, steps back, and prints the letter under it."""
    return unicodedata.normalize("NFC", pair[2].replace("ı", "i") + _ACCENTS[pair[1]])
