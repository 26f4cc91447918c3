"""A transcript's blocks as turns, each with its speaker and its time, in any format."""

import re
from itertools import pairwise
from typing import NamedTuple

from themegraph.layout.speakers import LABEL_REACH, TurnLabel, is_role, turn_labels
from themegraph.layout.timestamps import INLINE_STAMP
from themegraph.model.document import Block, Cue, Span

_PROGRAMS_NOTICE = re.compile(r".{1,60} (?:started|stopped) transcription|Transcribed by \S+")


class Turns(NamedTuple):
    """Blocks with their speakers named, the labels and timestamps to mute, and the times."""

    blocks: list[Block]
    muted: list[Span]
    cues: list[Cue]


def turns_of(text: str, blocks: list[Block]) -> Turns:
    """Find the turns among some blocks. A label on a line of its own joins the speech under it."""
    labels = _labels(text, blocks)
    if not labels:
        return Turns(blocks, [], [])
    named: list[Block] = []
    muted: list[Span] = []
    timed: list[tuple[int, list[float]]] = []
    speaker = None
    awaits_speech = False
    for i, block in enumerate(blocks):
        label = labels.get(i, TurnLabel(0, None, []))
        speech = block.start + label.length
        if not label.length and _PROGRAMS_NOTICE.fullmatch(text, block.start, block.end):
            named.append(Block(start=block.start, end=block.end, kind="aside"))
            awaits_speech = False
            continue
        # A second name with no speech between is a new turn, and a time under a name is not.
        joins = awaits_speech and not (label.speaker and _names_speaker(labels, i - 1))
        start = named.pop().start if joins else block.start
        is_spoken = joins or label.length or block.kind == "paragraph"
        if label.speaker or (block.kind == "heading" and not is_spoken):
            speaker = label.speaker
        named.append(
            Block(start=start, end=block.end, speaker=block.speaker or speaker)
            if is_spoken
            else block
        )
        if label.length:
            muted.append((block.start, speech))
        if label.times:
            timed.append((start, label.times))
        muted += [stamp.span() for stamp in INLINE_STAMP.finditer(text, speech, block.end)]
        awaits_speech = speech >= block.end
    is_recording = any(label.speaker or label.length > len("00:00") for label in labels.values())
    stand_alone = all(
        blocks[i].start + label.length >= blocks[i].end for i, label in labels.items()
    )
    return Turns(named, muted, _cues(timed) if is_recording or stand_alone else [])


def _names_speaker(labels: dict[int, TurnLabel], line: int) -> bool:
    return line in labels and labels[line].speaker is not None


def _labels(text: str, blocks: list[Block]) -> dict[int, TurnLabel]:
    openings = [
        text[block.start : min(block.end, block.start + 2 * LABEL_REACH)]
        if block.kind != "aside"
        else ""
        for block in blocks
    ]
    labels = turn_labels(openings)
    speakers = [label.speaker for label in labels.values() if label.speaker]
    if not speakers or sum(bool(label.times) for label in labels.values()) >= len(speakers):
        return labels
    headings = sum(block.kind == "heading" and i not in labels for i, block in enumerate(blocks))
    if headings > 2 + len(speakers) / 3 + sum(map(is_role, speakers)):
        # They are the same few captions in each section of a manual.
        return {i: label for i, label in labels.items() if not label.speaker}
    return labels


def _cues(timed: list[tuple[int, list[float]]]) -> list[Cue]:
    """A turn that states no end lasts until the next. Numbers that jump about are not times."""
    starts = [times[0] for _, times in timed]
    if len(starts) < 2 or sum(one > other for one, other in pairwise(starts)) > len(starts) / 5:
        return []
    return [
        Cue(offset=offset, start=times[0], end=max(times[0], [*times, following][1]))
        for (offset, times), following in zip(timed, [*starts[1:], 0], strict=True)
    ]
