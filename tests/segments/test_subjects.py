from unittest.mock import Mock

import pytest

import themegraph
from themegraph.graphs.engine import MemoryEngine

BREAD = [
    "The baker mixes flour, water, salt and yeast. The baker kneads the dough and the dough rises.",
    "Yeast makes the dough rise. The baker shapes the loaf and bakes the loaf in the oven.",
    "The oven browns the crust of the loaf. Flour dusts the dough, the oven and the baker.",
]
CYCLING = [
    "The rider oils the chain of the bicycle. The chain turns the wheel when the rider pedals.",
    "Brakes slow the wheel. The rider checks the brakes, the chain and the saddle of the bicycle.",
    "A tyre grips the road. The rider pumps the tyre, spins the wheel and pedals the bicycle.",
]


@pytest.mark.parametrize("segmenter", ["ec", "pb", "apb"])
def test_two_subjects_are_cut_where_they_meet(segmenter):
    text = "\n\n".join(BREAD + CYCLING)
    analysis = themegraph.analyze(text, segmenter=segmenter, segments=2, window=5, alpha=0.6)
    assert [segment.start for segment in analysis.segments] == [0, text.index(CYCLING[0])]
    assert len(analysis.themes) <= 2


def test_a_subject_that_comes_back_keeps_its_theme():
    text = "\n\n".join(BREAD[:2] + CYCLING + BREAD[2:])
    first, second, third = themegraph.analyze(text, segmenter="pb", segments=2).segments
    assert first.theme == third.theme != second.theme


def test_with_fewer_communities_than_asked_there_are_as_many_as_there_are():
    analysis = themegraph.analyze("\n\n".join(BREAD + CYCLING), segmenter="pb", segments=9)
    assert len(analysis.segments) == 2


def test_a_heading_stays_with_what_follows():
    text = "\n\n".join(["1. Bread", *BREAD, "2. Second part", *CYCLING])
    segments = themegraph.analyze(text, segmenter="pb", segments=2).segments
    assert [segment.start for segment in segments] == [0, text.index("2. Second")]


def test_in_a_long_text_the_tiny_communities_go_with_no_new_detection(monkeypatch):
    asides = ["Owls hunt mice.", "Tides move sand.", "Clocks need springs.", "Miners dig coal."]
    text = "\n\n".join(BREAD * 25 + asides + CYCLING * 25)
    detect = Mock(wraps=MemoryEngine.communities)
    monkeypatch.setattr(MemoryEngine, "communities", lambda *given: detect(*given))
    segments = themegraph.analyze(text, segmenter="pb", segments=2).segments
    assert [segment.start for segment in segments] == [0, text.index(CYCLING[0])]
    assert detect.call_count == 1
