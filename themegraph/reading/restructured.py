"""reStructuredText, with Sphinx's directives and roles, which docutils does not know."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser

from themegraph.layout.apparatus import is_prose_table
from themegraph.layout.typography import raised_text
from themegraph.model.document import check_length
from themegraph.reading import text
from themegraph.reading.dates import stated_date
from themegraph.reading.decoding import decode
from themegraph.reading.omissions import VisibleText
from themegraph.reading.passages import Extraction, Piece, with_title

MAX_SUBSTITUTE_CHARACTERS = 300
"""A longer one, used many times over, could make a small file into a huge text."""

MAX_INLINE_WORK = 30_000_000
"""docutils scans the rest of a paragraph at each sign of markup. This much takes about a second."""

_PARAGRAPH_BREAK = re.compile(r"\n[ \t]*+(?:\n|[-*+|] |\+-|#?\d*\. )")
_SETTINGS = {
    "file_insertion_enabled": False,  # so no directive opens a file or a URL
    "raw_enabled": False,
    "report_level": 5,
    "halt_level": 5,
    "syntax_highlight": "none",
    "line_length_limit": 10**9,
}
_DIRECTIVE = re.compile(r"\s*\.\. +([\w:+.-]+?) ?::(.*)")
_NO_PROSE = re.compile(
    r"(?i).*(?:code|include|toc|test|graph|plot|python|highlight|math|table|raw|index|module).*"
    r"|auto.*|image|productionlist|role|meta"
)
"""The directives whose bodies are code, data or settings. Any other's body is read as prose."""
_SPEAKING = ("seealso", "todo", "note", "warning", "impl-detail")
"""The directives whose prose may start on their first line."""
_OPTIONS = re.compile(r"\A(?:[ \t]*:[\w-]+:.*\n?)*")
_ROLE = re.compile(r":[\w:+.-]+:`[~!]?(.*?)(?:\s*<[^<>]*>)?`", re.DOTALL)
_UNSHOWN = re.compile(
    r"(?m)^( *)\.\.(?: (?!\[|[\w:+.-]+ ?::).*)?$(?:\n(?:\1[ \t].*)?$)*+"
    r"|<[^<>\n]*>|:[\w:+.-]{1,40}:(?=`)|\|[^|\n]{1,60}\|"
)
"""Comments, the targets of links, and the names of roles and of substitutions."""
_ASIDES = (
    *(nodes.literal_block, nodes.doctest_block, nodes.math_block, nodes.caption, nodes.footnote),
    *(nodes.citation, nodes.option_group),
)


def read(data: bytes, name: str) -> Extraction:
    """Read a file. Code and directives are asides, and the prose inside a directive is prose."""
    source = decode(data, name)
    check_length(source)
    visible = [VisibleText(_UNSHOWN.sub("", source))]
    work = sum(len(p) * sum(map(p.count, "*`|")) for p in _PARAGRAPH_BREAK.split(source))
    if work <= MAX_INLINE_WORK + 100 * len(source):  # no real file has 100 signs a paragraph
        with suppress(RecursionError):
            markup = _Markup()
            passages = with_title(list(markup.parsed(source, level=0)))
            title, date = markup.fields.get("title"), stated_date(markup.fields.get("date"))
            return Extraction(passages, title, date, warnings=markup.warnings, visible=visible)
    warning = "The markup is too deep or too dense to parse, so it was read as plain text."
    return Extraction(text.passages_of(source), warnings=[warning])


class _Markup:
    def __init__(self) -> None:
        self.fields: dict[str, str] = {}
        self.warnings: list[str] = []
        self._substitutes: dict[str, str] = {}
        self._settings = frontend.get_default_settings(Parser)
        vars(self._settings).update(_SETTINGS)

    def parsed(self, source: str, level: int) -> Iterator[Piece]:
        """Parse some markup. docutils' transforms are slow, and none is needed."""
        document = utils.new_document("<text>", self._settings)
        Parser().parse(source, document)
        for key, definition in document.substitution_defs.items():
            self._substitutes[key] = self._inline(definition)[:MAX_SUBSTITUTE_CHARACTERS]
        return self._pieces(document, level)

    def _pieces(self, parent: nodes.Element, level: int) -> Iterator[Piece]:
        for node in parent.children:
            if isinstance(node, nodes.system_message):
                for block in node.findall(nodes.literal_block):
                    yield from self._unparsed(block.astext(), level)
            elif isinstance(node, nodes.Invisible) or not isinstance(node, nodes.Element):
                continue
            elif isinstance(node, _ASIDES):
                yield Piece(self._inline(node), "aside")
            elif isinstance(node, nodes.title) and isinstance(parent, nodes.section):
                yield Piece(self._inline(node), "heading", level)
            elif isinstance(node, nodes.TextElement):
                yield Piece(self._inline(node))
            elif isinstance(node, nodes.field):
                key, value = map(self._inline, node.children)
                self.fields.setdefault(key.lower(), value)
                yield Piece(f"{key}: {value}", "paragraph" if is_prose_table([value]) else "aside")
            elif isinstance(node, nodes.tgroup) and (figures := self._figures(node)):
                yield Piece(figures, "aside")
            else:
                yield from self._pieces(node, level + isinstance(node, nodes.section))

    def _figures(self, table: nodes.tgroup) -> str | None:
        rows = [list(map(self._inline, row.children)) for row in table.findall(nodes.row)]
        if is_prose_table([cell for row in rows for cell in row]):
            return None
        return "\n".join("\t".join(" ".join(cell.split()) for cell in row) for row in rows)

    def _unparsed(self, source: str, level: int) -> Iterator[Piece]:
        """Read what docutils gave up on: a directive that it does not know, or a slip."""
        first, _, rest = source.partition("\n")
        directive = _DIRECTIVE.match(first)
        if directive and directive[1] == "include":
            self.warnings.append(f"The file includes {directive[2].strip()!r}, which is not read.")
        if not directive or _NO_PROSE.fullmatch(directive[1]):
            yield Piece(source, "aside")
            return
        body = textwrap.dedent(_OPTIONS.sub("", rest))
        if directive[1] in _SPEAKING:
            body = f"{directive[2].strip()}\n{body}"
        elif directive[2].strip():
            yield Piece(directive[2], "aside")
        yield from self.parsed(body, level)

    def _inline(self, node: nodes.Node) -> str:
        if not isinstance(node, nodes.Element):
            return str(node.astext())
        if isinstance(node, nodes.substitution_reference):
            return self._substitutes.get(node["refname"], node.astext())
        if isinstance(node, nodes.problematic):
            return str(role[1] if (role := _ROLE.fullmatch(node.astext())) else node.astext())
        parts: list[str] = []
        for child in node.children:
            if isinstance(child, nodes.superscript):
                parts.append(raised_text("".join(parts[-1:]), child.astext()))
            elif isinstance(child, nodes.footnote_reference | nodes.citation_reference):
                parts[-1:] = [part.rstrip() for part in parts[-1:]]
            elif isinstance(child, nodes.system_message):
                parts += (block.astext() for block in child.findall(nodes.literal_block))
            else:
                parts.append(self._inline(child))
        return ("" if isinstance(node, nodes.TextElement) else "\n").join(parts)
