"""What it takes to score one job (segments, keyphrases or summaries) against gold data."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import Generic, TypeVar

from pydantic import BaseModel

from themegraph.model.analysis import Analysis
from themegraph.model.document import Document
from themegraph.model.options import Options
from themegraph.pipeline import analyze_document

Scores = dict[str, float]


class Gold(BaseModel, frozen=True, extra="ignore", coerce_numbers_to_str=True):
    """One line of a gold file. Each job adds its own fields."""

    id: str | None = None
    text: str
    language: str | None = None


G = TypeVar("G", bound=Gold)
P = TypeVar("P")


def mean_scores(scores: list[Scores]) -> Scores:
    """Each measure's mean, over the documents that have it."""
    names = dict.fromkeys(name for score in scores for name in score)
    return {name: fmean(score[name] for score in scores if name in score) for name in names}


@dataclass(frozen=True, eq=False)
class Task(Generic[G, P]):
    """G is a gold document, and P what a method predicts for one."""

    name: str
    field: str
    """The field by which a gold file is known to be for this job."""
    gold: type[G]
    options: Callable[[G], Mapping[str, object]]
    """The options that a gold document dictates, such as its summary's budget."""
    prediction: Callable[[Analysis], P]
    score: Callable[[G, P], Scores]
    """One document's measures, in percent."""
    baselines: Mapping[str, Callable[[G], P]]
    average: Callable[[list[Scores]], Scores] = mean_scores

    def themegraph(self, gold: G, **options: object) -> P:
        """What themegraph predicts with these options."""
        document = Document(text=gold.text, language=gold.language)
        chosen = Options.of({**self.options(gold), **options})
        return self.prediction(analyze_document(document, chosen))

    def evaluate(self, method: Callable[[G], P], documents: Iterable[G]) -> Scores:
        """Score a method on each document, and return the averages."""
        return self.average([self.score(gold, method(gold)) for gold in documents])
