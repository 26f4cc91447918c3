from tests.summaries.texts import PAPER, quoted
from themegraph.language.parsing import parse
from themegraph.model.document import Document
from themegraph.model.options import Options
from themegraph.summaries.cues import SentenceCues
from themegraph.summaries.features import WordUsage, sentence_features, word_features
from themegraph.summaries.scoring import shipped_weights

STORY = """A burst dam flooded three villages in the northern valley on Tuesday, officials said.

About 400 residents were moved to schools on higher ground.

"We lost the harvest, the barn and the tractor," a farmer said.

The army has sent boats and pumps. Two roads remain closed. Power should return by the weekend. \
Volunteers are serving hot meals.

Inspectors said that the inspection of the spillway was the first inspection of a spillway in years.

The spillway and the gates of the spillway are older than the gates of the dam, inspectors said.
"""

MEETING = """Okay , um , I think we can start .

Yeah , I mean , you know , I think so .

Thank you all , I am pleased to welcome you to the meeting room .

I think the battery in the remote control needs a solar panel .

Um , I guess you could say that , I mean , I think you know .

Yeah , you know what I mean .
"""


def test_a_paper_is_summarised_by_what_it_proposes_and_shows():
    _, proposal, result = quoted(PAPER, summary_sentences=3)
    assert quoted(PAPER, summary_sentences=1) == [proposal]
    assert proposal.startswith("In this paper we propose")
    assert result.startswith("We show that")


def test_an_abstract_is_preferred_to_the_body():
    abstract = "Two sensors on hydrants are enough to locate a leak in a water main."
    text = PAPER.replace("1. Introduction", f"Abstract\n\n{abstract}\n\n1. Introduction")
    assert quoted(text, summary_sentences=1) == [abstract]


def test_a_news_story_is_summarised_by_its_lead_without_the_quotation():
    paragraphs = STORY.split("\n\n")
    assert quoted(STORY, summary_sentences=2) == paragraphs[:2]
    assert paragraphs[2] not in quoted(STORY, summary_sentences=5)


def test_a_meeting_is_summarised_by_what_was_said_of_things():
    (sentence,) = quoted(MEETING, summary_sentences=1)
    assert "solar panel" in sentence


def test_every_feature_has_a_shipped_weight():
    tokens = parse(Document(text=PAPER), Options(language="en"))
    usage, weights = WordUsage.of(tokens, [0.0] * tokens.words), shipped_weights()
    assert (
        sentence_features(tokens, SentenceCues.of(tokens), usage).keys() == weights.sentences.keys()
    )
    assert word_features(tokens, usage, tokens.sentence_words).keys() == weights.words.keys()
