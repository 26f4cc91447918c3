import os
import subprocess
import sys
from importlib import import_module

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.lang.en import English

from tests.texts import BEAVERS, PEAT, SALMON
from themegraph.language import encoder, tagger
from themegraph.language.fast_tagger import FastTagger
from themegraph.language.languages import ENGLISH
from themegraph.language.lexicon import Lexicon
from themegraph.language.pipelines import pipeline_name

PIPELINE = "en_core_web_sm"
TEXT = " ".join(f"{BEAVERS} {PEAT} {SALMON} We can't say it isn't 3.5% (or more).".split())


@pytest.fixture(scope="module")
def plain_spacy():
    return tagger.load(PIPELINE)


@pytest.fixture(scope="module")
def spacy_doc(plain_spacy):
    return plain_spacy(TEXT)


def entries(tagged):
    return [tagged.entries[entry] for entry in tagged.entry]


def test_tags_are_those_of_spacy_itself(spacy_doc):
    nlp = tagger.load(PIPELINE)
    labels = np.array(nlp.get_pipe("tagger").labels)
    network = encoder.Encoder(nlp, ["tagger"])
    tags = labels[network.tags(network.rows(nlp.make_doc(TEXT)))]
    assert len(tags) > 2 * encoder.TOKENS_A_CALL
    assert np.mean(tags == [token.tag_ for token in spacy_doc]) >= 0.998


def test_lemmas_and_parts_of_speech_are_those_of_spacy_itself(spacy_doc):
    stop_words = English.Defaults.stop_words
    lexicon = Lexicon(ENGLISH, stop_words)
    expected = [lexicon.entry(t.text, t.lemma_, t.pos_, str(t.morph)) for t in spacy_doc]
    found = entries(tagger.tag([TEXT], PIPELINE))
    assert np.mean([one == other for one, other in zip(found, expected, strict=True)]) >= 0.998


@pytest.mark.parametrize("language", ["de", "es", "fr", "pt"])
def test_other_languages_get_the_tokens_and_entries_of_spacy_itself(language):
    sentences = import_module(f"spacy.lang.{language}.examples").sentences
    text = " ".join([*sentences, "EE. UU., pré-definido, dit-il (l'eau), z.B. 3km; R$5."])
    found = tagger.tag([text], pipeline_name(language))
    fast = tagger._taggers[pipeline_name(language)]
    assert isinstance(fast, FastTagger)
    expected = tagger.tag_with(tagger.PipelineTagger(tagger.load(pipeline_name(language))), [text])
    assert found.start.tolist() == expected.start.tolist()
    pairs = zip(entries(found), entries(expected), strict=True)
    assert sum(one != other for one, other in pairs) <= 1  # 8-bit sums may turn a close call


def test_the_halves_of_a_token_with_a_space_stay_apart_in_different_texts():
    tagged = tagger.tag(["Vive en EE.", "UU. no", "en EE. UU., hoy"], pipeline_name("es"))
    first, second, third = tagged.text_tokens.split([entry.form for entry in entries(tagged)])
    assert ("".join(first), "".join(second)) == ("ViveenEE.", "UU.no")
    assert third == ["en", "EE. UU.", ",", "hoy"]


def test_tags_do_not_depend_on_what_was_tagged_before():
    fresh, used = (FastTagger(tagger.load(PIPELINE)) for _ in range(2))
    for word in set(PEAT.split()):
        tagger.tag_with(used, [word])
    assert entries(tagger.tag_with(used, [PEAT])) == entries(tagger.tag_with(fresh, [PEAT]))


def test_an_idle_language_is_unloaded_and_comes_back(monkeypatch):
    monkeypatch.setattr(tagger, "_taggers", {})
    tagger.tag(["Pumps leak."], PIPELINE)
    before = entries(tagger.tag(["Die Pumpen lecken."], "de_core_news_sm"))
    tagger.unload_idle(600)
    assert len(tagger._taggers) == 2
    tagger.unload_idle(0)
    assert list(tagger._taggers) == [PIPELINE]
    assert entries(tagger.tag(["Die Pumpen lecken."], "de_core_news_sm")) == before


def test_the_vocabulary_is_dropped_when_it_has_grown(monkeypatch):
    before = entries(tagger.tag([PEAT], PIPELINE))
    tagger.tag([" ".join(f"coinage{number}" for number in range(3000))], PIPELINE)
    monkeypatch.setattr(tagger, "MAX_ENTRIES", 3000)
    assert entries(tagger.tag([PEAT], PIPELINE)) == before
    assert "coinage7" not in tagger._taggers[PIPELINE].nlp.vocab


@pytest.mark.parametrize("text", ["The river floods. " * 9000, "weir,pond," * 9000, "!" * 20_000])
def test_a_text_tagged_in_pieces_keeps_its_offsets(text):
    tagged = tagger.tag([text], PIPELINE)
    slices = [text[start:end] for start, end in zip(tagged.start, tagged.end, strict=True)]
    assert slices == [entry.form for entry in entries(tagged)]
    assert "".join(slices) == text.replace(" ", "")


BITS = [
    *"a I the weir's can't U.S. e.g. (dam) 3.5% C# x-y km a/b :) Mr ... \" ' , . ! - -- é 9".split()
]


@given(st.lists(st.sampled_from([*BITS, " ", " ", " ", "\n\n"])).map("".join))
def test_tokens_are_those_of_spacy_itself(plain_spacy, text):
    expected = [
        (token.idx, token.text) for token in plain_spacy.tokenizer(text) if not token.is_space
    ]
    tagged = tagger.tag([text], PIPELINE)
    assert (
        list(zip(tagged.start, (entry.form for entry in entries(tagged)), strict=True)) == expected
    )


def test_onnx_runtime_is_imported_with_its_usage_reports_off():
    threads = "import psutil, {}; print(psutil.Process().num_threads())"
    env = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    ours, without = (
        subprocess.check_output([sys.executable, "-c", threads.format(module)], env=env)
        for module in ("themegraph.language.encoder", "spacy")
    )
    assert ours == without  # the reporter is a thread
