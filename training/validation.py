"""Scores a way of fitting on documents that the fitted model has not seen."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from themegraph.evaluation.task import G, Gold, P, Scores, Task
from training.corpora import CorpusText

FOLDS = 5

M = TypeVar("M")


@dataclass(frozen=True)
class Trainer(Generic[G, M, P]):
    """How one job's model is fitted and used. G is a gold document, M a model, P a prediction."""

    task: Task[G, P]
    read: Callable[[Path], list[CorpusText[G]]]
    """Gives the texts of a data folder."""
    fit: Callable[[Sequence[CorpusText[G]]], M]
    predict: Callable[[M, CorpusText[G]], P]
    to_json: Callable[[M], str]
    weights_file: Path
    """Where the shipped model is kept."""

    def cross_validate(self, texts: Sequence[CorpusText[G]]) -> dict[str, Scores]:
        """Score each fifth of the documents with a model that was fitted on the other four."""
        return self._score_unseen(texts, lambda text: fold_of(text.gold))

    def leave_corpus_out(self, texts: Sequence[CorpusText[G]]) -> dict[str, Scores]:
        """Score each corpus with a model that was fitted on the other corpora."""
        return self._score_unseen(texts, lambda text: text.corpus)

    def _score_unseen(
        self, texts: Sequence[CorpusText[G]], part_of: Callable[[CorpusText[G]], Hashable]
    ) -> dict[str, Scores]:
        parts: dict[Hashable, list[CorpusText[G]]] = defaultdict(list)
        for text in texts:
            parts[part_of(text)].append(text)
        scores: dict[str, list[Scores]] = {text.group: [] for text in texts}
        for part, unseen in parts.items():
            model = self.fit([text for text in texts if part_of(text) != part])
            for text in unseen:
                scores[text.group].append(self.task.score(text.gold, self.predict(model, text)))
        return {group: self.task.average(found) for group, found in scores.items()}


def fold_of(document: Gold) -> int:
    """Assign a document to a fold by its id, so that the texts made from it stay with it."""
    digest = hashlib.sha256((document.id or document.text).encode()).digest()
    return int.from_bytes(digest[:4]) % FOLDS
