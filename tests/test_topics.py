"""`themegraph.topics`: the topics of texts, with the real encoder and no server."""

import random

import pandas as pd
import pytest

import themegraph
from tests.answers import ANSWERS, STRAYS, SUBJECTS
from tests.feedback import feedback
from tests.texts import EXAMPLES
from themegraph.errors import InputError


@pytest.fixture(scope="module")
def frame():
    texts = [*ANSWERS, None, " ", *STRAYS]
    return pd.DataFrame({"stars": 3, "comment": texts}, index=[f"r{n}" for n in range(len(texts))])


@pytest.fixture(scope="module")
def found(frame):
    return themegraph.topics(frame)


def labels_by_subject(found):
    labels = found.to_pandas().label.tolist()
    return {
        subject: {labels[ANSWERS.index(text)] for text in texts}
        for subject, texts in SUBJECTS.items()
    }


def test_each_subject_is_one_topic_whose_label_names_it(found):
    assert len(found.topics) == len(SUBJECTS)
    for subject, (label, *others) in labels_by_subject(found).items():
        assert subject in label and not others


def test_a_frame_gets_a_row_for_each_of_its_own_with_errors_in_place(frame, found):
    table = found.to_pandas()
    assert table.index.equals(frame.index) and list(table) == ["topic", "label", "error"]
    bad = table.iloc[len(ANSWERS) : len(ANSWERS) + 2]
    assert bad.topic.isna().all() and bad.error.str.contains("missing|empty").all()
    assert table.error.count() == found.errors == 2


def test_texts_that_fit_nothing_are_left_out_and_counted(found):
    assert found.to_pandas().topic.iloc[-len(STRAYS) :].isna().all()
    assert found.left_out == len(STRAYS)
    assert f"In no topic: {len(STRAYS)}" in repr(found)


def test_levels_nest_and_their_ids_differ(found):
    parent = {topic.id: topic.parent for level in found.levels.values() for topic in level}
    assert len(parent) == sum(map(len, found.levels.values()))
    for row in found.rows[: len(ANSWERS)]:
        assert parent[row.topics[1]] == row.topics[0] and parent[row.topics[0]] == row.topics[-1]


def test_examples_are_word_for_word_and_of_their_topic(frame, found):
    for topic in found.topics:
        assert len(topic.examples) == 3
        for example in topic.examples:
            assert frame.comment.iloc[example.row][example.start : example.end] == example.text
            assert found.rows[example.row].topics[0] == topic.id


def test_the_order_of_the_texts_makes_no_difference(frame, found):
    shuffled = frame.comment.iloc[random.Random(0).sample(range(len(frame)), len(frame))]
    again = themegraph.topics(shuffled)
    for level in found.levels:
        columns = ["topic", "label"]
        assert (
            again.to_pandas(level).loc[frame.index, columns].equals(found.to_pandas(level)[columns])
        )


def test_words_alone_find_the_subjects_too(monkeypatch):
    monkeypatch.setenv("THEMEGRAPH_ENCODER", "none")
    found = themegraph.topics(ANSWERS)
    assert found.encoder is None and "words alone" in repr(found)
    assert all(any(subject in topic.label for topic in found.topics) for subject in SUBJECTS)


def test_an_encoder_that_cannot_be_fetched_is_reported_and_done_without(monkeypatch, tmp_path):
    themegraph.analyze("The language's model is loaded before the cache is taken away.")
    (tmp_path / "file").touch()
    monkeypatch.setenv("THEMEGRAPH_CACHE", str(tmp_path / "file"))
    with pytest.warns(UserWarning, match="words alone.*Could not fetch"):
        assert themegraph.topics(ANSWERS).encoder is None


def test_german_goes_by_words_and_keeps_its_capitals():
    texts = [
        "Die Heizung bleibt im Winter kalt.",
        "Nachts klopft die Heizung im Bad.",
        "Das Bad ist kalt, weil die Heizung ausfällt.",
        "Im Winter fällt nachts die Heizung aus.",
        "Der Aufzug bleibt im Keller stecken.",
        "Die Tür vom Aufzug klemmt seit Wochen.",
        "Seit Wochen hält der Aufzug nur im Keller.",
        "Der Aufzug steht mit offener Tür.",
    ]
    found = themegraph.topics(texts, language="de")
    assert found.encoder is None
    labels = found.to_pandas().label
    assert labels[:4].str.contains("Heizung").all() and labels[4:].str.contains("Aufzug").all()


@pytest.mark.parametrize("names", [["Volcanoes"], ["Opera", "Weddings"], ["Food", "Poetry"]])
def test_a_code_that_has_nothing_to_do_with_the_texts_takes_none(names):
    found = themegraph.topics([record["text"] for record in feedback()], codebook=names)
    coded = {topic.label: topic.documents for topic in found.topics if topic.label in names}
    assert coded == {name: 9 if name == "Food" else 0 for name in names}


def test_a_codebook_of_names_codes_its_subjects_and_the_rest_form_topics():
    found = themegraph.topics(ANSWERS, codebook=["Shipping", "Getting money back", "Volcanoes"])
    labels = labels_by_subject(found)
    assert labels["delivery"] == {"Shipping"} and labels["refund"] == {"Getting money back"}
    assert all(subject in label for subject in ("password", "battery") for label in labels[subject])
    assert (found.topics[-1].label, found.topics[-1].documents) == ("Volcanoes", 0)


@pytest.mark.parametrize("encoder", ["Xenova/all-MiniLM-L6-v2", "none"])
def test_a_code_whose_name_says_nothing_is_known_by_its_terms_or_examples(
    encoder, monkeypatch, tmp_path
):
    monkeypatch.setenv("THEMEGRAPH_ENCODER", encoder)
    (tmp_path / "codes.csv").write_text(
        "name,terms,examples\nA1,password,\nB2,,The battery drains and will not charge\n"
    )
    labels = labels_by_subject(themegraph.topics(ANSWERS, codebook=tmp_path / "codes.csv"))
    assert (labels["password"], labels["battery"]) == ({"A1"}, {"B2"})
    assert not {"A1", "B2"} & (labels["refund"] | labels["delivery"])


def test_a_handful_of_files_are_not_lumped_together():
    documents = list(themegraph.read(EXAMPLES))
    labels = themegraph.topics(documents).to_pandas().label
    label = {
        document.id.split("/")[-1]: own for document, own in zip(documents, labels, strict=True)
    }
    assert "beaver" in label["beavers.txt"].lower() and "flood" in label["floods.md"]
    assert len({label["beavers.txt"], label["salmon.txt"], label["peat.txt"]}) == 3


@pytest.mark.parametrize("texts", [[], [None], ["Hello."], ["?!", "..."], ["Otters swim."] * 3])
@pytest.mark.parametrize("codebook", [None, ["Tax"]])
@pytest.mark.filterwarnings("error")
def test_next_to_nothing_still_gives_a_row_for_each_text(texts, codebook):
    found = themegraph.topics(texts, codebook=codebook)
    assert len(found.to_pandas()) == len(texts) and "<table>" in found._repr_html_()
    assert ("Tax" in [topic.label for topic in found.topics]) == bool(codebook)


def test_the_display_shows_text_as_text():
    found = themegraph.topics(
        [f"<script>x</script> {text}" for text in ANSWERS], codebook=["<i>refund"]
    )
    html = found._repr_html_()
    assert "&lt;i&gt;refund" in html and "&lt;script" in html and "<script" not in html


@pytest.mark.parametrize(
    ("documents", "options", "message"),
    [
        ("One text.", {}, "takes a list"),
        (pd.DataFrame({"stars": [1]}), {}, "no column of text"),
        (pd.DataFrame({"text": ["a"]}), {"text_column": "body"}, "no column 'body'"),
        (ANSWERS, {"granularity": 9}, "from -5 to 5"),
        (ANSWERS, {"scope": "both"}, "auto, across or within"),
        (ANSWERS, {"codebook": "absent.csv"}, "absent.csv cannot be read"),
        (ANSWERS, {"language": "?"}, "language"),
    ],
)
def test_bad_arguments_are_refused_with_the_mend(documents, options, message):
    with pytest.raises(InputError, match=message):
        themegraph.topics(documents, **options)
