"""Which runs of a web page are its article, and which are the site around it.

A tag or a role that says "navigation" is strong evidence. A word in a class name is not: it
removes an element only together with a second sign, from what the element holds or where it is.
"""

from collections.abc import Iterable
from itertools import accumulate

from themegraph.reading.html import appendages, names
from themegraph.reading.html.elements import Box
from themegraph.reading.html.measures import MIN_STORY_CHARACTERS, Measures, Totals
from themegraph.reading.html.passages import Run, WebText

CONTENT_SHARE = 0.5
"""An element with this share of a page's prose is content, whatever it is called."""
CORE_SHARE = 0.6
"""The article is grown from the smallest element that has this share of the likely prose."""
LEAD_RUNS = 4
"""Prose within this many runs after the headline is the article's lead, wherever it stands."""


def outside_article(page: WebText) -> dict[int, str]:
    """Return the runs that are not the article, by index, each with the name of where it is."""
    left_out = _Sieve(Measures(page)).sifted()
    is_empty = not any(run.piece.text for i, run in enumerate(page.runs) if i not in left_out)
    return {} if is_empty else left_out


class _Sieve:
    """A page, and those of its runs that are left out so far."""

    def __init__(self, page: Measures) -> None:
        self.page = page
        self.left_out: dict[int, str] = {}

    def sifted(self) -> dict[int, str]:
        """Find the article without the doubtful elements, then take back those that are in it."""
        page = self.page
        if not page.prose.whole:
            self._leave_out(filter(names.is_marked_as_site, page.boxes))
            return self.left_out
        comments = appendages.comments(page)
        self._leave_out(comments)
        certain, doubtful = self._site_parts()
        self._leave_out(certain + doubtful)
        certain += appendages.teasers(page, self._prose())
        self._leave_out(certain)

        core = self._core()
        bounds = _bounds(core, page.boxes)
        extent = self._grown(core, bounds)
        own = self._between_prose(comments + doubtful, extent) | {
            box
            for box in doubtful
            if page.is_plain_prose(box) and self._is_within(box, core, bounds)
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

    def _remaining(self, numbers: list[float]) -> list[float]:
        """Return these numbers, one for each run, with 0 for the runs that are left out."""
        return [0 if i in self.left_out else number for i, number in enumerate(numbers)]

    def _prose(self) -> Totals:
        return Totals(self._remaining(self.page.run_prose))

    def _site_parts(self) -> tuple[list[Box], list[Box]]:
        """Find the elements that are surely the site's, and those that may be."""
        prose = self._prose()
        certain, doubtful = [], []
        for box in self.page.boxes:
            if prose(box) > CONTENT_SHARE * prose.whole:
                continue
            own_names = self.page.names.get(box, [])
            hinted = box.tag == "form" or any(name & names.SITE_WORDS for name in own_names)
            if box.tag == "aside" or box.get("aria-hidden") == "true":
                doubtful.append(box)  # a manual's notes, and closed panels, are marked so too
            elif names.is_marked_as_site(box) or (hinted and self.page.is_scraps(box)):
                certain.append(box)
            elif hinted and names.is_named(own_names, names.SITE_WORDS):
                doubtful.append(box)
        return certain, doubtful

    def _core(self) -> Box:
        """Find the element that holds most of the article's prose."""
        prose, boxes = self._prose(), self.page.boxes
        headlines = Totals(map(_is_headline, self.page.runs))
        stated = [
            box
            for box in boxes
            if prose(box) >= MIN_STORY_CHARACTERS
            and (box.get("itemprop") == "articleBody" or (box.tag == "article" and headlines(box)))
        ]
        best = max(stated or boxes, key=Totals(self._remaining(self.page.run_worth)))
        if best.tag == "p" and best.parent:
            best = best.parent
        inner = (box for box in boxes if best.first <= box.first < box.end - 1 < best.end)
        return next((box for box in inner if prose(box) >= CORE_SHARE * prose(best)), best)

    def _grown(self, core: Box, bounds: Box) -> range:
        """Take in the runs on each side of the core, as far as prose outweighs links and scraps."""
        worths = self._remaining(self.page.run_worth)
        before = _worthwhile(worths[bounds.first : core.first][::-1])
        return range(core.first - before, core.end + _worthwhile(worths[core.end : bounds.end]))

    def _between_prose(self, boxes: list[Box], extent: range) -> set[Box]:
        """Return those of some elements that are prose, with the article's on both sides."""
        prose = [i for i in extent if self.page.run_prose[i] and i not in self.left_out] or [0]
        inner = (box for box in boxes if prose[0] < box.first and box.end <= prose[-1])
        return set(filter(self.page.is_plain_prose, inner))

    def _is_within(self, box: Box, core: Box, bounds: Box) -> bool:
        """Whether an element is in the content. Right in the body, only a section counts."""
        if box.tag != "aside" and bounds.parent and bounds.first <= box.first < bounds.end:
            return True
        is_section = box.parent is core and self.page.runs[box.first].piece.level > 1
        return is_section or (bool(bounds.parent) and core.first <= box.first < core.end)

    def _keep_within(self, extent: range) -> None:
        """Leave out all else but the headline, its lead, and the headings just before the rest."""
        runs, start = self.page.runs, extent.start
        while start and runs[start - 1].piece.level and not runs[start - 1].linked:
            start -= 1
        headline = max((i for i in range(extent.stop) if _is_headline(runs[i])), default=start)
        after = range(headline + 1, min(start, headline + 1 + LEAD_RUNS))
        lead = {i for i in after if self.page.run_prose[i] and runs[i].tag == "p"}
        for i in (*range(start), *range(extent.stop, len(runs))):
            if i not in lead:
                self.left_out.setdefault(i, "the page around the article")
        if headline < start:
            del self.left_out[headline]


def _bounds(core: Box, boxes: list[Box]) -> Box:
    """Find the element that is marked as the content around the core, or else the body."""
    outer = core
    while outer.parent and not names.is_marked_as_content(outer):
        outer = outer.parent
    # A site may cut one story into several parts.
    parts = sum(box.tag in ("article", "section") and box.parent is outer.parent for box in boxes)
    return outer.parent if outer.parent and outer.tag == "article" and parts > 1 else outer


def _worthwhile(worths: list[float]) -> int:
    """Return how many of these runs to take, from the first on, for the greatest total."""
    totals = list(accumulate(worths, initial=0.0))
    return totals.index(max(totals))


def _is_headline(run: Run) -> bool:
    return run.piece.kind == "heading" and run.piece.level == 1
