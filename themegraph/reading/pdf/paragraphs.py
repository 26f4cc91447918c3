"""Lines as paragraphs, rejoined across columns, pages and whatever is printed between."""

from dataclasses import dataclass
from itertools import accumulate

from themegraph.layout.apparatus import is_caption, is_contents_entry
from themegraph.layout.headings import numbered_level
from themegraph.layout.speakers import turn_labels, turn_openers
from themegraph.layout.typography import BULLETS, LIST_MARKER, ends_sentence
from themegraph.reading.passages import Piece, with_worded_headings
from themegraph.reading.pdf.glyphs import Style
from themegraph.reading.pdf.lines import Line
from themegraph.reading.pdf.roles import PrintedBlock, assign_roles
from themegraph.reading.pdf.typography import USUAL_LEADING, is_larger, leadings

NEIGHBOURS = 8
"""How many lines, above and below, show where a column's edges are."""
PARAGRAPH_GAP = 1.22
"""Lines this much further apart than usual are in different paragraphs."""
INDENT = 0.6
"""In type sizes."""


@dataclass(frozen=True)
class PageLayout:
    """What a document's lines show as a whole. Lines are keyed by identity."""

    body: Style
    leading: dict[float, float]
    edges: dict[int, tuple[float, float]]
    turns: set[int]

    def continues(self, above: Line, line: Line) -> bool:
        """Whether a line goes on with the paragraph of the line printed just above it."""
        size = line.style.size
        step = line.bottom - above.bottom
        if not line.shares_column(above) or step < -size or not self._alike(above, line):
            return False
        display = is_larger(line.style, self.body) or line.style.bold > self.body.bold
        usual = max(
            USUAL_LEADING * size, self.leading.get(self.body.size, 0) * size / self.body.size
        )
        if step > PARAGRAPH_GAP * self.leading.get(size, usual):
            return False
        if display and len(above.text) < 120 and not ends_sentence(above.text):
            return not numbered_level(line.text) and not is_contents_entry(above.text)
        return self._runs_on(above, line, indent=line.left - above.left)

    def resumes(self, paragraph: list[Line], line: Line) -> bool:
        """Whether a line takes up a paragraph after a column, a page or a figure has cut it."""
        last = paragraph[-1]
        if not self._alike(last, line):
            return False
        below = line.shares_column(last) and line.bottom > last.bottom
        if below or ends_sentence(last.text):
            if line.text[0].islower() and not LIST_MARKER.match(line.text):
                return not ends_sentence(last.text)
            if below or len(paragraph) == 1 or self.edges[id(last)][1] - last.right > 1:
                return False
        return self._runs_on(last, line, indent=line.left - self.edges[id(line)][0])

    def _alike(self, above: Line, line: Line) -> bool:
        one, other = above.style, line.style
        mid_sentence = not ends_sentence(above.text) and not self._is_short(above, line)
        if mid_sentence and above.closing == line.opening:
            return True
        if is_larger(one, other) or is_larger(other, one) or (above.cells > 2) != (line.cells > 2):
            return mid_sentence and line.text[0].islower() and abs(one.size - other.size) <= 1
        if one.bold == other.bold and one.fixed == other.fixed and not numbered_level(above.text):
            return True
        # Emphasis may happen to fill a line, in the middle of a sentence.
        return one[1:] == other[1:] or (mid_sentence and line.text[0].islower())

    def _runs_on(self, above: Line, line: Line, indent: float) -> bool:
        if line.text[0] in BULLETS or line.opens_note or id(line) in self.turns:
            return False
        if is_contents_entry(above.text):
            return False
        closed = ends_sentence(above.text) or above.text.endswith((":", ";", "; and", "; or"))
        if LIST_MARKER.match(line.text) or is_caption(line.text):
            set_in = indent > INDENT * line.style.size and above.text[-1] == ","
            return not (closed or set_in or self._is_short(above, line))
        if not closed and (
            line.text[0].islower() or (above.text[-1] in ",-" and above.text.count(" ") > 2)
        ):
            return True
        if closed and line.opening.bold > above.closing.bold:
            return False
        hanging = LIST_MARKER.match(above.text)
        if closed and indent > INDENT * line.style.size and not hanging:
            return False
        return not self._is_short(above, line, slack=1 if closed else 4)

    def _is_short(self, above: Line, line: Line, slack: float = 1) -> bool:
        """Whether the next word would have fitted on the line above, with type sizes to spare."""
        room = self.edges[id(above)][1] - above.right
        needed = line.first_word_width if line.text[0] < "\u2e80" else line.style.size
        return room > needed + slack * line.style.size


def passages_of(pages: list[list[Line]], body: Style) -> list[Piece]:
    """Return the passages of some pages, whose lines are in reading order."""
    lines = [line for page in pages for line in page]
    texts = [line.text for line in lines]
    turns = {id(lines[i]) for i in turn_openers(texts)}
    labels = turn_labels(texts) if turns else {}
    spoken = {id(lines[i]) for i, label in labels.items() if label.speaker and label.times}
    layout = PageLayout(body, leadings(pages), _edges(lines), turns)
    blocks: list[PrintedBlock] = []
    for line in lines:
        if blocks and layout.continues(blocks[-1].lines[-1], line):
            blocks[-1].lines.append(line)
        else:
            blocks.append(PrintedBlock([line]))
    assign_roles(blocks, body)
    for block in blocks:
        if id(block.lines[0]) in spoken:  # "Host  0:03" looks like a row of a table
            block.kind, block.level = "paragraph", 0
    return with_worded_headings(_paged(_rejoined(blocks, layout)))


def _edges(lines: list[Line]) -> dict[int, tuple[float, float]]:
    """The left and right edge of each line's column."""
    edges = {}
    for i, line in enumerate(lines):
        near = [
            other
            for other in lines[max(0, i - NEIGHBOURS) : i + NEIGHBOURS + 1]
            if other.style.size == line.style.size and line.shares_column(other)
        ] or [line]
        # The second furthest, where there are enough: one line may overrun, or span two columns.
        spare = len(near) > NEIGHBOURS
        lefts, rights = sorted(o.left for o in near), sorted(o.right for o in near)
        edges[id(line)] = lefts[spare], rights[-1 - spare]
    return edges


def _rejoined(blocks: list[PrintedBlock], layout: PageLayout) -> list[PrintedBlock]:
    """Paragraphs made whole. The notes and figures that cut one come after it."""
    joined: list[PrintedBlock] = []
    unfinished: PrintedBlock | None = None
    for block in blocks:
        if block.lines[0].layer:
            joined.append(block)
            continue
        if (
            block.kind == "paragraph"
            and unfinished
            and layout.resumes(unfinished.lines, block.lines[0])
        ):
            unfinished.lines += block.lines
            continue
        joined.append(block)
        if block.kind != "aside":
            unfinished = block if block.kind == "paragraph" else None
    return joined


def _paged(blocks: list[PrintedBlock]) -> list[Piece]:
    """The blocks as passages, marked where each page starts."""
    passages = []
    pages = 0
    for block in blocks:
        offsets = accumulate((len(line.text) + 1 for line in block.lines), initial=0)
        marks: list[int] = []
        for line, offset in zip(block.lines, offsets, strict=False):
            marks += [offset] * (line.page + 1 - pages)
            pages = max(pages, line.page + 1)
        text = "\n".join(line.text for line in block.lines)
        passages.append(Piece(text, block.kind, block.level, marks=tuple(marks)))
    return passages
