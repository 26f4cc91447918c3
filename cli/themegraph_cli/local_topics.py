"""`themegraph topics PATH...`: the topics of files, with no server."""

from pathlib import Path
from textwrap import shorten
from typing import Any

import click

from themegraph.errors import InputError
from themegraph.export.sheets import sheet_lines
from themegraph.library.topic_finding import topics
from themegraph.model.found_topics import FoundTopics
from themegraph.report.templating import counted
from themegraph.runtime.settings import usable_cores
from themegraph_cli.sources import Sources
from themegraph_cli.terminal import echo_json, heading, paragraph
from themegraph_cli.views import Lines

QUOTED_CHARACTERS = 300


def show_topics_of(
    sources: Sources, form: str, level: int = 0, codebook: Path | None = None, **setting: Any
) -> None:
    """Print the topics of files as "text" or "json", or each document's topic as "csv".

    `setting` holds further keywords of `themegraph.topics`. A file that cannot be read is reported
    and left out, and the command then ends with status 1.
    """
    found = topics(list(sources), codebook=codebook, processes=usable_cores(), **setting)
    for row in found.rows:
        if row.error:
            sources.report(row.id, InputError("unreadable", row.error))
    if not sources.found:
        sources.exit_if_any_failed()
    if form == "json":
        echo_json(found)
    elif form == "csv":
        click.echo("".join(_sheet(found, level)).encode(), nl=False)
    else:
        click.echo("\n".join(_lines(found, level)))
    sources.exit_if_any_failed()


def _sheet(found: FoundTopics, level: int) -> Lines:
    labels: dict[int | None, str] = {topic.id: topic.label for topic in found.levels[level]}
    rows = (
        {"document_id": row.id, "topic": topic, "label": labels.get(topic), "error": row.error}
        for row in found.rows
        for topic in [row.topics.get(level)]
    )
    return sheet_lines(["document_id", "topic", "label", "error"], rows, {})


def _lines(found: FoundTopics, level: int) -> Lines:
    for topic in found.levels[level]:
        passages, main = counted(topic.passages, "passage"), counted(topic.documents, "document")
        yield heading(f"{topic.id}. {topic.label}") + f"  ({passages}, main topic of {main})"
        if topic.terms:
            yield paragraph(f"Terms: {', '.join(topic.terms)}")
        for example in topic.examples[:1]:
            yield paragraph(
                f"“{shorten(example.text, QUOTED_CHARACTERS, placeholder=' …')}”", "    "
            )
            yield click.style(paragraph(found.rows[example.row].id or "", "    — "), dim=True)
    yield found.describe()
