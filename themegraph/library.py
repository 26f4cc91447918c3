"""The library's front door: text in, Analysis out, with no server."""

import gc
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from threadpoolctl import threadpool_limits

from themegraph.errors import InputError
from themegraph.model.analysis import Analysis
from themegraph.model.document import Document
from themegraph.model.options import Options
from themegraph.pipeline import analyze_document
from themegraph.reading.sources import File, Rejected, walk
from themegraph.reading.tables import document_of


def analyze(text: str | Document, **options: object) -> Analysis:
    """The segments, keywords, keyphrases and summary of a text. See `Options` for the keywords."""
    document = text if isinstance(text, Document) else document_of({"text": text})
    return analyze_document(document, Options.of({**document.options, **options}))


def analyze_many(texts: Iterable[str | Document], **options: object) -> list[Analysis]:
    """An Analysis of each text, in order."""
    if isinstance(texts, str):
        raise InputError(
            "invalid_input", "analyze_many takes a list of texts. Use analyze for one."
        )
    return [analyze(text, **options) for text in texts]


def analyze_file(path: str | PathLike[str], **options: object) -> Analysis:
    """The Analysis of one file: text, PDF, Word, HTML, Markdown or subtitles."""
    sources = walk([Path(path)])
    source = next(sources, None)
    if isinstance(source, Rejected):
        raise source.error
    if source is None or next(sources, None) is not None:
        raise InputError(
            "not_one_document",
            f"{path} does not hold exactly one document. Give analyze_many the texts, "
            "or run `themegraph analyze` on it.",
        )
    return analyze(source.read() if isinstance(source, File) else source, **options)


def warm_up() -> None:
    """Set up a process that is ours alone, before it forks others: they share the English model,
    use a core each, and collect garbage seldom, since arrays make little of it."""
    analyze("The tide comes in. Waders leave the mudflats with the tide.\n\nThe tide goes out.")
    threadpool_limits(1)
    gc.freeze()
    gc.set_threshold(50_000)
