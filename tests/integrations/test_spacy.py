import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc

import themegraph
from tests.report.samples import MARKUP_TEXT
from themegraph.errors import InputError


@pytest.fixture(scope="module")
def nlp():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("themegraph", config={"options": {"segments": 2}})
    return pipeline


def test_the_component_gives_the_analysis_and_its_spans(nlp):
    doc, expected = nlp(MARKUP_TEXT), themegraph.analyze(MARKUP_TEXT, segments=2)

    assert doc._.themegraph == expected
    assert [span.text_with_ws for span in doc.spans["segments"]] == [
        MARKUP_TEXT[segment.start : segment.end] for segment in expected.segments
    ]
    assert [span.label_ for span in doc.spans["segments"]] == [s.label for s in expected.segments]
    assert {span.label_ for span in doc.spans["keyphrases"]} == {
        k.text for k in expected.keyphrases
    }
    assert [span.text for span in doc.spans["summary"]] == [s.text for s in expected.summary]


def test_a_doc_and_its_pipeline_can_be_saved_and_loaded(nlp, tmp_path):
    doc = nlp(MARKUP_TEXT)
    nlp.to_disk(tmp_path)

    assert Doc(nlp.vocab).from_bytes(doc.to_bytes())._.themegraph == doc._.themegraph
    assert spacy.load(tmp_path)(MARKUP_TEXT)._.themegraph == doc._.themegraph


def test_a_blank_text_does_not_stop_a_stream(nlp):
    blank, full = nlp.pipe([" ", "Otters hunt eels."])

    assert blank._.themegraph is None
    assert (len(blank.spans["segments"]), len(full.spans["segments"])) == (0, 1)


def test_a_bad_option_is_refused_when_the_pipe_is_added():
    with pytest.raises(InputError, match="segmnets"):
        spacy.blank("en").add_pipe("themegraph", config={"options": {"segmnets": 2}})


def test_spacy_finds_the_component_without_loading_the_analyser():
    script = (
        "import spacy, sys; assert spacy.blank('en').has_factory('themegraph');"
        "print(*sorted(name for name in sys.modules if name.startswith('themegraph.')))"
    )

    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()

    assert [name.removeprefix("themegraph.") for name in loaded] == [
        "integrations",
        "integrations.spacy",
        "model",
        "model.display",
    ]
