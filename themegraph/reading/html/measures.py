"""How much prose, text and link text each of a page's elements holds."""

import re
from collections.abc import Iterable
from itertools import accumulate

from themegraph.layout.typography import CJK, ends_sentence
from themegraph.reading.html import names
from themegraph.reading.html.elements import Box
from themegraph.reading.html.passages import MAX_LINK_SHARE, Run, WebText

MIN_PROSE_CHARACTERS = 80
"""A run this long is prose even without a full stop."""
MIN_STORY_CHARACTERS = 1000
"""This much prose can be an article by itself."""
SCRAP_COST = 15
"""What a run that is not prose counts against an element, in characters, beside its links."""
RUNS_SAMPLED = 12

_TEXT_TAGS = frozenset(["p", "li", "dt", "dd", "table", "pre", "blockquote"])
_IDEOGRAPH = re.compile(f"[{CJK}]")


class Totals:
    """Sums of a number over the runs that an element holds. Call it with the element."""

    def __init__(self, numbers: Iterable[float]) -> None:
        self.before = list(accumulate(numbers, initial=0.0))
        self.whole = self.before[-1]

    def __call__(self, box: Box) -> float:
        """Return the sum over an element's runs."""
        return self.before[box.end] - self.before[box.first]


class Measures:
    """A page's runs and elements, measured in characters."""

    def __init__(self, page: WebText) -> None:
        self.runs, self.boxes = page.runs, page.boxes
        self.run_prose = [_prose_characters(run) for run in self.runs]
        self.run_worth = [
            prose or _scrap_worth(run) for prose, run in zip(self.run_prose, self.runs, strict=True)
        ]
        """How far each run speaks for being in the article, or against it."""
        self.prose = Totals(self.run_prose)
        self.size = Totals(len(run.piece.text) for run in self.runs)
        self.links = Totals(run.linked * len(run.piece.text) for run in self.runs)
        self.names = {box: names.names_of(box) for box in self.boxes if box.attributes}

    def is_plain_prose(self, box: Box) -> bool:
        """Whether an element has prose, and few links."""
        return self.prose(box) > 0 and self.links(box) < self.size(box) / 8

    def is_scraps(self, box: Box) -> bool:
        """Whether an element is mostly links and labels, as an article's list or table is not."""
        if self.prose(box) >= self.size(box) / 2:
            return False
        return self.links(box) > self.size(box) / 5 or not any(
            run.tag in _TEXT_TAGS or run.piece.kind == "heading"
            for run in self.runs[box.first : min(box.end, box.first + RUNS_SAMPLED)]
        )


def _prose_characters(run: Run) -> float:
    """Count a run's characters outside links, if it reads as prose. An ideograph counts three."""
    text = run.piece.text
    size = len(text) * (3 if _IDEOGRAPH.match(text) else 1)
    is_prose = size >= MIN_PROSE_CHARACTERS or (ends_sentence(text) and size > SCRAP_COST)
    return size * (1 - run.linked) if is_prose and run.linked < MAX_LINK_SHARE else 0


def _scrap_worth(run: Run) -> float:
    """Headings, lists, tables and code are an article's own, unless they are links."""
    size = len(run.piece.text)
    if not size or (run.piece.kind == "heading" and not run.linked):
        return 0
    if run.linked < 1 - MAX_LINK_SHARE and (run.tag in _TEXT_TAGS or ends_sentence(run.piece.text)):
        return size / 2
    return -SCRAP_COST - run.linked * size
