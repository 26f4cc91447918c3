"""The typographic signs that every reader goes by."""

import re

CJK = "\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff60"
"""Scripts that put no space between words, as the inside of a character class."""
BULLETS = "•◦▪▫■□●○‣⁃·➢►✓\uf0a7\uf0b7"
CLOSERS = "\"'”’»›)]）」』*_ \u00a0\u202f"
FULL_STOPS = tuple(".!?…。！？")

LIST_MARKER = re.compile(
    rf"[{BULLETS}]\s*|[-*+–]\s+|(?:\(?(?:\d{{1,3}}|[a-zA-Z]|[ivx]{{2,4}})\)|(?:\d{{1,3}}|[a-z])\.)\s+"
)
COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,30}[A-Za-z]")
"""What a terminal takes for a change of colour, in text that was saved from one."""
UNDERLINE = re.compile(r"([-=~^*_])\1{2,}")

_NOTE_MARK = re.compile(r"(?![–-])[\d\s,*∗†‡§()\[\]–-]{1,30}")
_BEFORE_NOTE_MARK = re.compile(r"(?:[^\W\d]{3}|[A-Z]{2}|\b(?:1[5-9]|20)\d\d|[.,;:!?)”’\"%])\s?$")
_BEFORE_POWER = re.compile(
    r"(?:\b(?:mile|inch|f[eo]+t|yard|met(?:re|er)|mol|sec|sin|cos|tan|log|chi)e?s?"
    r"|\((?:\w{1,2}|[\w. ]{1,6}[+−/*×-][\w. ]{1,6})\))$"
)
"""A unit, a function, or a few terms in brackets."""
_SUPERSCRIPTS = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_POWER = re.compile(r"[0-9+−–=()n-]*")
_WORD_ENDING = re.compile(r"(?i)st|nd|rd|th|[eè]?(?:re?|me)s?|e|es|[oa]s?|lles?|tm|sm|\W+")
_NUMBERS = r"[1-9]\d{0,2}(?:\s{0,3}[,;–-]\s{0,3}\d{1,3}){0,20}"
BRACKETED_NOTE = re.compile(rf"\[(?:{_NUMBERS}|\^\w{{1,20}}|citation\s+needed|note\s+\d+|edit)\]")


def ends_sentence(line: str) -> bool:
    """Whether a line ends in a full stop or its like, before any quotes or citation marks."""
    if line.endswith("]"):
        line = line[:-40] + BRACKETED_NOTE.sub("", line[-40:])
    return line.rstrip(CLOSERS).endswith(FULL_STOPS)


def is_note_mark(before: str, raised: str) -> bool:
    """Whether raised characters point to a note, unlike the powers in m², x² and 10³."""
    if raised in ("2", "3") and _BEFORE_POWER.search(before[-20:]):
        return False
    return bool(_NOTE_MARK.fullmatch(raised) and _BEFORE_NOTE_MARK.search(before[-8:]))


def raised_text(before: str, raised: str) -> str:
    """Spell raised characters in plain text: "10⁵", "x^k" or "1st". A note's mark gives ""."""
    if is_note_mark(before, raised):
        return ""
    if _WORD_ENDING.fullmatch(raised) and not _POWER.fullmatch(raised):
        return raised
    attached = before[-1:].isalnum() or before.endswith(")")
    return as_power(raised) if attached or _POWER.fullmatch(raised) else raised


def as_power(exponent: str) -> str:
    """Spell an exponent in superscript characters, or after a caret if it has other signs."""
    if _POWER.fullmatch(exponent):
        return exponent.translate(_SUPERSCRIPTS)
    return f"^{exponent}" if exponent.replace(".", "").isalnum() else f"^({exponent})"
