import pytest

import themegraph
from tests.accuracy.gold import records
from tests.summaries.texts import quoted
from themegraph.model.analysis import Segment

TEXTS = {record["id"]: record["text"] for record in records()}

CONTRACT = """Supply agreement

1. {heading}

{open}Goods{close} means the timber and other goods that the Supplier supplies to the Buyer.

{open}Price{close} means the price of the Goods that the Buyer pays to the Supplier under an Order.

{open}Order{close} shall mean an order for Goods that the Buyer sends to the Supplier.

{open}Site{close} has the meaning of the yard where the Supplier delivers the Goods to the Buyer.

2. Delivery

The Supplier shall deliver the Goods to the Site within ten days of an Order. The Buyer may reject \
any timber that is warped or rotten.

3. Payment

The Buyer shall pay the Price within thirty days. Late payments bear interest at four per cent.

4. Termination

Either party may end the contract by giving three months of notice in writing.
"""

NOTICE = """AGENCY: Harbour Authority, Department of Transport.

ACTION: Proposed rule.

SUMMARY: The Authority proposes a speed limit of five knots for vessels in the inner harbour.

DATES: The Authority must receive comments on the proposed speed limit for vessels by 3 May.

ADDRESSES: You may send comments on the speed limit in the harbour to the Authority by post.

FOR FURTHER INFORMATION CONTACT: The harbour master answers questions on the speed limit.

Background

Fast vessels have damaged moorings twice this year. A lower speed would halve their wash.
"""

MINUTES = """The committee met in the village hall, and discussed the roof of the hall at length. \
The roof of the hall has leaked since the winter, and the floor of the hall is stained. \
The committee resolved to replace the slates in June. \
The treasurer described the accounts of the hall, which show a small surplus from lettings. \
Lettings of the hall have grown since the school began to use the hall for its concerts. \
The members agreed to raise the hourly charge to twelve pounds.

Other business

The caretaker of the hall described the state of the kitchen of the hall.
"""


@pytest.mark.parametrize(
    ("name", "decisions"),
    [
        ("bakery", ["decided to buy", "agreed to lease", "will send the photographs"]),
        ("clinic", ["will send text reminders", "decided to order", "agreed to give staff"]),
    ],
)
def test_a_meeting_is_summarised_by_a_decision_or_an_action_on_each_subject(name, decisions):
    summary = quoted(TEXTS[name], summary_sentences=3)
    assert all(words in sentence for words, sentence in zip(decisions, summary, strict=True))


def test_written_minutes_are_summarised_by_their_decisions():
    summary = " ".join(quoted(MINUTES, summary_sentences=3))
    assert "resolved to replace" in summary
    assert "agreed to raise" in summary


@pytest.mark.parametrize(
    "courtesy",
    [
        "Mr. President, Mr. Speaker, members of the council: we have homes, schools and buses.",
        "I thank the teachers, police officers and families of this city for their homes.",
        "We are grateful to the teachers, police officers and families of this city.",
    ],
)
def test_a_speech_is_summarised_by_each_of_its_subjects_and_not_by_its_courtesies(courtesy):
    summary = " ".join(quoted(f"{courtesy}\n\n{TEXTS['address']}"))
    assert courtesy not in summary
    assert "Madam Speaker" not in summary
    assert "Thank you" not in summary
    assert all(subject in summary for subject in ("home", "school", "bus", "police"))


@pytest.mark.parametrize(
    "opening",
    [
        "Thanks to a new dam, the valley has water for its orchards all through the summer.",
        "Members of Congress, who met in May, voted for a dam to water the orchards of the valley.",
    ],
)
def test_a_sentence_that_only_has_the_words_of_a_courtesy_is_quoted(opening):
    text = f"{opening} The orchards of the valley grow pears. The dam cost little."
    assert quoted(text, summary_sentences=1) == [opening]


@pytest.mark.parametrize(
    ("heading", "marks"), [("Definitions", "“”"), ("Terms", '""'), ("Terms", ["", ""])]
)
def test_a_contract_is_summarised_by_its_duties_and_not_by_its_definitions(heading, marks):
    text = CONTRACT.format(heading=heading, open=marks[0], close=marks[1])
    summary = " ".join(quoted(text, summary_words=50))
    assert "mean" not in summary
    assert "shall deliver" in summary
    assert "shall pay" in summary


def test_a_notice_is_summarised_without_the_fields_of_its_form():
    first, *rest = quoted(NOTICE)
    assert "proposes a speed limit of five knots" in first
    assert all(sentence in NOTICE.partition("Background")[2] for sentence in rest)


def test_the_key_sentences_of_an_article_read_as_its_outline():
    segments = themegraph.analyze(TEXTS["tea"], segments=4).segments
    subjects = ["bush", "oxidation", "auction", "affeine"]
    for segment, subject in zip(segments, subjects, strict=True):
        assert subject in segment.key_sentence
        assert segment.key_sentence in TEXTS["tea"][segment.start : segment.end]


def test_a_segment_with_nothing_to_quote_has_no_key_sentence():
    text = f"1. Harbour\n\n{TEXTS['glacier']}\n\n2. Acknowledgements\n\n{TEXTS['sourdough']}"
    first, second = themegraph.analyze(text, segments=2).segments
    assert "glacier" in first.key_sentence
    assert second.key_sentence is None


def test_a_segment_that_was_stored_without_a_key_sentence_opens():
    stored = '{"start": 0, "end": 9, "label": "Tides", "theme": null, "keyphrases": []}'
    assert Segment.model_validate_json(stored).key_sentence is None
