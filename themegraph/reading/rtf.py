"""Rich Text Format, by way of the HTML that it stands for.

striprtf supplies the format's tables. Its own function would keep hidden and deleted text, run a
power into its base, and lose text boxes and headings.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape

from striprtf.striprtf import charset_map, destinations, specialchars

from themegraph.reading.dates import stated_date
from themegraph.reading.html import extraction_of
from themegraph.reading.omissions import VisibleText
from themegraph.reading.passages import Extraction, with_title, with_worded_headings
from themegraph.reading.refusals import damaged_file
from themegraph.reading.symbol_fonts import is_symbol_font, shown_by

MAX_DEPTH = 1000
"""Of groups within groups. Real files reach a few dozen."""

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2}|[^\\{}])++)|\\(.)|([{}])", re.DOTALL
)
_BYTE = re.compile(rb"\\'([0-9a-fA-F]{2})|[\r\n]")
_FONT = re.compile(rb"\\f(\d{1,9})\b[^;]{0,200}?\\fcharset(\d{1,3})([^;]{0,200})")
_BARE = re.compile(r"[^\0-\x7f]")
_CONTROL = re.compile(r"\{[^{}]*\}|\\\w+")
_STYLE = re.compile(rb"(?i)\{\\s(\d{1,9})\b[^;{}]{0,900}? (title|heading [1-9]|caption|toc \d);")
_CREATED = re.compile(rb"\\creatim\\yr(\d{4})\\mo(\d\d?)\\dy(\d\d?)")
_FLOATING = {"footnote": "figcaption", "shptxt": "div", "dptxbxtext": "div"}
"""Text that stands apart from the paragraph that holds it, and the element that it becomes."""
_CONTAINERS = frozenset(["shp", "shpinst", "shpgrp", "do", "ud", "info", "object", "result"])
"""Groups that hold no text of their own, but may hold groups that do."""
_UNREAD = (destinations | {"listtext", "nonshppict"}) - _FLOATING.keys() - _CONTAINERS - {"title"}
_EMPHASES = {"super": "sup", "strike": "s", "striked": "s"}


@dataclass
class _State:
    """What a group inherits from the one around it."""

    sink: str | None = "body"
    """Where its text goes: "body", "title", a floating element, or nowhere."""
    font: int = 0
    tag: str = "p"
    emphasis: str | None = None
    hidden: bool = False
    in_table: bool = False
    stand_ins: int = 1
    """How many characters follow a Unicode one, for old programs to show in its place."""


def read(data: bytes, name: str) -> Extraction:
    """Read a file. Hidden text, tracked deletions and running heads are not part of it."""
    if not data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{\\rtf"):
        raise damaged_file(name, "RTF")
    writer = _RtfWriter(_with_escapes(data), name)
    extraction = extraction_of(_joined_pairs("".join(writer.html())))
    extraction.passages = with_worded_headings(with_title(extraction.passages))
    extraction.visible = [VisibleText(_joined_pairs("".join(writer.shown)))]
    extraction.title = _joined_pairs("".join(writer.texts.get("title", [])))
    if created := _CREATED.search(data):
        extraction.date = stated_date("{}-{:02}-{:02}".format(*map(int, created.groups())))
    if writer.outer:
        extraction.warnings.append("The file is cut short. What came after is missing.")
    return extraction


def _with_escapes(data: bytes) -> bytes:
    """Scripts that fill in a template write bare UTF-8, which the format has no place for."""
    try:
        source = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data
    return _BARE.sub(lambda character: rf"{{\uc0\u{ord(character[0])}}}", source).encode()


def _joined_pairs(text: str) -> str:
    """RTF writes an emoji as two halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class _RtfWriter:
    def __init__(self, data: bytes, name: str) -> None:
        self._data, self._name = data, name
        self._state = _State()
        self.shown: list[str] = []
        self.outer: list[_State] = []
        self.texts: dict[str, list[str]] = {}
        self._to_skip = self._default_font = 0
        self._open_row = self._open_table = False
        page = re.search(rb"\\ansicpg(\d{1,5})", data[:500])
        self._encoding = f"cp{int(page[1])}" if page else "cp1252"
        self._encodings: dict[int, str] = {}
        self._symbol_fonts: dict[int, str] = {}
        for font, charset, rest in _FONT.findall(data):
            if is_symbol_font(family := _CONTROL.sub("", rest.decode("latin-1")).strip()):
                self._encodings[int(font)], self._symbol_fonts[int(font)] = "latin-1", family
            elif int(charset) > 2 and int(charset) in charset_map:
                self._encodings[int(font)] = charset_map[int(charset)]
        names = {int(number): style.decode().lower() for number, style in _STYLE.findall(data)}
        self._tags = {number: _tag_of(style) for number, style in names.items()}

    def html(self) -> Iterator[str]:
        """Go through the file once, and yield each paragraph as it ends."""
        position, is_optional = self._data.index(b"{"), False
        while token := _TOKEN.search(self._data, position):
            position = token.end()
            word, number, text, symbol, brace = token.groups()
            if word == b"bin":
                position += max(0, int(number or 0))
            elif word:
                yield from self._obey(word.decode(), int(number) if number else None, is_optional)
            elif text and self._state.sink:
                self._add_bytes(_BYTE.sub(lambda m: bytes.fromhex((m[1] or b"").decode()), text))
            elif symbol in (b"\n", b"\r"):
                yield from self._obey("par", None, False)
            elif symbol:
                self._add(specialchars.get(symbol.decode("latin-1"), ""))
            elif brace:
                self._to_skip = 0
                self._enter() if brace == b"{" else self._leave()
                if not self.outer:
                    break
            is_optional = symbol == b"*"
        yield from self._end_paragraph("par")

    def _enter(self) -> None:
        if len(self.outer) > MAX_DEPTH:
            raise damaged_file(self._name, "RTF")
        self.outer.append(self._state)
        self._state = replace(self._state)

    def _leave(self) -> None:
        outer = self.outer.pop()
        if (tag := _FLOATING.get(self._state.sink or "")) and outer.sink != self._state.sink:
            self.shown.append("\n")
            inner = "".join(self.texts.pop(self._state.sink or "", []))
            self.texts.setdefault("floating", []).append(f"<{tag}>{inner}</{tag}>")
        self._state = outer if self.outer else self._state  # the last paragraph keeps its style

    def _obey(self, word: str, number: int | None, is_optional: bool) -> Iterator[str]:
        state = self._state
        if state.sink is None:
            return
        if word in _FLOATING or word == "title":
            state.sink = word
            self.shown.append("\n")
        elif word in _UNREAD or (is_optional and word not in _CONTAINERS):
            state.sink = None
        elif word in ("par", "sect", "page", "cell", "nestcell", "row"):
            self.shown.append("\n")
            if state.sink == "body":
                yield from self._end_paragraph(word)
            else:
                self.texts.setdefault(state.sink, []).append("<br><br>")
        elif word == "u" and number is not None:
            self._add(chr(number if 0 <= number <= sys.maxunicode else number % 0x10000))
            self._to_skip = state.stand_ins
        elif word == "line":
            self.shown.append("\n")
            self.texts.setdefault(state.sink, []).append("<br>")
        elif word in specialchars:
            self._add(specialchars[word])
        else:
            self._format(word, number)

    def _format(self, word: str, number: int | None) -> None:
        state, is_on = self._state, number != 0
        if word in _EMPHASES:
            state.emphasis = _EMPHASES[word] if is_on else None
        elif word in ("v", "deleted"):
            state.hidden = is_on
        elif word in ("plain", "nosupersub"):
            state.emphasis = None
            if word == "plain":
                state.hidden, state.font = False, self._default_font
        elif word == "pard":
            state.tag, state.in_table = "p", False
        elif word == "intbl":
            state.in_table = True
        elif number is not None and word in ("f", "deff"):
            state.font = number
            self._default_font = number if word == "deff" else self._default_font
        elif number is not None and word == "uc":
            state.stand_ins = max(0, number)
        elif number is not None and word == "s":
            state.tag = self._tags.get(number, "p")
        elif number is not None and word == "outlinelevel" and state.tag == "p" and 0 <= number < 9:
            state.tag = _tag_of(f"heading {number + 1}")

    def _add_bytes(self, data: bytes) -> None:
        data, self._to_skip = data[self._to_skip :], max(0, self._to_skip - len(data))
        try:
            self._add(data.decode(self._encodings.get(self._state.font, self._encoding), "replace"))
        except LookupError:
            self._add(data.decode("cp1252", "replace"))

    def _add(self, text: str) -> None:
        state = self._state
        if text and state.sink and not state.hidden:
            if family := self._symbol_fonts.get(state.font):
                text = shown_by(family, text)
            parts = self.texts.setdefault(state.sink, [])
            if state.sink != "title":
                self.shown.append(text)
                text = escape(text)
            parts.append(f"<{state.emphasis}>{text}</{state.emphasis}>" if state.emphasis else text)

    def _end_paragraph(self, ending: str) -> Iterator[str]:
        """HTML closes a cell or a row by itself when the next one opens."""
        if ending == "row":
            self._open_row = False
            return
        in_table = self._state.in_table or (ending != "par" and ending.endswith("cell"))
        if in_table != self._open_table:
            yield "<table>" if in_table else "</table>"
            self._open_table, self._open_row = in_table, False
        if in_table and not self._open_row:
            yield "<tr><td>"
            self._open_row = True
        tag = self._state.tag
        inner = "".join(self.texts.pop("body", [])).replace("</sup><sup>", "")
        yield f"<{tag}>{inner}</{tag}>{''.join(self.texts.pop('floating', []))}"
        yield "<td>" if ending == "cell" else ""


def _tag_of(style: str) -> str:
    """A title outranks every heading."""
    if style.startswith("heading"):
        return f"h{min(6, int(style[-1]) + 1)}"
    return "h1" if style == "title" else "figcaption"
