"""An Analysis: the result, in the same shape from every interface.

Every offset counts code points in `Analysis.text`.
"""

from themegraph.model.display import html_views
from themegraph.model.document import Metadata, Span, Value


class Passage(Value):
    """A stretch of the text, and where a reader finds it in the source."""

    start: int
    end: int
    page: int | None = None
    """The page on which it starts, from 1."""
    start_time: float | None = None
    """Seconds into the recording."""
    end_time: float | None = None


class Segment(Passage):
    """A stretch on one subject. Segments cover the text without gap or overlap."""

    label: str
    headings: list[str] = []
    """The headings over its first text, from the top one down."""
    theme: int | None
    """The id of the theme that most of its words belong to, if any has one."""
    keyphrases: list[str]
    key_sentence: str | None = None
    """The sentence of its own that best states its subject, if it has one that can be quoted."""


class Keyword(Value):
    """A single word, ranked by ThemeRank."""

    word: str
    themerank: float
    isf: int
    """The number of sentences that contain the word."""


class Keyphrase(Value):
    """A phrase that says what the text is about, with the offsets of each mention."""

    text: str
    score: float
    mentions: list[Span]


class SummarySentence(Passage):
    """A whole sentence of the text that the summary quotes."""

    text: str
    rank: int
    """1 for the sentence that was chosen first."""
    score: float
    keywords: list[str]
    """The words that earned it its place."""
    speaker: str | None = None


class Theme(Value):
    """A community of words that occur together."""

    id: int
    label: str
    words: list[str]


class Analysis(Value):
    """The segments, keywords, keyphrases, summary and themes of one document."""

    id: str | None
    title: str | None
    language: str
    date: str | None = None
    metadata: Metadata = {}
    text: str
    warnings: list[str]
    segments: list[Segment]
    keywords: list[Keyword]
    keyphrases: list[Keyphrase]
    summary: list[SummarySentence]
    themes: list[Theme]
    modularity: float
    normalized_modularity: float | None = None

    def _repr_html_(self) -> str:
        """How a notebook shows it."""
        return html_views["Analysis"](self)
