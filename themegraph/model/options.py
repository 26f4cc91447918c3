"""The options of an analysis. They have one name in Python, the CLI and the API."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, ValidationError

from themegraph.errors import InputError, advised, explain
from themegraph.model.document import Value

Algorithm = Literal["louvain", "leiden", "greedy", "fastgreedy"]
Phrases = Annotated[
    list[Annotated[str, Field(max_length=200, strict=True)]], Field(max_length=10_000, strict=False)
]
_Language = Annotated[
    str,
    Field(pattern=r"^[A-Za-z][A-Za-z0-9_-]{1,63}$"),
    advised("give a code such as en or de, or the name of a spaCy pipeline"),
]

DEFAULT_SUMMARY_WORDS = 100
MAX_COUNT = 1_000_000


class Options(Value):
    """How to analyse a document."""

    model_config = ConfigDict(strict=True)

    language: _Language | None = None
    """A language code, or the name of an installed spaCy pipeline. Detected when left out."""
    segmenter: Literal["cohesion", "ec", "pb", "apb"] = "cohesion"
    """How to find segments. ec, pb and apb are the segmentation paper's networks."""
    segments: int | None = Field(None, ge=1, le=10_000)
    """How many segments to cut (for ec, pb and apb: how many subjects). Found when left out."""
    granularity: float = Field(0.0, ge=-10, le=10)
    """Above 0 gives more segments, below 0 fewer."""
    max_segment_words: int | None = Field(None, ge=1, le=MAX_COUNT)
    """No segment has more words, even in code or a table."""
    max_segment_tokens: int | None = Field(None, ge=1, le=MAX_COUNT)
    """No segment has more tokens, as the tokenizer counts them with its special ones."""
    tokenizer: str | None = Field(None, min_length=1, max_length=1000)
    """What counts those tokens: a model on Hugging Face, or a tokenizer.json. The sentence
    encoder's when left out. A service takes only those that its operator allows."""
    communities: Algorithm | None = None
    """How to find themes: louvain, or fastgreedy for ec, pb and apb, when left out."""
    window: int = Field(20, ge=1, le=100)
    """How far apart two nouns or verbs may be, and still co-occur."""
    alpha: float | None = Field(None, gt=0, le=1)
    """The significance level of apb's links. Follows the paragraph count when left out."""
    normalized_modularity: bool = False
    """Also report modularity less that of 30 random networks of the same size."""
    top: int = Field(10, ge=1, le=1000)
    """How many keywords, and how many keyphrases."""
    stop_words: Phrases = []
    """Words and phrases to keep out of the results, in any case or inflection."""
    exclude_speakers: Phrases = []
    """Speakers of a transcript whose turns are left out of the results."""
    summarizer: Literal["coverage", "themerank"] = "coverage"
    """How to choose sentences. themerank is the ThemeRank paper's method."""
    summary_words: int | None = Field(None, ge=1, le=MAX_COUNT)
    """The most words in the summary: 100, unless summary_sentences is given."""
    summary_sentences: int | None = Field(None, ge=1, le=10_000)
    """The most sentences in the summary."""

    @classmethod
    def of(cls, values: Mapping[str, object]) -> Self:
        """Options from a caller's keywords, or an error that names the bad one."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise InputError("invalid_option", f"Bad option. {explain(error)}.") from None

    @property
    def algorithm(self) -> Algorithm:
        """The algorithm that finds themes: the one asked for, or the segmenter's usual one."""
        return self.communities or ("louvain" if self.segmenter == "cohesion" else "fastgreedy")
