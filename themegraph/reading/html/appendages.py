"""Prose that follows an article and is not part of it: comments, and teasers for other stories."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import accumulate

from themegraph.reading.html import names
from themegraph.reading.html.elements import Box
from themegraph.reading.html.measures import MIN_STORY_CHARACTERS, Measures, Totals

MAX_COMMENTS_RATIO = 20
"""Comments that outweigh what they follow by more than this are what the page is for."""
MAX_TEASER_CHARACTERS = 700
MAX_TEASER_RUNS = 12

_COMMENTS_HEADING = re.compile(r"(?i)(\d+ )?(?:readers?'?s? )?(?:comments|replies)(?: on .*)?")
_SIGNATURE = re.compile(r"(?i).{1,60} (?:says|said|wrote):?|posted by .{1,60}")
_READ_ON = re.compile(r"(?i)(?:read (?:more|on|the full)|continue reading|full story)\b.{0,20}")


def comments(page: Measures) -> list[Box]:
    """Find readers' comments, by their names or their heading, where they follow other prose."""
    alike = Counter((box.parent, box.get("class")) for box in page.names)
    found = [
        box
        for box, own in page.names.items()
        if names.is_named(own, names.COMMENT_WORDS)
        or (alike[box.parent, box.get("class")] > 1 and names.is_one_comment(box))
    ]
    found += (
        replace(box.parent, first=box.first)
        for box in page.boxes
        if box.parent and box.level and _heads_comments(page, box, box.parent.end)
    )
    # By run: how many of the elements found it lies in.
    changes = Counter(box.first for box in found)
    changes.subtract(box.end for box in found)
    depths = accumulate(changes[i] for i in range(len(page.runs)))
    other = Totals(prose * (not depth) for prose, depth in zip(page.run_prose, depths, strict=True))
    return [box for box in found if page.prose(box) < MAX_COMMENTS_RATIO * other.before[box.first]]


def _heads_comments(page: Measures, heading: Box, end: int) -> bool:
    """A report may have a section of "Comments" too, but it neither counts nor signs them."""
    name = _COMMENTS_HEADING.fullmatch(page.runs[heading.first].piece.text)
    if not name:
        return False
    opening = page.runs[heading.end : min(end, heading.end + 3)]
    return bool(name[1]) or any(_SIGNATURE.fullmatch(run.piece.text) for run in opening)


def teasers(page: Measures, prose: Totals) -> list[Box]:
    """Find lists of other stories: like elements, each a link within one site and a line or two."""
    lists: defaultdict[tuple[Box | None, str], list[Box]] = defaultdict(list)
    for box in page.boxes:
        lists[box.parent, box.tag].append(box)
    found: list[Box] = []
    for items in lists.values():
        sites = {box: site for box in items if (site := _teased_site(page, box)) is not None}
        if len(sites) <= max(1, len(items) / 2) or len(set(sites.values())) > len(sites) / 2:
            continue
        # On a page of little else, such as an index of posts, they are the content.
        rest = prose.whole - sum(map(prose, sites))
        if rest > min(MIN_STORY_CHARACTERS, 2 * max(map(prose, sites))):
            found += sites
    return found


def _teased_site(page: Measures, box: Box) -> str | None:
    """Return the site that a short item's headline or its "Read more" leads to, if it has one."""
    if not 2 <= box.end - box.first <= MAX_TEASER_RUNS or page.size(box) > MAX_TEASER_CHARACTERS:
        return None
    *opening, last = page.runs[box.first : box.end]
    links = [run for run in opening[:3] if run.piece.text.count(" ") > 1]
    links += [last] if _READ_ON.fullmatch(last.piece.text) else []
    return next((run.site for run in links if run.linked > 0.9), None)
