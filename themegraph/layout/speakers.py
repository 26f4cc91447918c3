"""Speaker turns and timestamps, in a transcript of any format."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from themegraph.model.document import Block, Span

MIN_TURN_SHARE = 0.1
"""In a transcript, at least this share of the lines or paragraphs open with a label."""
LABEL_REACH = 80

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
_TIMES = rf"{_CLOCK}(?: ?(?:-->|[-–]) ?{_CLOCK})?"
_STAMP = rf"(?:\[{_TIMES}\]|\({_TIMES}\)|{_TIMES})"
_NAME = r"[^\W\d_][\w.'’-]{0,24}(?:,? [\w.'’#-]{1,24}){0,4}?"
_LINE_END = r"[ \t]{0,8}(?:[\r\n]|$)"
_LABEL = re.compile(
    rf"(?:>> ?|- )?(?P<before>{_STAMP}\s{{0,8}}(?:[-–] )?)?"
    rf"[*\[]{{0,2}}(?P<name>{_NAME})[*\]]{{0,2}}"
    rf"(?:(?: \([^()\n]{{1,40}}\)|[ \t]{{1,4}}{_STAMP})?(?:[ \u00a0]?:\*{{0,2}}(?=\s|$)|："
    rf"|(?<=[QA])(?<!..)\.(?=\s))"
    rf"(?:\s{{1,4}}[\[(]{_TIMES}[\])])?|[ \t]{{1,8}}(?P<after>{_STAMP}){_LINE_END})"
)
_OPENING_STAMP = re.compile(rf"{_STAMP}(?=\s|$)")
_INLINE_STAMP = re.compile(rf"\[{_TIMES}\]|\(\d\d:\d\d:\d\d\)|#\d\d:\d\d:\d\d-\d#")
_ROLE = re.compile(
    r"(?:q|a|host|guest|chair|moderator|interviewer|interviewee|respondent|participant|speaker"
    r"|facilitator|caller|agent|customer|operator|doctor|patient)[ _]?\d*"
)
_NOT_A_SPEAKER = re.compile(
    r"(?:note|nb|n\.b\.|ps|tip|hint|warning|caution|important|example|exercise|step|figure|fig\."
    r"|table|source|see|see also|abstract|background|aim|objective|purpose|method|design|setting"
    r"|result|finding|conclusion|discussion|summary|keyword|definition|theorem|lemma|proof|input"
    r"|output|problem|solution|cause|pro|con|advantage|disadvantage|date|time|location|title|subject"
    r"|from|to|cc|re|e-?mail|phone|tel|fax|address|author|name|type|status|description|action"
    r"|decision|recommendation|comment|response|update|error|chapter|section|part|day|case|rule"
    r"|duration|attendee|present|topic|remarque|exemple|hinweis|beispiel|nota|ejemplo|exemplo)"
    r"s?(?: [\w.]{1,5})?"
)
_PARTICLES = frozenset(["de", "del", "der", "da", "di", "van", "von", "la", "le", "bin", "al"])


def turn_openers(lines: Sequence[str]) -> set[int]:
    """Which lines open a speaker's turn or start with a timestamp."""
    timed = _candidates(lines)
    stamped = {i for i in timed if _OPENING_STAMP.match(lines[i])}
    return set(speaker_labels(lines)) | (stamped if _frequent(len(stamped), lines) else set())


def with_speakers(text: str, blocks: list[Block]) -> tuple[list[Block], list[Span]]:
    """The blocks with their speakers named, and the labels and timestamps to mute."""
    openings = [
        text[block.start : min(block.end, block.start + 2 * LABEL_REACH)]
        if block.kind != "aside"
        else ""
        for block in blocks
    ]
    candidates = _candidates(openings)
    if len(candidates) < 2:
        return blocks, []
    labels = speaker_labels(openings)
    headings = sum(block.kind == "heading" and i not in labels for i, block in enumerate(blocks))
    roles = sum(_is_role(label["name"]) for label in labels.values())
    if headings > 2 + len(labels) / 3 + roles:
        labels = {}  # the same few captions in each section of a manual
    stamps = {i: stamp for i in candidates if (stamp := _OPENING_STAMP.match(openings[i]))}
    if not _frequent(len(stamps), openings):
        stamps = {}
    if not labels and not stamps:
        return blocks, []
    named, muted, speaker = [], [], None
    for i, block in enumerate(blocks):
        start = block.start
        if opening := labels.get(i) or stamps.get(i):
            start += opening.end()
            muted.append((block.start, start))
        if i in labels:
            speaker = labels[i]["name"]
        elif block.kind == "heading" and not opening:
            speaker = None
        muted += [stamp.span() for stamp in _INLINE_STAMP.finditer(text, start, block.end)]
        spoken = speaker and (block.kind == "paragraph" or i in labels) and not block.speaker
        if spoken or (opening and block.kind == "heading"):
            block = Block(start=block.start, end=block.end, speaker=speaker)
        named.append(block)
    return named, muted


def _candidates(lines: Sequence[str]) -> list[int]:
    return [
        i
        for i, line in enumerate(lines)
        if ":" in line[:LABEL_REACH] or "：" in line[:20] or line[:2] in ("Q.", "A.")
    ]


def _frequent(count: int, lines: Sequence[str]) -> bool:
    return count >= 2 and count >= MIN_TURN_SHARE * sum(map(bool, lines))


def speaker_labels(lines: Sequence[str], lone_speaker: bool = False) -> dict[int, re.Match[str]]:
    """The speaker labels by line, if they take turns as people in a conversation do."""
    labels = {
        i: label
        for i in _candidates(lines)
        if (label := _LABEL.match(lines[i])) and _could_be_a_name(label["name"])
    }
    if not any(label["name"] == "Q" for label in labels.values()):  # "A." only numbers a list
        labels = {i: label for i, label in labels.items() if label[0] != "A."}
    if len(labels) < 2:
        return {}
    names = [label["name"].casefold() for label in labels.values()]
    turns = Counter(names)
    roles = set(filter(_is_role, turns))
    timed = sum(bool(label["before"] or label["after"]) for label in labels.values())
    regular = sum(count for name, count in turns.items() if count > 1 or name in roles)
    changes = sum(one != other for one, other in pairwise(names))
    conversation = regular >= 0.6 * len(names) and (lone_speaker or changes >= 0.3 * len(names))
    often = _frequent(len(labels), lines) or (len(labels) >= 10 and len(turns) <= len(labels) / 4)
    return labels if often and (conversation or timed == len(labels)) else {}


def _is_role(name: str) -> bool:
    return bool(_ROLE.fullmatch(name.casefold()))


def _could_be_a_name(name: str) -> bool:
    if _is_role(name):
        return True
    capitalised = all(not word[0].islower() or word in _PARTICLES for word in name.split())
    return capitalised and not _NOT_A_SPEAKER.fullmatch(name.casefold())
