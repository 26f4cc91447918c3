"""Whether a hyphen at the end of a line belongs to the word, or only to the typesetter."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from themegraph.language.detection import detect_language
from themegraph.language.frequencies import zipf_frequency

Zipf = Callable[[str], float]
"""A word's frequency: 3 is once in a million words, 4 ten times that, and 0 unknown."""

MIN_SOFT_SHARE = 0.15
"""Where a typesetter has hyphenated, more of the breaks than this are plainly inside a word."""

MIN_PART_ZIPF = 3.0
"""A word this frequent is no mere syllable."""

_WORD = re.compile(r"\w+(?:[-‐]\w+)*")
_CONJUNCTIONS = frozenset(["and", "or", "to", "und", "oder", "bzw", "sowie", "et", "ou"])


def joints(breaks: Sequence[tuple[str, str]], text: str) -> list[str]:
    """What stands between the two halves of each word that `text` breaks at a hyphen.

    It is "" in fil-tration, "-" in long-term, and "- " in "pre- and post-war".
    """
    spellings, zipf = _spellings(text), partial(zipf_frequency, language=detect_language(text))
    verdicts = {halves: _joint(*halves, spellings, zipf) for halves in dict.fromkeys(breaks)}
    # Text editors wrap only at real hyphens, so a doubtful case follows the clear ones.
    hyphenated = list(verdicts.values()).count("") >= MIN_SOFT_SHARE * len(verdicts)
    for (head, tail), joint in verdicts.items():
        if joint is None:
            verdicts[head, tail] = (
                "" if hyphenated and _reads_as_one(head, tail.rstrip("-"), zipf) else "-"
            )
    return [verdicts[halves] or "" for halves in breaks]


def _spellings(text: str) -> Counter[str]:
    """How often the text has each word, and each pair of words with a hyphen between."""
    counts = Counter(_WORD.findall(text.lower()))
    for word, count in list(counts.items()):
        parts = word.replace("‐", "-").split("-")
        if len(parts) > 2:
            for head, tail in pairwise(parts):
                counts[f"{head}-{tail}"] += count
    return counts


def _joint(head: str, tail: str, spellings: Counter[str], zipf: Zipf) -> str | None:
    """The joint where the evidence is clear, or None."""
    suspended, tail = tail in _CONJUNCTIONS, tail.rstrip("-")
    solid, hyphenated = spellings[(head + tail).lower()], spellings[f"{head}-{tail}".lower()]
    if not (head[-1].isalpha() and tail[0].isalpha()) or (head[-1].islower() != tail[0].islower()):
        return "- " if suspended else "-"
    if solid or hyphenated:
        return "" if solid > hyphenated else "-"
    whole, parts = zipf(head + tail), min(zipf(head), zipf(tail))
    if suspended and whole < MIN_PART_ZIPF:
        return "- "
    return "" if whole > parts and len(head) > 1 else None


def _reads_as_one(head: str, tail: str, zipf: Zipf) -> bool:
    whole, parts = zipf(head + tail), min(zipf(head), zipf(tail))
    return parts < MIN_PART_ZIPF - 0.5 or whole >= min(MIN_PART_ZIPF, parts - 2)
