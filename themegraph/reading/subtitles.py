"""SRT and WebVTT: cues joined into sentences and paragraphs, with their times kept."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from themegraph.layout.speakers import turn_labels
from themegraph.layout.typography import ends_sentence
from themegraph.reading.decoding import decode
from themegraph.reading.omissions import VisibleText
from themegraph.reading.passages import Extraction, Piece
from themegraph.reading.refusals import damaged_file

PAUSE_SECONDS = 1.5
PARAGRAPH_CHARACTERS = 400
"""A paragraph ends with the sentence that takes it past this length, or at a pause."""
UNPUNCTUATED_CHARACTERS = 160
"""Automatic captions have no sentences, so a stretch of about this length stands for one."""
ROLLING_GAP_SECONDS = 0.1

_TIME = r"(?:(\d{1,4}):)?(\d{1,2}):(\d{1,2})(?:[,.:](\d{1,3}))?"
_TIMING = re.compile(rf"^[ \t]*{_TIME}[^\S\n]*-{{1,2}}>[^\S\n]*{_TIME}.*$", re.MULTILINE)
_NOTE = re.compile(r"(?<=\n\n)(?:NOTE|STYLE|REGION)(?=\s)[^\n]*(?:\n[^\n]+)*")
_VOICE = re.compile(r"<v(?:\.[\w.-]{1,80})?\s([^<>]{1,80})>")
_MARKUP = re.compile(r"</?[a-zA-Z\d][^<>]{0,200}>|\{\\[^{}]{0,200}\}")
_SOUND = re.compile(r"\[[^\[\]]{1,60}\](?!:)|^\([^()]{1,60}\)$|[♪♫]")
_NEW_TURN = re.compile(r">>+\s*|[-–]\s*(?=[^\W\d])")


@dataclass(slots=True)
class CueLine:
    """A line of speech, and the times in seconds between which it is shown."""

    text: str
    start: float
    end: float
    speaker: str | None
    opens_turn: bool


def read(data: bytes, name: str) -> Extraction:
    """Read subtitles or a meeting's captions. Each cue's offset is marked with its times."""
    source = decode(data, name)
    if not _TIMING.search(source) and source.strip() not in ("", "WEBVTT"):
        raise damaged_file(name, "SRT or WebVTT")
    lines = _with_labelled_speakers(list(_lines(source)))
    passages, times = [], []
    for paragraph in _paragraphs(lines):
        offsets = accumulate((len(line.text) + 1 for line in paragraph[:-1]), initial=0)
        text = "\n".join(line.text for line in paragraph)
        passages.append(Piece(text, speaker=paragraph[0].speaker, marks=tuple(offsets)))
        times += [(line.start, line.end) for line in paragraph]
    shown = _SOUND.sub("", _MARKUP.sub("", _NOTE.sub("", _TIMING.sub("", source))))
    return Extraction(passages, times=times, visible=[VisibleText(html.unescape(shown))])


def _cues(source: str) -> list[tuple[float, float, list[str]]]:
    """Each cue's times and lines, in the order of time."""
    timings = list(_TIMING.finditer(source))
    is_vtt = source.lstrip().startswith("WEBVTT")
    cues = []
    for timing, following in zip(timings, [*timings[1:], None], strict=False):
        body = source[timing.end() : following.start() if following else None]
        lines = _cue_lines(body, is_last=following is None, has_names=is_vtt)
        start = _seconds(*timing.groups()[:4])
        cues.append((start, max(start, _seconds(*timing.groups()[4:])), lines))
    return sorted(cues, key=lambda cue: cue[0])


def _cue_lines(body: str, is_last: bool, has_names: bool) -> list[str]:
    """Return the speech between two timings, less notes and the next cue's number or name."""
    lines = _NOTE.sub("", body).split("\n")[1:]
    if not is_last and len(lines) > 1:
        *above, name, _ = lines
        set_apart = bool(above) and not above[-1]
        if name.strip().isdigit() or (has_names and set_apart):
            lines = above
    return [line for line in lines if line.strip()]


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return int(hours or 0) * 3600 + int(minutes) * 60 + int(seconds) + float(f"0.{fraction or 0}")


def _lines(source: str) -> Iterator[CueLine]:
    """What is said, once: rolling captions show each line again above the next."""
    shown: list[str] = []
    shown_until = 0.0
    for start, end, raw in _cues(source):
        texts = [" ".join(html.unescape(_MARKUP.sub("", line)).split()) for line in raw]
        said = [(text, line) for text, line in zip(texts, raw, strict=True) if text]
        texts = [text for text, _ in said]
        repeated = _overlap(shown, texts) if start - shown_until <= ROLLING_GAP_SECONDS else 0
        speaker = None
        for text, line in said[repeated:]:
            if voice := _VOICE.search(line):
                speaker = html.unescape(voice[1]).strip()
            turn = _NEW_TURN.match(text)
            if words := _SOUND.sub("", text[turn.end() if turn else 0 :]).strip():
                yield CueLine(words, start, end, speaker, bool(turn))
        shown, shown_until = texts, end


def _overlap(shown: list[str], texts: list[str]) -> int:
    most = min(len(shown), len(texts), 4)
    return next((count for count in range(most, 0, -1) if shown[-count:] == texts[:count]), 0)


def _with_labelled_speakers(lines: list[CueLine]) -> list[CueLine]:
    """Meeting software writes "Name:" on every cue, even in the middle of a sentence."""
    labels = turn_labels([line.text for line in lines], in_cues=True)
    speaker = None
    for i, line in enumerate(lines):
        if (label := labels.get(i)) and label.speaker:
            speaker = label.speaker
            line.text = line.text[label.length :].strip()
        elif line.opens_turn:
            speaker = None
        line.speaker = line.speaker or speaker
    return [line for line in lines if line.text]


def _paragraphs(lines: list[CueLine]) -> Iterator[list[CueLine]]:
    punctuated = sum(ends_sentence(line.text) for line in lines) > len(lines) / 20
    longest = PARAGRAPH_CHARACTERS if punctuated else UNPUNCTUATED_CHARACTERS
    paragraph: list[CueLine] = []
    length = 0
    for line in lines:
        if paragraph:
            last = paragraph[-1]
            may_end = not punctuated or ends_sentence(last.text) or length > 3 * longest
            due = length >= longest or line.start - last.end >= PAUSE_SECONDS
            if line.opens_turn or line.speaker != last.speaker or (may_end and due):
                yield paragraph
                paragraph, length = [], 0
        paragraph.append(line)
        length += len(line.text)
    if paragraph:
        yield paragraph
