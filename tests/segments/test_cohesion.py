import re
from itertools import pairwise, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from themegraph.language.parsing import parse
from themegraph.model.document import Block, Document, Structure
from themegraph.model.options import Options
from themegraph.segments.cohesion import cohesive_starts
from themegraph.segments.limits import within_limits
from themegraph.segments.model import WINDOW
from themegraph.segments.sizes import limits_of

BEES = [
    "Honey bees live in a hive with one queen. The queen lays eggs in wax cells, and worker bees "
    "feed the larvae. A strong colony holds fifty thousand workers by the middle of summer.",
    "Older workers leave the hive to gather nectar and pollen. They pass the nectar to younger "
    "bees, which dry it into honey. The honey is sealed in wax cells to feed the colony in winter.",
    "When the hive grows crowded, the colony raises a new queen. The old queen leaves with a swarm "
    "of workers. These bees carry enough honey to build wax comb in another hive.",
]
TRAINS = [
    "A steam locomotive burns coal to heat the water in its boiler. Steam from the boiler drives "
    "pistons, and the pistons turn the wheels. The fireman shovels coal from the tender.",
    "Early railways limited the weight of a locomotive, because iron rails cracked. Steel rails "
    "allowed a larger boiler and heavier wheels. Trains then hauled coal over longer railways.",
    "Diesel engines replaced steam on most railways. A diesel locomotive needs no fireman, no "
    "boiler and no tender. It also wears the rails less, since no pistons hammer the wheels.",
]
BREAD = [
    "Bread dough is made of flour, salt and yeast. The baker kneads the dough until gluten forms. "
    "Gluten traps the gas that the yeast gives off, so the loaf rises before it meets the oven.",
    "Rye flour has little gluten and gives a dense loaf. A baker often leavens rye dough with "
    "sourdough instead of yeast. Such bread keeps for a week under its thick crust.",
    "A hot oven sets the crust of the loaf within minutes. The yeast dies, and the dough turns to "
    "crumb. The baker dusts the bread with flour and lets each loaf cool on a rack.",
]
TOPICS = [BEES, TRAINS, BREAD]
PARAGRAPHS = BEES + TRAINS + BREAD
TEXT = "\n\n".join(PARAGRAPHS)
SENTENCES = re.findall(r"\w[^.]*\.", TEXT)


def segments(document, language="en", **options):
    document = Document(text=document) if isinstance(document, str) else document
    chosen = Options(language=language, **options)
    tokens = parse(document, chosen)
    starts = cohesive_starts(tokens, chosen)
    offsets = [0, *map(tokens.opening, starts[1:].tolist())]
    offsets = within_limits(tokens, offsets, limits_of(chosen))
    return [document.text[start:end].strip() for start, end in pairwise([*offsets, None])]


def outlined(*parts):
    """A document of paragraphs, and of headings that are marked with their depth in # signs."""
    text, blocks = "", []
    for part in parts:
        words = part.lstrip("#")
        level = len(part) - len(words)
        kind = "heading" if level else "paragraph"
        blocks.append(Block(start=len(text), end=len(text + words), kind=kind, level=level))
        text += words + "\n\n"
    return Document(text=text, structure=Structure(blocks=blocks))


def first_lines(document, **options):
    return [segment.partition("\n")[0] for segment in segments(document, **options)]


def test_a_text_is_cut_where_its_subject_changes():
    assert segments(TEXT) == ["\n\n".join(topic) for topic in TOPICS]


def test_a_text_without_breaks_is_cut_between_sentences():
    assert segments(" ".join(PARAGRAPHS)) == [" ".join(topic) for topic in TOPICS]


def test_a_short_paragraph_on_two_subjects_is_cut():
    passages = [" ".join(BEES[:2]), " ".join(TRAINS[:2])]
    assert segments(" ".join(passages)) == passages


def test_tiny_paragraphs_are_gathered_by_subject():
    turns = [f"{sentence}\n\nYeah, okay." for sentence in SENTENCES]
    found = segments("\n\n".join(turns), segments=3)
    counts = [[segment.count(word) for word in ("hive", "boiler", "loaf")] for segment in found]
    assert counts == [[4, 0, 0], [0, 4, 0], [0, 0, 4]]


def test_a_transcript_without_punctuation_is_cut_near_each_change():
    topics = [" ".join(re.findall(r"\w+", " ".join(topic * 2).lower())) for topic in TOPICS]
    found = segments(" ".join(topics))
    lengths = [len(topic.split()) for topic in topics]
    assert [len(segment.split()) for segment in found] == pytest.approx(lengths, abs=25)


@pytest.mark.parametrize("between", [" ", "\n\n"])
@pytest.mark.parametrize("topic", TOPICS, ids=["bees", "trains", "bread"])
def test_a_text_on_one_subject_is_left_whole(topic, between):
    assert len(segments(between.join(topic))) == 1


def test_a_text_longer_than_the_models_window_is_cut_at_every_change():
    chapters = []
    for number, prefix in enumerate(map("".join, product("bdfgklmnpt", "aeiou"))):
        paragraph = re.sub(r"\b(?=[a-z]{5})", prefix, " ".join(TOPICS[number % 3]))
        chapters.append("\n\n".join([paragraph] * (5 + number % 4)))
    assert sum(chapter.count("\n\n") + 1 for chapter in chapters) > 1.5 * WINDOW
    assert segments("\n\n".join(chapters)) == chapters


def test_two_short_numbered_sections_are_two_segments():
    pumps = "5.3. Pumps\n\nThe pump moves 2.5 litres a second. It runs at night."
    valves = "5.4. Valves\n\nThe valve opens at 1.2 bar. It shuts at dawn."
    assert segments(f"{pumps}\n\n{valves}") == [pumps, valves]


def test_headings_outrank_changes_of_words():
    document = outlined("#One", *BEES[:2], "#Two", BEES[2], *TRAINS, "#Three", *BREAD)
    assert first_lines(document) == ["One", "Two", "Three"]


def test_a_run_of_headings_stays_with_what_follows_and_a_last_heading_with_what_precedes():
    document = outlined("#Bees", "##Hives", *BEES, "#Trains", "##Steam", *TRAINS, "#Index")
    assert first_lines(document) == ["Bees", "Trains"]


def test_a_section_of_a_few_words_joins_a_neighbour_in_its_own_chapter():
    document = outlined(
        *("#Bees", *BEES, "##Notes", "None."), *("#Trains", "Read on.", "##Steam", *TRAINS)
    )
    assert first_lines(document) == ["Bees", "Trains"]


def test_fewer_segments_follow_the_top_of_the_outline():
    document = outlined("#A", *BEES, "##B", *TRAINS[:2], "#C", TRAINS[2], "##D", *BREAD)
    assert first_lines(document) == ["A", "B", "C", "D"]
    assert first_lines(document, segments=2) == first_lines(document, granularity=-2) == ["A", "C"]


def test_a_very_long_section_is_cut_inside():
    document = outlined("#A", BEES[0], "#B", *TRAINS * 15, *BREAD * 15, "#C", BEES[1])
    assert first_lines(document) == ["A", "B", BREAD[0], "C"]


def test_a_number_on_a_line_of_its_own_is_never_a_segment():
    document = outlined("1", BEES[0], "2", TRAINS[0], "3", BREAD[0], "4")
    assert first_lines(document, granularity=10) == ["1", "2", "3"]


def test_higher_granularity_adds_cuts_and_moves_none():
    levels = [set(first_lines(TEXT, granularity=level)) for level in range(-10, 11)]
    assert all(coarse <= fine for coarse, fine in pairwise(levels))
    assert [len(levels[10 + level]) for level in (-10, 0, 2, 10)] == [1, 3, 6, 9]


def test_a_count_is_met_between_paragraphs_while_there_are_enough():
    assert segments(TEXT, segments=3) == segments(TEXT)
    assert segments(TEXT, segments=9) == PARAGRAPHS
    assert segments(TEXT, segments=27) == segments(TEXT, segments=500) == SENTENCES


def test_a_word_limit_cuts_at_the_weakest_gaps():
    assert segments(TEXT, segments=1, max_segment_words=130) == segments(TEXT)
    assert segments(TEXT, max_segment_words=45) == PARAGRAPHS


def test_a_word_limit_counts_speakers_labels():
    turns = "\n".join(f"{['Host', 'Guest'][n % 2]}: {s}" for n, s in enumerate(SENTENCES))
    assert max(len(segment.split()) for segment in segments(turns, max_segment_words=30)) <= 30


@pytest.mark.parametrize(
    "text", ["", "Hello.", ". . .", "It is. So it is.\n\nIt was.", "1\n\n2\n\n3", "Go. " * 900]
)
def test_a_text_with_nothing_to_tell_apart_is_one_segment(text):
    assert segments(text) == [text.strip()]


parts = st.lists(
    st.sampled_from([*PARAGRAPHS[::2], *SENTENCES[:3], "#Hives", "##Rails", "12", "It is so."]),
    min_size=1,
    max_size=12,
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(parts, st.integers(1, 20), st.integers(1, 80))
def test_counts_and_word_limits_always_hold(parts, count, limit):
    document = outlined(*parts)
    sentences = segments(document, segments=10_000)
    assert len(sentences) == parse(document, Options(language="en")).sentences
    assert len(segments(document, segments=count)) == min(count, len(sentences))
    for segment in segments(document, max_segment_words=limit):
        assert len(segment.split()) <= limit


@settings(derandomize=True, max_examples=60, deadline=None)
@given(parts, st.floats(-10, 10), st.floats(0, 5))
def test_granularity_is_monotonic_and_strands_no_heading(parts, level, more):
    document = outlined(*parts, BEES[0])
    coarse, fine = (segments(document, granularity=g) for g in (level, min(level + more, 10)))
    assert len(coarse) <= len(fine)
    assert all(segment.endswith(".") for segment in fine)


def test_a_long_speech_without_breaks_gets_no_segment_of_over_1500_words():
    sentences = Random(0).choices(SENTENCES, k=700)  # shuffled, so the subject never changes
    assert max(len(segment.split()) for segment in segments(" ".join(sentences))) <= 1500


def test_a_language_without_word_vectors_is_cut_by_its_words():
    topics = [
        [
            "Die Bienen leben mit ihrer Königin im Stock. Die Königin legt Eier in die Waben.",
            "Im Sommer sammeln die Bienen Nektar. Aus dem Nektar wird in den Waben Honig.",
            "Der Imker nimmt den Honig aus dem Stock. Die Bienen und die Königin bleiben dort.",
        ],
        [
            "Eine Lokomotive verbrennt Kohle unter dem Kessel. Der Dampf treibt die Räder an.",
            "Der Heizer schaufelt Kohle, bis der Kessel Dampf hat. Dann rollt die Lokomotive.",
            "Auf alten Schienen rutschten die Räder der Lokomotive. Der Heizer streute Sand.",
        ],
    ]
    expected = ["\n\n".join(topic) for topic in topics]
    assert segments("\n\n".join(expected), language="de") == expected
