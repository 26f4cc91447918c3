import json
from dataclasses import replace

import pytest

from tests.accuracy.gold import write_corpora
from themegraph.evaluation.task import mean_scores
from training import keyphrases, summaries


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    write_corpora(folder)
    return folder


@pytest.mark.parametrize(
    ("trainer", "measure", "baseline"),
    [
        (keyphrases.TRAINER, "F1@10", "most frequent noun phrases"),
        (summaries.TRAINER, "ROUGE-2", "lead"),
    ],
    ids=["keyphrases", "summaries"],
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
    shipped = json.loads(trainer.weights_file.read_bytes())
    assert {part: set(written[part]) for part in written} == {
        part: set(shipped[part]) for part in shipped
    }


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
