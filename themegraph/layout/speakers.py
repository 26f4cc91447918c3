"""The labels of a transcript's lines: who speaks, and when."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from themegraph.layout.timestamps import BRACKETED_STAMP, STAMP, seconds_in

MIN_TURN_SHARE = 0.1
"""In a transcript, at least this share of the lines or paragraphs open with a label."""
MIN_REGULAR_SHARE = 0.6
"""In a conversation, at least this share of the turns are by people who speak more than once."""
LABEL_REACH = 80

_NAME = r"[^\W\d_][\w.'’@-]{0,39}(?:,? [\w.'’#&|/-]{1,24}){0,5}?"
_PERSON = rf"[*\[]{{0,2}}(?P<name>{_NAME})[*\]]{{0,2}}(?: ?\((?!\d+:)[^()\n]{{1,40}}\))?"
_LINE_END = r"[ \t]{0,8}(?:[\r\n]|$)"
_LABEL = re.compile(
    rf"(?:>> ?|- )?(?P<before>{STAMP}\s{{0,8}}(?:[-–] )?)?{_PERSON}"
    rf"(?:(?:[ \t]{{1,4}}{STAMP})?(?:[ \u00a0]?:\*{{0,2}}(?=\s|$)|：|(?<=[QA])(?<!..)\.(?=\s))"
    rf"(?:\s{{1,4}}{BRACKETED_STAMP})?|(?P<gap>[ \t\u00a0]{{1,8}}){STAMP}{_LINE_END})"
)
_OPENING_STAMP = re.compile(rf"{STAMP}(?=\s|$)")
_LONE_NAME = re.compile(rf"\s*{_PERSON}(?<![.!?])")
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


class TurnLabel(NamedTuple):
    """What a line opens with, or consists of: a speaker, a timestamp, or both."""

    length: int
    speaker: str | None
    times: list[float]
    """In seconds: none, a start, or a start and an end."""


def turn_labels(lines: Sequence[str], in_cues: bool = False) -> dict[int, TurnLabel]:
    """Return the labels by line, or none if the lines are not those of a transcript.

    `in_cues` says that they are known to be speech, so one speaker alone may be named.
    """
    candidates = [
        i
        for i, line in enumerate(lines)
        if ":" in line[:LABEL_REACH] or "：" in line[:20] or line[:2] in ("Q.", "A.")
    ]
    if len(candidates) < 2:
        return {}
    stamps = {
        i: TurnLabel(stamp.end(), None, seconds_in(stamp[0]))
        for i in candidates
        if (stamp := _OPENING_STAMP.match(lines[i]))
    }
    if not _frequent(len(stamps), lines):
        stamps = {}
    speakers = _speakers(lines, candidates, in_cues)
    return stamps | (speakers or _names_by_stamps(lines, stamps))


def turn_openers(lines: Sequence[str]) -> set[int]:
    """Return the lines that never go on from the line before: labels, and what follows one."""
    labels = turn_labels(lines)
    return {*labels, *(i + 1 for i, label in labels.items() if label.length >= len(lines[i]))}


def is_role(name: str) -> bool:
    """Whether a name is that of a part in a conversation, such as "Host" or "Speaker 2"."""
    return bool(_ROLE.fullmatch(name.casefold()))


def _speakers(lines: Sequence[str], candidates: list[int], in_cues: bool) -> dict[int, TurnLabel]:
    """Find "Name:" and "Name  0:12", if they take turns as people in a conversation do."""
    found = {i: label for i in candidates if (label := _LABEL.match(lines[i]))}
    if not any(label["name"] == "Q" for label in found.values()):  # "A." only numbers a list
        found = {i: label for i, label in found.items() if label[0] != "A."}
    labels = {
        i: TurnLabel(label.end(), label["name"], seconds_in(label[0])) for i, label in found.items()
    }
    names = {i: label["name"] for i, label in found.items() if not _is_caption(label["name"])}
    sure = {i for i, name in names.items() if _is_capitalised(name)}
    any_sure = bool(sure)
    # People type their own names into meeting software, often in small letters.
    uses = Counter(names.values())
    all_labelled = len(names) >= 0.8 * sum(map(bool, lines))
    for i in names.keys() - sure:
        recurs, set_apart = uses[names[i]] > 1, (found[i]["gap"] or " ") != " "
        known = (bool(labels[i].times) and recurs) or (all_labelled and in_cues)
        among_others = all_labelled and recurs and any_sure
        if set_apart or (names[i].count(" ") < 3 and (known or among_others)):
            sure.add(i)
    speakers = [names[i] for i in sorted(sure)]
    all_timed = all(found[i]["before"] or found[i]["gap"] for i in sure)
    # Where turns are long the labels are rare, but the same few people have them all.
    least, turns_each = (4, 2) if all_timed and len(set(speakers)) > 1 else (10, 4)
    few = len(speakers) >= max(least, turns_each * len(set(speakers)))
    if len(speakers) < 2 or not (_frequent(len(speakers), lines) or few):
        return {}
    may_be_alone = in_cues or all(labels[i].times for i in sure)
    if not (all_timed or (in_cues and all_labelled) or _is_conversation(speakers, may_be_alone)):
        return {}
    return {i: labels[i] for i in sorted(sure)}


def _names_by_stamps(lines: Sequence[str], stamps: dict[int, TurnLabel]) -> dict[int, TurnLabel]:
    """Find names with no colon, which stand after each timestamp, under it, or over it."""
    if not stamps:
        return {}
    filled = [i for i, line in enumerate(lines) if line]
    alone = {i for i, stamp in stamps.items() if stamp.length == len(lines[i])}
    # A name has speech on the next line, where a caption's few words have the next timestamp.
    over_speech = {i for i, following in pairwise(filled) if following not in stamps}
    places = (
        [(i, stamp.length) for i, stamp in stamps.items() if i in over_speech],
        [(i, 0) for above, i in pairwise(filled) if above in alone and i in over_speech],
        [(i, 0) for i, below in pairwise(filled) if below in alone and below in over_speech],
    )
    for place in places:
        names = {i: name["name"] for i, at in place if (name := _LONE_NAME.fullmatch(lines[i], at))}
        ranged = all(len(stamp.times) == 2 for stamp in stamps.values())
        speakers = list(names.values())
        if len(names) >= 0.8 * len(stamps) and (
            _is_conversation(speakers, True) or (ranged and all(map(_is_capitalised, speakers)))
        ):
            return {
                i: TurnLabel(len(lines[i]), name, stamps[i].times if i in stamps else [])
                for i, name in names.items()
            }
    return {}


def _is_conversation(speakers: list[str], may_be_alone: bool) -> bool:
    names = [speaker.casefold() for speaker in speakers]
    regular = sum(count for name, count in Counter(names).items() if count > 1 or is_role(name))
    changes = sum(one != other for one, other in pairwise(names))
    takes_turns = may_be_alone or changes >= 0.3 * len(names)
    return takes_turns and regular >= MIN_REGULAR_SHARE * len(names)


def _frequent(count: int, lines: Sequence[str]) -> bool:
    return count >= 2 and count >= MIN_TURN_SHARE * sum(map(bool, lines))


def _is_caption(name: str) -> bool:
    return bool(_NOT_A_SPEAKER.fullmatch(name.casefold()))


def _is_capitalised(name: str) -> bool:
    words = name.split()
    return is_role(name) or all(not word[0].islower() or word in _PARTICLES for word in words)
