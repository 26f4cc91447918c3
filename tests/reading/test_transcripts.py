import html
import io

import docx
import pytest

from themegraph import Document
from themegraph.language.mending import mend
from themegraph.layout.marks import marked_structure
from themegraph.model.locations import location_of
from themegraph.reading.formats import read_bytes

TURNS = [
    ("Parish Clerk", 3, "Welcome. The weir is our only item tonight."),
    ("Mill Owner", 12, "and it has flooded my yard twice since the autumn, you know"),
    ("Parish Clerk", 65, "Thanks for that"),
    ("river warden", 71, "We can lower the sluice in spring. It takes a week."),
    ("Mill Owner", 130, "Good."),
    ("river warden", 142, "um, I will write to the agency about it."),
]
LAYOUTS = {
    "teams 2022": "0:{m}:{s}.0 --> 0:{m}:{s}.900\n{name}\n{said}",
    "teams 2024": "\n{name}   {m}:{s:02}\n{said}",
    "teams, guest": "{name} (Guest)   {m}:{s:02}\n{said}",
    "otter": "{name}  {m}:{s:02}  \n{said}",
    "zoom captions": "[{name}] 00:{m:02}:{s:02}\n{said}",
    "zoom, one line": "00:{m:02}:{s:02} {name}: {said}",
    "word's transcribe": "00:{m:02}:{s:02} {name}\n{said}",
    "time in brackets": "{name} ({m:02}:{s:02}):\n{said}",
    "name over time": "{name}\n{m:02}:{s:02}\n{said}",
}


def word_file(paragraphs):
    document, file = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(file)
    return read_bytes(file.getvalue(), "meeting.docx")


def web_page(turns):
    paragraphs = (f"<p>{html.escape(turn)}</p>".replace("\n", "<br>") for turn in turns)
    return read_bytes("".join(paragraphs).encode(), "meeting.html")


SAVED_AS = {
    "string": lambda turns: Document(text="\n\n".join(turns)),
    "text": lambda turns: read_bytes("\n\n".join(turns).encode(), "meeting.txt"),
    "close text": lambda turns: read_bytes("\r\n".join(turns).encode(), "meeting.txt"),
    "markdown": lambda turns: read_bytes("\n\n".join(turns).encode(), "meeting.md"),
    "html": web_page,
    "word": word_file,
    "word, a paragraph a line": lambda turns: word_file("\n".join(turns).split("\n")),
}


def heard(document):
    """Each turn's speaker, the second at which it starts, and what analysis sees of it."""
    structure = marked_structure(document)
    mended = mend(document.text, structure)
    return [
        (block.speaker, location_of(structure, block.start, block.end)["start_time"], said)
        for block, said in zip(mended.blocks, mended.text.split("\n\n"), strict=True)
    ]


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_turn_keeps_its_speaker_and_its_time(layout, saved_as):
    turns = [
        LAYOUTS[layout].format(name=name, m=second // 60, s=second % 60, said=said)
        for name, second, said in TURNS
    ]
    assert heard(SAVED_AS[saved_as](turns)) == TURNS


def test_a_turn_lasts_until_the_next_and_the_programs_notices_are_not_speech():
    text = "Host started transcription\nHost   0:03\nDoes it flood?\nGuest   0:09\nIt does.\n"
    document = Document(text=f"{text}Host stopped transcription")
    assert heard(document) == [("Host", 3, "Does it flood?"), ("Guest", 9, "It does.")]
    assert marked_structure(document).cues[0].end == 9


def test_captions_copied_with_their_times_have_no_speakers():
    text = "0:00\nWelcome Back\n0:04\nthe river floods\n0:09\nevery spring"
    assert [turn[:2] for turn in heard(Document(text=text))] == [(None, 0), (None, 4), (None, 9)]


def test_the_hours_of_an_agenda_are_not_times_in_a_recording():
    text = "9:00 Welcome and coffee\n9:30 The state of the weir\n11:00 Questions from the floor"
    assert marked_structure(Document(text=text)).cues == []
