"""The real encoder: what its vectors mean, and how it is chosen."""

import subprocess
import sys

import numpy as np
import pytest

from themegraph.errors import InputError
from themegraph.meaning.encoder import SentenceEncoder, chosen_encoder

TEXTS = [
    "My card was declined at the shop.",
    "The payment did not go through.",
    "Beavers dam streams. " * 400,
    "",
]


@pytest.fixture(scope="module")
def encoder():
    return chosen_encoder()


def test_texts_that_share_a_meaning_and_no_word_are_alike(encoder):
    vectors = encoder.encode(TEXTS[:3]).astype(float)
    card, payment, beavers = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    assert card @ payment > 0.3 > 0.1 > card @ beavers


def test_a_vector_is_384_bytes_that_depend_on_its_text_alone(encoder):
    together = encoder.encode(TEXTS * 10, threads=2)
    assert together.dtype == np.int8 and together.shape == (40, 384)
    assert (together[-4:] == [encoder.encode([text])[0] for text in TEXTS]).all()


def test_a_folder_serves_as_the_model_does_and_its_vocabulary_tells_its_language(encoder):
    local = SentenceEncoder(str(encoder.fetch()))
    assert (local.encode(TEXTS[:1]) == encoder.encode(TEXTS[:1])).all()
    assert [code for code in ("en", "de", "fr", "es", "zh", "xx") if local.knows(code)] == ["en"]


def test_it_suits_a_collection_that_is_mostly_english(encoder):
    assert encoder.suits({"en": 60, "de": 40})
    assert not encoder.suits({"en": 40, "de": 30, "fr": 30})


def test_none_means_words_alone(monkeypatch):
    monkeypatch.setenv("THEMEGRAPH_ENCODER", "none")
    assert chosen_encoder() is None


def test_a_folder_without_a_model_is_refused_with_the_mend(tmp_path):
    with pytest.raises(InputError, match=r"no such folder.*THEMEGRAPH_ENCODER"):
        SentenceEncoder(str(tmp_path / "absent")).encode(["a text"])
    with pytest.raises(InputError, match=r"no tokenizer\.json"):
        SentenceEncoder(str(tmp_path)).encode(["a text"])
    (tmp_path / "tokenizer.json").write_text("{")
    with pytest.raises(InputError, match="cannot be read"):
        SentenceEncoder(str(tmp_path)).encode(["a text"])


def test_analysing_a_document_does_not_load_it():
    program = (
        "import sys, themegraph; themegraph.analyze('Beavers dam streams.');"
        "assert 'tokenizers' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
