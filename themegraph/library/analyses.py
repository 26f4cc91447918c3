"""Analysing one document, or many, with no server."""

from collections.abc import Iterable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Literal, overload

from themegraph.errors import InputError, ThemegraphError
from themegraph.library.rows import check_many, document_in, each_document, load_english, named_rows
from themegraph.model.analysis import Analysis
from themegraph.model.document import Document
from themegraph.model.options import Options
from themegraph.pipeline import analyze_all, analyze_document
from themegraph.reading.entries import File, Note, Rejected
from themegraph.reading.sources import find, with_rows
from themegraph.runtime.parallel import dedicate_process


def analyze(text: str | Document, **options: object) -> Analysis:
    """Find the segments, keywords, keyphrases and summary of a text.

    The keywords are those of `Options`, such as `top=5` or `summary_words=60`.
    """
    document = document_in(text)
    return analyze_document(document, Options.of({**document.options, **options}))


@overload
def analyze_many(
    texts: Iterable[str | Document],
    *,
    errors: Literal["raise"] = "raise",
    processes: int = 1,
    **options: object,
) -> list[Analysis]: ...
@overload
def analyze_many(
    texts: Iterable[str | Document],
    *,
    errors: Literal["keep"],
    processes: int = 1,
    **options: object,
) -> list[Analysis | ThemegraphError]: ...
def analyze_many(
    texts: Iterable[str | Document], *, errors: str = "raise", processes: int = 1, **options: object
) -> Sequence[Analysis | ThemegraphError]:
    """Analyse each text of a list or a pandas Series, and return the analyses in order.

    Short texts are analysed together, which is several times faster than `analyze` on each, and
    gives the same results.

    A row that cannot be analysed raises an error that names it. With `errors="keep"` that error
    stands in the row's place instead, and the other rows go on. `processes` is how many cores to
    use. The other keywords are those of `Options`.
    """
    check_many(texts, "analyze_many")
    if errors not in ("raise", "keep"):
        raise InputError("invalid_option", 'Give errors as "raise" or "keep".')
    Options.of(options)
    rows = list(named_rows(texts))
    results: list[Analysis | ThemegraphError] = []
    outcomes = each_document(
        partial(analyze_all, options=options), (row for _, row in rows), processes
    )
    for (name, _), outcome in zip(rows, outcomes, strict=True):
        if isinstance(outcome, ThemegraphError):
            outcome = outcome.at(name)
            if errors == "raise":
                raise outcome
        results.append(outcome)
    return results


def analyze_file(path: str | PathLike[str], **options: object) -> Analysis:
    """Analyse a file that holds one document, in any format that themegraph reads."""
    sources = (found for found in with_rows(find([Path(path)])) if not isinstance(found, Note))
    source = next(sources, None)
    if isinstance(source, Rejected):
        raise source.error
    if source is None or next(sources, None) is not None:
        raise InputError(
            "not_one_document",
            f"{path} does not hold exactly one document. "
            "Use themegraph.analyze_many(themegraph.read(path)).",
        )
    return analyze(source.read() if isinstance(source, File) else source, **options)


def warm_up() -> None:
    """Set up a server's process before it forks others, which then share the English model."""
    load_english()
    dedicate_process()
