"""More gold segments, made from the corpora: other layouts, excerpts and digests."""

import re
from itertools import accumulate, groupby, pairwise
from random import Random

from themegraph.evaluation.segments import GoldSegments
from themegraph.evaluation.task import Gold
from themegraph.language.parsing import parse
from themegraph.layout.plain import structure_of
from themegraph.model.document import Document
from themegraph.model.options import Options

Passage = list[str]
"""The units of one segment."""


def unbroken(gold: GoldSegments) -> GoldSegments:
    """The text as one paragraph."""
    return _joined(_passages(gold), " ")


def transcribed(gold: GoldSegments) -> GoldSegments:
    """The text as a speech recogniser gives it: no breaks, punctuation or capitals."""
    passages = [
        [" ".join(re.findall(r"[\w']+", unit.lower())) or "uh" for unit in passage]
        for passage in _passages(gold)
    ]
    return _joined(passages, " ")


def sections(gold: GoldSegments) -> list[GoldSegments]:
    """Each segment of three units or more, as a text of its own."""
    return [_joined([passage]) for passage in _passages(gold) if len(passage) >= 3]


def without_headings(document: Gold) -> GoldSegments:
    """The text cut at its top-level headings, which are taken out."""
    passages: list[Passage] = [[]]
    for block in structure_of(document.text).blocks:
        if block.kind == "paragraph":
            passages[-1].append(document.text[block.start : block.end])
        elif block.kind == "heading" and block.level == 1:
            passages.append([])
    return _joined(passages)


def digest(sources: list[list[str]], stories: int, longest: int, random: Random) -> GoldSegments:
    """A text of excerpts from unrelated documents, which are given as sentences."""
    excerpts = []
    for sentences in random.sample(sources, stories):
        length = random.randint(3, longest)
        first = random.choice([0, random.randint(0, max(0, len(sentences) - length))])
        excerpts.append(sentences[first : first + length])
    return in_paragraphs(excerpts, random)


def short_talk(sections: list[GoldSegments], random: Random) -> GoldSegments:
    """A few of the longer turns from each of one to three unrelated stretches of talk."""
    passages = []
    for section in random.sample(sections, random.choice([1, 2, 2, 3])):
        turns = [turn for turn in _passages(section)[0] if 12 <= len(turn.split()) <= 90]
        first = random.randint(0, max(0, len(turns) - 8))
        passages.append(turns[first : first + random.randint(4, 12)])
    return _joined([*filter(None, passages)] or _passages(sections[0]))


def in_paragraphs(stories: list[list[str]], random: Random) -> GoldSegments:
    """A segment from each list of sentences, a few to a paragraph or with no breaks at all."""
    size = random.choice([1, 1, 1, 2, 3, 4, 6])
    passages = [[" ".join(s[i : i + size]) for i in range(0, len(s), size)] for s in stories]
    return _joined(passages, random.choice(["\n\n", "\n\n", " "]))


def sentences_of(document: Gold) -> list[str]:
    tokens = parse(Document(text=document.text), Options(language="en"))
    body = ~tokens.in_heading
    spans = zip(tokens.sentence_start[body], tokens.sentence_end[body], strict=True)
    return [document.text[start:end] for start, end in spans]


def _passages(gold: GoldSegments) -> list[Passage]:
    units = (gold.text[start:end].strip() for start, end in pairwise([*gold.starts, None]))
    runs = groupby(zip(gold.labels, units, strict=True), key=lambda pair: pair[0])
    return [[unit for _, unit in run] for _, run in runs]


def _joined(passages: list[Passage], between: str = "\n\n") -> GoldSegments:
    units = [unit for passage in passages for unit in passage]
    return GoldSegments(
        text=between.join(units),
        language="en",
        starts=list(accumulate((len(unit) + len(between) for unit in units[:-1]), initial=0)),
        labels=[str(label) for label, passage in enumerate(passages) for _ in passage],
    )
