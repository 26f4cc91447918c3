"""More gold segments, made from the corpora: other layouts, excerpts and digests."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from random import Random

from themegraph.evaluation.segments import GoldSegments
from themegraph.evaluation.task import Gold
from themegraph.layout.plain import structure_of
from training.corpora import CorpusText

Units = list[str]
"""The units of one segment."""


def unbroken(gold: GoldSegments) -> GoldSegments:
    """Return the text as one paragraph."""
    return _joined(gold.id, _segments(gold), " ")


def transcribed(gold: GoldSegments) -> GoldSegments:
    """Return the text as a speech recogniser gives it: no breaks, punctuation or capitals."""
    segments = [
        [" ".join(re.findall(r"[\w']+", unit.lower())) or "uh" for unit in segment]
        for segment in _segments(gold)
    ]
    return _joined(gold.id, segments, " ")


def sections(gold: GoldSegments) -> list[GoldSegments]:
    """Return each segment of three units or more, as a text of its own."""
    return [_joined(gold.id, [segment]) for segment in _segments(gold) if len(segment) >= 3]


def abridged(gold: GoldSegments, random: Random) -> GoldSegments:
    """Return a short article: the first paragraph or two of three to eight segments in a row."""
    segments, count = _segments(gold), random.randint(3, 8)
    first = random.choice([0, random.randint(0, max(0, len(segments) - count))])
    chosen = segments[first : first + count]
    return _joined(gold.id, [segment[: random.choice([1, 1, 2, 2, 3])] for segment in chosen])


def snippets(gold: GoldSegments, random: Random) -> GoldSegments:
    """Return a very short text: the first few sentences of each of two or three segments."""
    segments = _segments(gold)[: random.choice([2, 2, 3])]
    sentences = [re.split(r"(?<=[a-z][.?!]) (?=[A-Z])", " ".join(units)) for units in segments]
    return _in_paragraphs(gold.id, [s[: random.randint(4, 9)] for s in sentences], random)


def whole(document: Gold) -> GoldSegments:
    """Return a document as a text on one subject."""
    return _joined(document.id, [[document.text]])


def without_headings(document: Gold) -> GoldSegments:
    """Return the text cut at its top-level headings, which are taken out."""
    segments: list[Units] = [[]]
    for block in structure_of(document.text).blocks:
        if block.kind == "paragraph":
            segments[-1].append(document.text[block.start : block.end])
        elif block.kind == "heading" and block.level == 1:
            segments.append([])
    return _joined(document.id, segments)


def digest(
    stories: Sequence[CorpusText[GoldSegments]], longest: int, random: Random
) -> GoldSegments:
    """Return an excerpt of three to `longest` sentences from each story, one after another."""
    excerpts = []
    for sentences in map(_sentences, stories):
        length = random.randint(3, longest)
        first = random.choice([0, random.randint(0, max(0, len(sentences) - length))])
        excerpts.append(sentences[first : first + length])
    return _in_paragraphs(stories[0].gold.id, excerpts, random)


def with_other_breaks(story: CorpusText[GoldSegments], random: Random) -> GoldSegments:
    """Return a story with a few sentences to a paragraph, or with no breaks at all."""
    return _in_paragraphs(story.gold.id, [_sentences(story)], random)


def lively_talk(stretches: Sequence[GoldSegments], random: Random) -> GoldSegments:
    """Return some turns from each of these unrelated stretches of talk, interjections and all."""
    segments = []
    for stretch in stretches:
        turns, count = _segments(stretch)[0], random.randint(15, 50)
        first = random.randint(0, max(0, len(turns) - count))
        segments.append(turns[first : first + count])
    return _joined(stretches[0].id, segments)


def short_talk(stretches: Sequence[GoldSegments], random: Random) -> GoldSegments:
    """Return a few of the longer turns from each of these unrelated stretches of talk."""
    segments = []
    for stretch in stretches:
        everything = _segments(stretch)[0]
        turns = [turn for turn in everything if 12 <= len(turn.split()) <= 90] or everything
        first = random.randint(0, max(0, len(turns) - 8))
        segments.append(turns[first : first + random.randint(4, 12)])
    return _joined(stretches[0].id, segments)


def _in_paragraphs(name: str | None, stories: list[list[str]], random: Random) -> GoldSegments:
    size = random.choice([1, 1, 1, 2, 3, 4, 6])
    segments = [[" ".join(s[i : i + size]) for i in range(0, len(s), size)] for s in stories]
    return _joined(name, segments, random.choice(["\n\n", "\n\n", " "]))


def _sentences(story: CorpusText[GoldSegments]) -> list[str]:
    tokens, body = story.tokens, ~story.tokens.in_heading
    spans = zip(tokens.sentence_start[body], tokens.sentence_end[body], strict=True)
    return [story.gold.text[start:end] for start, end in spans] or [story.gold.text]


def _segments(gold: GoldSegments) -> list[Units]:
    units = (gold.text[start:end].strip() for start, end in pairwise([*gold.starts, None]))
    runs = groupby(zip(gold.labels, units, strict=True), key=lambda pair: pair[0])
    return [[unit for _, unit in run] for _, run in runs]


def _joined(name: str | None, segments: list[Units], between: str = "\n\n") -> GoldSegments:
    """The text keeps the id of the document that it is made from, and so stays in its fold."""
    units = [unit for segment in segments for unit in segment]
    return GoldSegments(
        id=name,
        text=between.join(units),
        language="en",
        starts=list(accumulate((len(unit) + len(between) for unit in units[:-1]), initial=0)),
        labels=[str(label) for label, segment in enumerate(segments) for _ in segment],
    )
