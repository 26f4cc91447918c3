from themegraph.reading.formats import read_bytes


def turns(document):
    return [(b.speaker, document.text[b.start : b.end]) for b in document.structure.blocks]


def test_cues_are_joined_into_sentences_and_keep_their_times():
    source = (
        "1\r\n00:00:01,000 --> 00:00:03,000\r\n<i>The river floods</i>\r\n\r\n"
        "2\r\n00:00:03,000 --> 00:00:05,500\r\nthe meadow. [Music]\r\n"
        "3\r\n01:00:09,000 --> 01:00:12,250\r\n{\\an8}Beavers build dams.\r\n"
    )
    document = read_bytes(source.encode("utf-8-sig"), "talk.srt")
    assert document.text == "The river floods the meadow.\n\nBeavers build dams."
    assert [(cue.offset, cue.start, cue.end) for cue in document.structure.cues] == [
        (0, 1, 3),
        (17, 3, 5.5),
        (30, 3609, 3612.25),
    ]


def test_voices_name_their_turns_and_notes_are_left_out():
    source = """WEBVTT

NOTE checked

first
00:01.000 --> 00:03.000 align:start
<v Host>Does it flood &amp; freeze?</v>

NOTE unclear

00:03.000 --> 00:04.000
<v.loud Guest>Every spring.
"""
    assert turns(read_bytes(source.encode(), "talk.vtt")) == [
        ("Host", "Does it flood & freeze?"),
        ("Guest", "Every spring."),
    ]


def test_a_name_on_every_cue_is_said_once():
    lines = ["Chair: The river floods", "Chair: the meadow.", "Guest: It does."]
    cues = (f"00:0{n}.000 --> 00:0{n + 1}.000\n{line}" for n, line in enumerate(lines))
    assert turns(read_bytes("\n\n".join(["WEBVTT", *cues]).encode(), "meeting.vtt")) == [
        ("Chair", "The river floods the meadow."),
        ("Guest", "It does."),
    ]


def test_rolling_captions_are_not_doubled():
    cues = [
        "00:00.000 --> 00:02.000\n \nthe<00:00:00.500><c> river</c><00:00:01.000><c> floods</c>",
        "00:02.000 --> 00:02.010\nthe river floods\n ",
        "00:02.010 --> 00:04.000\nthe river floods\nthe<00:00:02.500><c> meadow</c>",
        "00:04.000 --> 00:04.010\nthe meadow\n ",
        "00:04.010 --> 00:06.000\nthe meadow\nin<00:00:04.500><c> spring</c>",
    ]
    document = read_bytes("\n\n".join(["WEBVTT", *cues]).encode(), "auto.vtt")
    assert document.text == "the river floods the meadow in spring"
    assert [cue.start for cue in document.structure.cues] == [0, 2.01, 4.01]


def test_a_blank_line_within_a_cue_loses_nothing():
    source = "1\n00:00:01,000 --> 00:00:03,000\nIt floods.\n\nIt freezes.\n\n"
    source += "2\n00:00:03,000 --> 00:00:04,000\nIt thaws.\n"
    assert read_bytes(source.encode(), "talk.srt").text == "It floods. It freezes. It thaws."


def test_notes_and_names_after_an_empty_cue_are_not_speech():
    parts = ["WEBVTT", "00:01.000 --> 00:02.000", "NOTE not for\nthe public", "b7/1-0"]
    source = "\n\n".join(parts) + "\n00:02.000 --> 00:03.000\n\nb7/2-0\n"
    document = read_bytes(f"{source}00:03.000 --> 00:04.000\nIt floods.".encode(), "talk.vtt")
    assert (document.text, document.warnings) == ("It floods.", [])


def test_a_name_in_small_letters_keeps_its_own_turn():
    lines = ["Chair: It floods.", "jo sample: It does.", "Chair: Often?", "iPad (2): Yearly."]
    cues = (f"00:0{n}.000 --> 00:0{n + 1}.000\n{line}" for n, line in enumerate(lines))
    document = read_bytes("\n\n".join(["WEBVTT", *cues]).encode(), "meeting.vtt")
    assert [speaker for speaker, _ in turns(document)] == ["Chair", "jo sample", "Chair", "iPad"]
