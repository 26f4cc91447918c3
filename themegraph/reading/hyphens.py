"""Whether a hyphen at the end of a line belongs to the word, or only to the typesetter."""

import re
from collections import Counter
from collections.abc import Sequence

MIN_PART_ZIPF = 3.0
"""A word this frequent (once in a million) is no mere syllable."""

_WORD = re.compile(r"\w+(?:[-‐]\w+)*")
_CONJUNCTIONS = frozenset(
    ["and", "or", "to", "und", "oder", "bzw", "sowie", "et", "ou", "en", "of"]
)


def joints(breaks: Sequence[tuple[str, str]], text: str) -> list[str]:
    """What stands between the two halves of each word that `text` breaks at a hyphen.

    It is "" in fil-tration, "-" in long-term, and "- " in "pre- and post-war".
    """
    spellings = _spellings(text)
    verdicts = {halves: _joint(*halves, spellings) for halves in dict.fromkeys(breaks)}
    # Text editors wrap only at real hyphens, so a doubtful case follows the clear ones.
    hyphenated = "" in verdicts.values()
    for (head, tail), joint in verdicts.items():
        if joint is None:
            verdicts[head, tail] = "" if hyphenated and _reads_as_one(head, tail) else "-"
    return [verdicts[halves] or "" for halves in breaks]


def _spellings(text: str) -> Counter[str]:
    """How often the text has each word, and each pair of words with a hyphen between."""
    counts = Counter(_WORD.findall(text.lower()))
    for word, count in list(counts.items()):
        parts = word.replace("‐", "-").split("-")
        if len(parts) > 2:
            for head, tail in zip(parts, parts[1:], strict=False):
                counts[f"{head}-{tail}"] += count
    return counts


def _joint(head: str, tail: str, spellings: Counter[str]) -> str | None:
    """The joint where the evidence is clear, or None."""
    solid, hyphenated = spellings[(head + tail).lower()], spellings[f"{head}-{tail}".lower()]
    if not (head[-1].isalpha() and tail[0].isalpha()) or (head[-1].islower() != tail[0].islower()):
        return "- " if tail in _CONJUNCTIONS else "-"
    if solid or hyphenated:
        return "" if solid > hyphenated else "-"
    whole, parts = _zipf(head + tail), min(_zipf(head), _zipf(tail))
    if tail in _CONJUNCTIONS and whole < MIN_PART_ZIPF:
        return "- "
    return "" if parts < MIN_PART_ZIPF and whole > parts else None


def _reads_as_one(head: str, tail: str) -> bool:
    whole, parts = _zipf(head + tail), min(_zipf(head), _zipf(tail))
    return parts < MIN_PART_ZIPF or whole >= min(MIN_PART_ZIPF, parts - 2)


def _zipf(word: str) -> float:
    from wordfreq import zipf_frequency

    return zipf_frequency(word, "en")
