"""Scoring a user's own gold file, for each job that its fields allow."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from themegraph.errors import InputError, explain
from themegraph.evaluation import keyphrases, segments, summaries, topics
from themegraph.evaluation.task import Scores, Task
from themegraph.model.options import Options
from themegraph.reading.records import record_of
from themegraph.reading.sheets import text_stream

TASKS: list[Task[Any, Any]] = [segments.TASK, keyphrases.TASK, summaries.TASK]


def evaluate_file(
    path: Path,
    options: Mapping[str, object],
    count_given: bool = False,
    track: Callable[[list[Any]], Iterable[Any]] = iter,
) -> dict[str, dict[str, Scores]]:
    """By job and by method: themegraph with these options, then the baselines."""
    Options.of(options)
    results = {}
    by_task, labelled = _gold_documents(path)
    for task, documents in by_task.items():
        method = partial(_predict, task, options, count_given)
        results[task.name] = {"themegraph": task.evaluate(method, track(documents))} | {
            name: task.evaluate(baseline, documents) for name, baseline in task.baselines.items()
        }
    if labelled:
        results["topics"] = topics.evaluate_topics(labelled, options)
    if not results:
        raise InputError("invalid_gold", f"{path} is empty.")
    return results


def _predict(
    task: Task[Any, Any], options: Mapping[str, object], count_given: bool, gold: Any
) -> Any:
    count = {"segments": gold.subjects} if count_given and task is segments.TASK else {}
    return task.themegraph(gold, **{**options, **count})


def _gold_documents(path: Path) -> tuple[dict[Task[Any, Any], list[Any]], list[topics.TopicGold]]:
    """The documents of each job that is scored a document at a time, and those with a topic."""
    documents: dict[Task[Any, Any], list[Any]] = {}
    labelled = []
    with path.open("rb") as file:
        for number, line in enumerate(text_stream(file, path.name), start=1):
            if not line.strip():
                continue
            try:
                record = record_of(line)
                for task, gold in _read(record):
                    documents.setdefault(task, []).append(gold)
                if record.get(topics.FIELD) is not None:
                    labelled.append(topics.TopicGold.model_validate(record))
            except (InputError, ValidationError) as error:
                reason = f"{explain(error)}." if isinstance(error, ValidationError) else error
                raise InputError("invalid_gold", f"{path}:{number}: {reason}") from None
    return documents, labelled


def _read(record: Mapping[str, object]) -> list[tuple[Task[Any, Any], Any]]:
    found = [(task, task.gold.model_validate(record)) for task in TASKS if task.field in record]
    if found or topics.FIELD in record:
        return found
    fields = ", ".join(f"{task.field!r} for {task.name}" for task in TASKS)
    raise InputError(
        "invalid_gold", f"There is no gold field. Give {fields}, or 'topic' for topics."
    )
