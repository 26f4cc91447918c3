"""The view of one document. The more there is beside its Analysis, the more the view shows."""

import hashlib
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import isclose
from operator import attrgetter
from typing import NamedTuple

from markupsafe import Markup, escape

from themegraph.layout.plain import blocks_of
from themegraph.model.analysis import Analysis, Keyphrase, Segment, SummarySentence
from themegraph.model.concordance import Concordance
from themegraph.model.document import Block, Span, Structure
from themegraph.model.options import Options
from themegraph.model.questions.graph import Explanation, Graph
from themegraph.report.drawing import Drawing, Node, draw, radii
from themegraph.report.marks import Highlight, Layer, layer_of, marked
from themegraph.summaries.selection import summarize

GRAPH_WORDS = 28
FLOWS_A_WORD = 2
MAJOR_WORDS = 5
GRAPH_WIDTH = 400
SUMMARY_WORDS = (50, 100, 200, 400, 800)  # document.css has a rule for each, and one more
SAME_LENGTH = 0.15  # as a share
LABEL_ROOM = 16  # for a timestamp before a speaker's name


class AnalysisDetails(NamedTuple):
    """What an analysis leaves beside its Analysis, in memory or in the store."""

    structure: Structure
    concordance: Concordance
    options: Options
    graph: Graph


class Paragraph(NamedTuple):
    """A block of the text, marked up."""

    kind: str
    speaker: str | None
    """Unless the paragraph opens with the name already."""
    html: Markup


@dataclass(frozen=True)
class DocumentView:
    """All that the templates need to show one document."""

    analysis: Analysis
    details: AnalysisDetails | None = None
    explanations: Sequence[Explanation] = field(default_factory=list)
    """Those that a file carries with it, since it has no server to ask."""
    word_url: Callable[[str], str] | None = None
    """Where a server explains a word."""
    cited: Span | None = None
    """The passage that the reader came for."""

    @property
    def title(self) -> str:
        """What to call the document."""
        return self.analysis.title or self.analysis.id or "Untitled text"

    @cached_property
    def key(self) -> str:
        """Starts every id, so that many views fit in one file."""
        content = f"{self.analysis.id}\n{self.analysis.text}"
        return f"d{hashlib.sha256(content.encode()).hexdigest()[:8]}"

    @cached_property
    def hues(self) -> dict[int | None, int | None]:
        """By theme. Those that cover the most text come first, and so never share a colour."""
        cover = Counter({theme.id: 0 for theme in self.analysis.themes})
        for segment in self.analysis.segments:
            if segment.theme is not None:
                cover[segment.theme] += segment.end - segment.start
        for word in self.details.graph.nodes if self.details else []:
            if word.theme is not None:
                cover[word.theme] += 1
        return {None: None, **{theme: hue for hue, (theme, _) in enumerate(cover.most_common())}}

    def hue_of(self, word: str) -> int | None:
        """Return the colour of a word's theme."""
        themes = (theme.id for theme in self.analysis.themes if word in theme.words)
        return self.hues[next(themes, None)]

    def word_link(self, word: str) -> str | None:
        """Return where a word is explained, if it is."""
        if self.word_url:
            return self.word_url(word)
        words = [explanation.word for explanation in self.explanations]
        return f"#{self.key}-word-{words.index(word)}" if word in words else None

    @cached_property
    def summaries(self) -> list[list[SummarySentence]]:
        """The Analysis's own summary, and those whose lengths differ enough, shortest first."""
        summaries = [self.analysis.summary] if self.analysis.summary else []
        if self.details:
            structure, concordance, options, _ = self.details
            text, segments = self.analysis.text, self.analysis.segments
            for words in SUMMARY_WORDS:
                length = {"summary_words": words, "summary_sentences": None}
                sized = options.model_copy(update=length)
                other = summarize(text, structure, concordance, segments, sized)
                found, known = self.length_of(other), map(self.length_of, summaries)
                if other and not any(isclose(found, n, rel_tol=SAME_LENGTH) for n in known):
                    summaries.append(other)
        return sorted(summaries, key=self.length_of)

    def length_of(self, summary: list[SummarySentence]) -> int:
        """In words."""
        if not self.details:
            return sum(len(sentence.text.split()) for sentence in summary)
        concordance = self.details.concordance
        sentences = concordance.sentence_start.searchsorted([s.start for s in summary])
        return int(concordance.sentence_words[sentences].sum())

    @cached_property
    def drawing(self) -> Drawing | None:
        """The highest-ranking words, each with its strongest flows. All would be a tangle."""
        if not (self.details and self.details.graph.nodes):
            return None
        flows = [edge for edge in self.details.graph.edges if edge.type == "THEME_FLOWS"]
        flows.sort(key=lambda flow: (-(flow.count or 0), -flow.weight, flow.source, flow.target))
        telling = {flow.source for flow in flows} | {k.word for k in self.analysis.keywords}
        words = [w for w in self.details.graph.nodes if w.themerank or w.name in telling]
        place = {word.name: number for number, word in enumerate(words)}
        edges, drawn = [], Counter[int]()
        for source, target in ((place[flow.source], place[flow.target]) for flow in flows):
            if drawn[source] < FLOWS_A_WORD or not drawn[target]:
                edges.append((source, target))
                drawn.update((source, target))
        sizes = radii([word.themerank for word in words], 3.5, 21)
        nodes = [
            Node(
                word.name,
                self.hues[word.theme],
                radius,
                major=number < MAJOR_WORDS,
                link=self.word_link(word.name),
                note=f"ThemeRank {word.themerank:.2f}",
            )
            for number, (word, radius) in enumerate(zip(words, sizes, strict=True))
        ]
        return draw(nodes, edges, GRAPH_WIDTH, 120 + 9 * len(nodes))

    def paragraphs(self, segment: Segment) -> Iterator[Paragraph]:
        """All of a segment's text, cut where blocks start, but for a heading that is the title."""
        text, blocks, by_start = self.analysis.text, self._blocks, attrgetter("start")
        first = bisect_right(blocks, segment.start, key=by_start)
        inside = blocks[first : bisect_left(blocks, segment.end, key=by_start)]
        opened = blocks[first - 1] if first else Block(start=0, end=0)
        cuts = [segment.start, *map(by_start, inside), segment.end]
        for block, start, end in zip([opened, *inside], cuts, cuts[1:], strict=False):
            wording = text[start:end].rstrip()
            if wording and not (start == 0 and self.opens_with_title):
                html = marked(text, (start, start + len(wording)), self._layers)
                named = (
                    block.speaker and block.speaker in wording[: len(block.speaker) + LABEL_ROOM]
                )
                yield Paragraph(block.kind, None if named else block.speaker, html)

    @cached_property
    def opens_with_title(self) -> bool:
        """Whether the text's first heading is its title, which the page shows already."""
        return any(
            block.kind == "heading" and self.analysis.text[: block.end] == self.title
            for block in self._blocks[:1]
        )

    @cached_property
    def _blocks(self) -> list[Block]:
        return self.details.structure.blocks if self.details else blocks_of(self.analysis.text)

    @cached_property
    def _layers(self) -> list[Layer]:
        cited = (
            [Highlight(*self.cited, '<span class="cited">', "</span>", "cited")]
            if self.cited
            else []
        )
        return [layer_of(cited), layer_of(self._sentences()), layer_of(self._mentions())]

    def _sentences(self) -> Iterator[Highlight]:
        """Those that are quoted anywhere, each with the summaries that it is in."""
        classes = {
            (sentence.start, sentence.end): "sentence"
            for explanation in self.explanations
            for sentence in explanation.sentences
        }
        for number, summary in enumerate(self.summaries):
            for span in ((sentence.start, sentence.end) for sentence in summary):
                classes[span] = f"{classes.get(span, 'sentence')} in-{number}"
        for (start, end), names in classes.items():
            yield Highlight(
                start, end, f'<span class="{names}">', "</span>", f"{self.key}-at-{start}"
            )

    def _mentions(self) -> Iterator[Highlight]:
        for keyphrase in self.analysis.keyphrases:
            opening, closing = '<mark class="phrase">', "</mark>"
            if link := self.phrase_link(keyphrase):
                # The keyboard has the lists: thousands of stops in the text would be in its way.
                opening = f'<a href="{escape(link)}" data-word tabindex="-1">{opening}'
                closing += "</a>"
            yield from (Highlight(*mention, opening, closing) for mention in keyphrase.mentions)

    def phrase_link(self, keyphrase: Keyphrase) -> str | None:
        """Return where a keyphrase's leading word is explained."""
        word = self.details and leading_word(keyphrase, self.details.concordance)
        return self.word_link(word) if word else None


def leading_word(keyphrase: Keyphrase, concordance: Concordance) -> str | None:
    """The word of a keyphrase that ranks highest."""
    tokens = concordance.start.searchsorted(keyphrase.mentions[0] if keyphrase.mentions else (0, 0))
    words = concordance.word[slice(*tokens)]
    return concordance.terms[words[concordance.themerank[words].argmax()]] if len(words) else None
