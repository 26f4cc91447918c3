import pytest

from themegraph import Document, Options, analyze
from themegraph.language.parsing import parse
from themegraph.language.stems import stems_by_segment

TURNS = [
    "I think the thing is, you know, the lift is broken again.",
    "I mean, I think people know that. It looks like the lift needs a new cable.",
    "Right, I think we actually want to look at the cable thing first.",
    "You know, I think young people can take the stairs. I mean, it looks bad.",
    "I think the thing is that young people know the lift. Maybe we look at stuff on Monday.",
    "Sure, I mean, I think we know the cost of the cable. The lift is the main thing.",
]
FILLER = {"think", "know", "look", "mean", "thing", "stuff", "actually", "maybe", "want", "need"}
UNLABELLED = "\n\n".join(TURNS)
LABELLED = "\n".join(f"{('Ines', 'Tomas')[n % 2]}: {turn}" for n, turn in enumerate(TURNS))


@pytest.mark.parametrize("text", [UNLABELLED, LABELLED])
def test_the_filler_of_talk_does_not_rank_label_or_explain(text):
    analysis = analyze(text, top=50, segments=2)
    shown = [
        *(keyword.word for keyword in analysis.keywords),
        *(phrase.text for phrase in analysis.keyphrases),
        *(segment.label for segment in analysis.segments),
        *(word for theme in analysis.themes for word in theme.words),
        *(word for sentence in analysis.summary for word in sentence.keywords),
    ]
    assert not FILLER & set(" ".join(shown).replace(",", "").lower().split())
    assert {keyword.word for keyword in analysis.keywords[:2]} == {"lift", "cable"}


def test_a_general_noun_counts_only_in_a_phrase():
    found = [phrase.text for phrase in analyze(UNLABELLED, top=50).keyphrases]
    assert "young people" in found
    assert "people" not in found


def test_search_still_finds_it():
    (stems,) = stems_by_segment(parse(Document(text=UNLABELLED), Options()), [0])
    assert {"think", "thing", "peopl"} <= set(stems)


def test_in_writing_the_same_words_rank():
    text = "Crows think ahead. Apes think about tools. Whether fish think is unknown."
    assert analyze(text).keywords[0].word == "think"
