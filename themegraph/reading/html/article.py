"""Which runs of a web page are its article, and which are the site around it.

A tag or a role that says "navigation" is strong evidence. A word in a class name is not: it
removes an element only together with a second sign, from what the element holds or where it is.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate

from themegraph.layout.typography import CJK, ends_sentence
from themegraph.reading.html import names
from themegraph.reading.html.elements import Box
from themegraph.reading.html.passages import MAX_LINK_SHARE, Page, Run

MIN_PROSE_CHARACTERS = 80
"""A run this long is prose even without a full stop."""
MIN_STORY_CHARACTERS = 1000
"""An element that is marked as the article is believed if it has this much prose."""
MAX_TEASER_CHARACTERS = 700
MAX_TEASER_RUNS = 12
CONTENT_SHARE = 0.5
"""An element with this share of a page's prose is content, whatever it is called."""
CORE_SHARE = 0.6
"""The article is grown from the smallest element that has this share of the likely prose."""
MAX_COMMENTS_RATIO = 20
"""Comments that outweigh what they follow by more than this are what the page is for."""
SCRAP_COST = 15
"""What a run that is not prose counts against an element, in characters, beside its links."""

_TEXT_TAGS = frozenset(["p", "li", "dt", "dd", "table", "pre", "blockquote"])
_IDEOGRAPH = re.compile(f"[{CJK}]")


def outside_article(page: Page) -> dict[int, str]:
    """Return the runs that are not the article, by index, each with the name of where it is."""
    left_out = _Sieve(page).sifted()
    is_empty = not any(run.piece.text for i, run in enumerate(page.runs) if i not in left_out)
    return {} if is_empty else left_out


class _Totals:
    """Sums of a number over the runs that an element holds."""

    def __init__(self, numbers: Iterable[float]) -> None:
        self.before = list(accumulate(numbers, initial=0.0))
        self.whole = self.before[-1]

    def __call__(self, box: Box) -> float:
        return self.before[box.end] - self.before[box.first]


class _Sieve:
    """A page's runs, and those of them that are left out so far."""

    def __init__(self, page: Page) -> None:
        self.runs, self.boxes = page.runs, page.boxes
        self.left_out: dict[int, str] = {}
        self.prose = [_prose_characters(run) for run in self.runs]
        self.all_prose = _Totals(self.prose)
        self.size = _Totals(len(run.piece.text) for run in self.runs)
        self.links = _Totals(run.linked * len(run.piece.text) for run in self.runs)
        self.names = {box: names.names_of(box) for box in self.boxes if box.attributes}

    def sifted(self) -> dict[int, str]:
        """Find the article without the doubtful elements, then take back those that are in it."""
        if not self.all_prose.whole:
            self._leave_out(filter(names.is_marked_as_site, self.boxes))
            return self.left_out
        comments = self._comments()
        self._leave_out(comments)
        certain, doubtful = self._site_parts()
        self._leave_out(certain + doubtful)
        certain += self._teasers()
        self._leave_out(certain)

        core = self._core()
        bounds = _bounds(core, self.boxes)
        extent = self._grown(core, bounds)
        within = core if bounds.parent is None else bounds
        prose = [i for i in extent if self.prose[i] and i not in self.left_out] or [core.first]
        own = {
            box
            for box in comments + doubtful
            if self._is_plain_prose(box) and prose[0] < box.first and box.end <= prose[-1]
        }
        if bounds.parent is not None:
            own |= {
                box
                for box in doubtful
                if self._is_plain_prose(box) and within.first <= box.first < within.end
            }
        self.left_out = {}
        self._leave_out(box for box in comments + certain + doubtful if box not in own)
        start = min([extent.start, *(box.first for box in own)])
        self._keep_within(range(start, max([extent.stop, *(box.end for box in own)])))
        return self.left_out

    def _leave_out(self, boxes: Iterable[Box]) -> None:
        reached = 0
        for box in sorted(boxes, key=lambda box: (box.first, -box.end)):
            if box.end > reached:
                place = names.selector_of(box)
                for i in range(box.first, box.end):
                    self.left_out.setdefault(i, place)
                reached = box.end

    def _remaining(self, numbers: Iterable[float]) -> list[float]:
        """Return these numbers, one for each run, with 0 for the runs that are left out."""
        return [0 if i in self.left_out else number for i, number in enumerate(numbers)]

    def _comments(self) -> list[Box]:
        """Find what is named as readers' comments, and comes after some prose."""
        return [
            box
            for box, own_names in self.names.items()
            if names.is_named(own_names, names.COMMENT_WORDS)
            and self.all_prose(box) < MAX_COMMENTS_RATIO * self.all_prose.before[box.first]
        ]

    def _site_parts(self) -> tuple[list[Box], list[Box]]:
        """Find the elements that are surely the site's, and those that only a name puts there."""
        prose = _Totals(self._remaining(self.prose))
        certain, doubtful = [], []
        for box in self.boxes:
            if prose(box) > CONTENT_SHARE * prose.whole:
                continue
            own_names = self.names.get(box, [])
            hinted = box.tag == "form" or any(name & names.SITE_WORDS for name in own_names)
            if box.tag == "aside":
                doubtful.append(box)  # manuals put their notes and warnings in it
            elif names.is_marked_as_site(box) or (hinted and self._is_scraps(box)):
                certain.append(box)
            elif hinted and names.is_named(own_names, names.SITE_WORDS):
                doubtful.append(box)
        return certain, doubtful

    def _is_scraps(self, box: Box) -> bool:
        """Whether an element is mostly links and labels, as an article's list or table is not."""
        if self.all_prose(box) >= self.size(box) / 2:
            return False
        return self.links(box) > self.size(box) / 5 or not any(
            run.tag in _TEXT_TAGS or run.piece.kind == "heading"
            for run in self.runs[box.first : min(box.end, box.first + MAX_TEASER_RUNS)]
        )

    def _is_plain_prose(self, box: Box) -> bool:
        return self.all_prose(box) > 0 and self.links(box) < self.size(box) / 8

    def _teasers(self) -> list[Box]:
        """Find lists of other stories: like elements, each a linked headline and a line or two."""
        prose = _Totals(self._remaining(self.prose))
        lists: defaultdict[tuple[Box | None, str], list[Box]] = defaultdict(list)
        for box in self.boxes:
            lists[box.parent, box.tag].append(box)
        found = []
        for items in lists.values():
            teasers = list(filter(self._is_teaser, items)) if len(items) > 1 else []
            rest = prose.whole - sum(map(prose, teasers))
            # On a page of little else, such as an index of posts, they are the content.
            if len(teasers) > max(1, len(items) / 2) and (
                rest > min(MIN_STORY_CHARACTERS, CONTENT_SHARE * prose.whole)
            ):
                found += teasers
        return found

    def _is_teaser(self, box: Box) -> bool:
        if not 2 <= box.end - box.first <= MAX_TEASER_RUNS:
            return False
        opening = self.runs[box.first : box.end - 1][:3]
        return self.size(box) <= MAX_TEASER_CHARACTERS and any(
            run.linked > 0.9 and run.piece.text.count(" ") > 1 for run in opening
        )

    def _core(self) -> Box:
        """Find the element that holds most of the article's prose."""
        prose = _Totals(self._remaining(self.prose))
        headlines = _Totals(map(_is_headline, self.runs))
        stated = [
            box
            for box in self.boxes
            if prose(box) >= MIN_STORY_CHARACTERS
            and (box.get("itemprop") == "articleBody" or (box.tag == "article" and headlines(box)))
        ]
        best = max(stated or self.boxes, key=_Totals(self._worths()))
        inner = (box for box in self.boxes if best.first <= box.first < box.end - 1 < best.end)
        return next((box for box in inner if prose(box) >= CORE_SHARE * prose(best)), best)

    def _grown(self, core: Box, bounds: Box) -> range:
        """Take in the runs on each side of the core, as far as prose outweighs links and scraps."""
        worths = self._worths()
        before = _worthwhile(worths[bounds.first : core.first][::-1])
        return range(core.first - before, core.end + _worthwhile(worths[core.end : bounds.end]))

    def _worths(self) -> list[float]:
        pairs = zip(self.prose, self.runs, strict=True)
        return self._remaining(prose or _scrap_worth(run) for prose, run in pairs)

    def _keep_within(self, extent: range) -> None:
        """Leave out all else but the headline, and the headings that lead up to the article."""
        start = extent.start
        while start and self.runs[start - 1].piece.level and not self.runs[start - 1].linked:
            start -= 1
        for i in (*range(start), *range(extent.stop, len(self.runs))):
            self.left_out.setdefault(i, "the page around the article")
        headlines = [i for i in range(extent.stop) if _is_headline(self.runs[i])]
        if headlines and headlines[-1] < start:
            del self.left_out[headlines[-1]]


def _bounds(core: Box, boxes: list[Box]) -> Box:
    """Find the element that is marked as the content around the core, or else the body."""
    outer = core
    while outer.parent and not names.is_marked_as_content(outer):
        outer = outer.parent
    # A site may cut one story into several articles.
    parts = sum(box.tag == "article" and box.parent is outer.parent for box in boxes)
    return outer.parent if outer.parent and outer.tag == "article" and parts > 1 else outer


def _worthwhile(worths: list[float]) -> int:
    """Return how many of these runs to take, from the first on, for the greatest total."""
    totals = list(accumulate(worths, initial=0.0))
    return totals.index(max(totals))


def _is_headline(run: Run) -> bool:
    return run.piece.kind == "heading" and run.piece.level == 1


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
