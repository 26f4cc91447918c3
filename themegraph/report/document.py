"""The view of one document. The more there is beside its Analysis, the more the view shows."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import isclose
from typing import NamedTuple

from markupsafe import Markup, escape

from themegraph.layout.plain import structure_of
from themegraph.model.analysis import Analysis, Segment, SummarySentence
from themegraph.model.concordance import Concordance
from themegraph.model.document import Span, Structure
from themegraph.model.options import Options
from themegraph.model.questions.graph import Explanation, Graph, PhraseExplanation
from themegraph.model.questions.search import SimilarDocument
from themegraph.report.colours import hue
from themegraph.report.drawing import Drawing, Node, draw, radii
from themegraph.report.marks import Highlight, Layer, layer_of, marked
from themegraph.report.paragraphs import Paragraph, paragraphs_in, speech_from
from themegraph.summaries.selection import summarize

GRAPH_WORDS = 28
FLOWS_A_WORD = 2
MAJOR_WORDS = 5
GRAPH_WIDTH = 400
SUMMARY_WORDS = (50, 100, 200, 400, 800)  # document.css has a rule for each, and one more
BRIEF_CHARACTERS = 600  # about the 100 words of a summary
SAME_LENGTH = 0.15  # as a share


class AnalysisDetails(NamedTuple):
    """What an analysis leaves beside its Analysis, in memory or in the store."""

    structure: Structure
    concordance: Concordance
    options: Options
    graph: Graph


class LabelledPassage(NamedTuple):
    """A passage of the document, and the topic of its collection that it is in."""

    start: int
    end: int
    topic: int
    label: str


class TopicShare(NamedTuple):
    """A topic's first passage in the document, and how much of the text is on it, from 0 to 1."""

    first: LabelledPassage
    share: float


class Links(NamedTuple):
    """The addresses at which a server explains a word or a keyphrase, and shows the rest."""

    word: Callable[[str], str]
    phrase: Callable[[str], str]
    topic: Callable[[int], str]
    document: Callable[[str], str]


@dataclass(frozen=True)
class DocumentView:
    """All that the templates need to show one document."""

    analysis: Analysis
    details: AnalysisDetails | None = None
    explanations: Sequence[Explanation] = field(default_factory=list)
    """Those that a file carries with it, since it has no server to ask."""
    phrases: Sequence[PhraseExplanation] = field(default_factory=list)
    """The same for its keyphrases."""
    passages: Sequence[LabelledPassage] = field(default_factory=list)
    """Those that are in a topic of the document's collection."""
    similar: Sequence[SimilarDocument] = field(default_factory=list)
    links: Links | None = None
    cited: Span | None = None
    """The passage that the reader came for."""

    @property
    def title(self) -> str:
        """What to call the document."""
        name = self.analysis.id or "Untitled text"
        return self.analysis.title or (f"Document {name}" if name.isdecimal() else name)

    @property
    def is_brief(self) -> bool:
        """Whether the text is as quickly read as its summary, as a review or an answer is."""
        return len(self.analysis.text) <= BRIEF_CHARACTERS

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
        if self.links:
            return self.links.word(word)
        words = [explanation.word for explanation in self.explanations]
        return f"#{self.key}-word-{words.index(word)}" if word in words else None

    def phrase_link(self, text: str) -> str | None:
        """Return where a keyphrase is explained, if it is."""
        if self.links:
            return self.links.phrase(text)
        texts = [phrase.text for phrase in self.phrases]
        return f"#{self.key}-phrase-{texts.index(text)}" if text in texts else None

    @cached_property
    def topics(self) -> list[TopicShare]:
        """The collection's topics that the document has, those with most of its text first."""
        first = {passage.topic: passage for passage in reversed(self.passages)}
        cover = Counter[int]()
        for passage in self.passages:
            cover[passage.topic] += passage.end - passage.start
        length = len(self.analysis.text)
        return [TopicShare(first[topic], size / length) for topic, size in cover.most_common()]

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

    def paragraphs(self, segment: Segment) -> list[Paragraph]:
        """Return all of a segment's text, but for a heading that is the title."""
        found = paragraphs_in(self.analysis.text, self._structure, (segment.start, segment.end))
        return [own for own in found if own.span[0] or not self.opens_with_title]

    def html_of(self, paragraph: Paragraph) -> Markup:
        """Return a paragraph's text, with its passages, sentences and keyphrases marked."""
        return marked(self.analysis.text, paragraph.span, self._layers)

    @cached_property
    def opens_with_title(self) -> bool:
        """Whether the text's first heading is its title, which the page shows already."""
        return any(
            block.kind == "heading" and self.analysis.text[: block.end] == self.title
            for block in self._structure.blocks[:1]
        )

    @cached_property
    def _structure(self) -> Structure:
        return self.details.structure if self.details else structure_of(self.analysis.text)

    @cached_property
    def _layers(self) -> list[Layer]:
        cited = [Highlight.span(self.cited, "cited", "cited")] if self.cited else []
        anchored = self._passages(), cited, self._sentences()
        return [*(layer_of(map(self._shown, own)) for own in anchored), layer_of(self._mentions())]

    def _shown(self, mark: Highlight) -> Highlight:
        """A mark's id is on its start, which must not lie in the title or in a turn's label."""
        start, blocks = mark.start, self._structure.blocks
        if self.opens_with_title and len(blocks) > 1:
            start = max(start, blocks[1].start)
        return mark._replace(start=speech_from(self.analysis.text, self._structure, start))

    def _passages(self) -> Iterator[Highlight]:
        for start, end, topic, label in self.passages:
            opening = f'<span class="passage {hue(topic)}" data-topic="{escape(label)}">'
            yield Highlight(start, end, opening, "</span>", f"{self.key}-passage-{start}")

    def _sentences(self) -> Iterator[Highlight]:
        """All that a panel may lead to, each with the summaries that it is in."""
        classes: dict[Span, str] = {}
        if self.details:
            concordance = self.details.concordance
            starts, ends = concordance.sentence_start.tolist(), concordance.sentence_end.tolist()
            classes = dict.fromkeys(zip(starts, ends, strict=True), "sentence")
        for number, summary in enumerate(self.summaries):
            for span in ((sentence.start, sentence.end) for sentence in summary):
                classes[span] = f"{classes.get(span, 'sentence')} in-{number}"
        for span, names in classes.items():
            yield Highlight.span(span, names, f"{self.key}-at-{span[0]}")

    def _mentions(self) -> Iterator[Highlight]:
        for keyphrase in self.analysis.keyphrases:
            opening, closing = '<mark class="phrase">', "</mark>"
            if link := self.phrase_link(keyphrase.text):
                # The keyboard has the lists: thousands of stops in the text would be in its way.
                opening = f'<a href="{escape(link)}" data-word tabindex="-1">{opening}'
                closing += "</a>"
            yield from (Highlight(*mention, opening, closing) for mention in keyphrase.mentions)
