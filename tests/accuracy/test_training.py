import json
from dataclasses import replace

import numpy as np
import pytest

from tests.accuracy.gold import write_corpora
from themegraph.evaluation.task import mean_scores
from training import keyphrases, segments, summaries, word_vectors


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    write_corpora(folder)
    return folder


@pytest.mark.parametrize(
    ("trainer", "measure", "baseline"),
    [
        (segments.TRAINER, "accuracy", "no boundary"),
        (segments.WORDS_ALONE, "accuracy", "no boundary"),
        (keyphrases.TRAINER, "F1@10", "most frequent noun phrases"),
        (summaries.TRAINER, "ROUGE-2", "lead"),
    ],
    ids=["segments", "segments by words alone", "keyphrases", "summaries"],
)
def test_a_fit_learns_its_texts_and_writes_a_file_like_the_shipped_one(
    data, trainer, measure, baseline
):
    task, texts = trainer.task, trainer.read(data)
    model = trainer.fit(texts)

    texts = [text for text in texts if not text.variant]
    fitted = mean_scores([task.score(text.gold, trainer.predict(model, text)) for text in texts])
    trivial = task.evaluate(task.baselines[baseline], [text.gold for text in texts])
    assert fitted[measure] > trivial[measure] + 5

    written = json.loads(trainer.to_json(model))
    assert outline(written) == outline(json.loads(trainer.weights_file.read_bytes()))


def outline(saved):
    """The names in a weights file, less the cue words, which depend on the texts."""
    return {
        name: set(part) if name == "cues" else isinstance(part, dict) and outline(part)
        for name, part in saved.items()
    }


def test_compressed_word_vectors_keep_the_strongest_directions():
    random = np.random.default_rng(0)
    plane = random.normal(size=(200, 2))
    plane = np.vstack([plane, -plane]) / np.tile(np.linalg.norm(plane, axis=1), 2)[:, None]
    vectors = np.hstack([random.normal(0, 0.01, (400, 6)), plane])

    rows = word_vectors.compressed(vectors, np.ones(400), dimensions=2) / word_vectors.ROW_LENGTH

    assert rows @ rows.T == pytest.approx(plane @ plane.T, abs=0.07)


@pytest.mark.parametrize(
    ("method", "key"),
    [("cross_validate", lambda text: text.gold.id), ("leave_corpus_out", lambda text: text.corpus)],
)
def test_every_text_is_scored_once_by_a_model_that_has_not_seen_it(data, method, key):
    scored = []

    def predict(seen, text):
        assert seen
        assert key(text) not in seen
        scored.append(text)
        return text.gold.references

    trainer = replace(summaries.TRAINER, fit=lambda texts: set(map(key, texts)), predict=predict)
    texts = trainer.read(data)
    texts += [replace(text, variant="copied") for text in texts]
    scores = getattr(trainer, method)(texts)

    assert sorted(map(id, scored)) == sorted(map(id, texts))
    assert list(scores) == ["articles", "speech", "articles, copied", "speech, copied"]
    assert scores["speech"]["ROUGE-1"] == 100
