"""The topics of many documents, with no server."""

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import numpy as np

from themegraph.collection.corpus import Corpus
from themegraph.collection.indexing import index_all
from themegraph.collection.passages import Cut, passages_of
from themegraph.collection.term_table import TermTable
from themegraph.collection.topics.discovery import PassageTable, discover_topics
from themegraph.collection.topics.leiden import leiden_in_memory
from themegraph.errors import InputError, Option, ThemegraphError, UnavailableError
from themegraph.library.rows import check_many, each_document, is_pandas, text_cells
from themegraph.library.topic_results import CutDocument, found_topics
from themegraph.meaning.encoder import SentenceEncoder, chosen_encoder
from themegraph.model.codebook import Code, Codebook
from themegraph.model.document import Document
from themegraph.model.found_topics import FoundTopics
from themegraph.model.options import Options
from themegraph.pipeline import Prepared, prepare_all
from themegraph.reading.codebooks import read_codebook
from themegraph.runtime.batches import past_errors
from themegraph.runtime.progress import tracked
from themegraph.runtime.settings import usable_cores
from themegraph.segments.cohesion import cohesive_starts

MOST_GRANULARITY = 5


def topics(
    documents: Any,
    *,
    text_column: str | None = None,
    granularity: float = 0,
    scope: Literal["auto", "across", "within"] = "auto",
    codebook: Iterable[str | Code | Mapping[str, object]] | str | PathLike[str] | None = None,
    language: str | None = None,
    stop_words: Sequence[str] = (),
    exclude_speakers: Sequence[str] = (),
    processes: int = 1,
) -> FoundTopics:
    """Find the topics of strings, Documents, a pandas Series, or a DataFrame with a text column.

    The result has `topics`, and `to_pandas()` gives each document's. A row that cannot be read has
    an `error` there, and the others go on.

    `granularity`, from -5 to 5, gives fewer or more topics. `scope` says whether topics sort whole
    documents by subject ("across"), or are the parts "within" documents that all cover one field.
    `codebook` is a CSV file, or a list of names or of mappings with a `name` and perhaps a
    `description`, `terms` and `examples`: each is a topic, and what fits none forms others.
    `language`, `stop_words` and `exclude_speakers` are as in `Options`. `processes` is how many
    read the documents. The encoder uses every core.
    """
    given = {"language": language, "stop_words": stop_words, "exclude_speakers": exclude_speakers}
    options = {name: value for name, value in given.items() if value}
    Options.of(options)
    _check_setting(granularity, scope)
    codes = _codes(codebook)
    if is_pandas(documents, "DataFrame"):
        documents = text_cells(documents, text_column)
    check_many(documents, "topics")

    rows = list(documents)
    outcomes = each_document(partial(_cut_all, options), rows, processes)
    read = list(tracked(outcomes, "Reading", len(rows)))
    usable = [one for one in read if not isinstance(one, ThemegraphError)]
    languages = Counter[str]()
    for one in usable:
        languages[one.language] += sum(cut.words for cut in one.cuts)
    encoder = _encoder_for(languages)
    spoken = sorted(languages, key=lambda code: (-languages[code], code))
    discovery = discover_topics(
        TermTable(Corpus.of([one.words for one in usable], spoken)),
        _passage_table(usable, encoder),
        leiden_in_memory,
        granularity=granularity,
        scope=scope,
        codes=codes,
        encode=encoder.encode if encoder else None,
    )
    ids = [getattr(row, "id", None) for row in rows]
    found = found_topics(ids, read, discovery, encoder.name if encoder else None)
    return found.with_index(documents.index if is_pandas(documents, "Series") else None)


def _check_setting(granularity: object, scope: object) -> None:
    if not isinstance(granularity, int | float) or not abs(granularity) <= MOST_GRANULARITY:
        raise InputError("invalid_option", "Give ", Option("granularity"), " from -5 to 5.")
    if scope not in ("auto", "across", "within"):
        raise InputError("invalid_option", "Give ", Option("scope"), " as auto, across or within.")


def _codes(codebook: Any) -> list[Code]:
    if codebook is None:
        return []
    if isinstance(codebook, str | PathLike):
        try:
            return read_codebook(Path(codebook).read_bytes(), Path(codebook).name).codes
        except OSError as error:
            message = f"The codebook {codebook} cannot be read: {error.strerror}. Give a CSV file."
            raise InputError("invalid_codebook", message) from None
    if is_pandas(codebook, "DataFrame"):
        return read_codebook(codebook.to_csv(index=False).encode(), "frame").codes
    if isinstance(codebook, Codebook):
        return codebook.codes
    is_list = isinstance(codebook, Iterable) and not isinstance(codebook, Mapping)
    return Codebook.of(list(codebook) if is_list else codebook).codes


def _cut_all(
    given: Mapping[str, object], documents: list[Document]
) -> list[CutDocument | ThemegraphError]:
    return past_errors(_cut, prepare_all(documents, given))


def _cut(prepared: list[Prepared]) -> list[CutDocument]:
    """Only what topics need of an analysis: the words and the passages."""
    texts, options = [one.tokens for one in prepared], [one.options for one in prepared]
    indexes = index_all(texts, options, [()] * len(texts))
    documents = []
    for tokens, own_options, index in zip(texts, options, indexes, strict=True):
        openings = [0, *map(tokens.opening, cohesive_starts(tokens, own_options)[1:].tolist())]
        cuts = passages_of(tokens.text, tokens, openings)
        documents.append(CutDocument(tokens.text, tokens.language, index, cuts))
    return documents


def _encoder_for(words_by_language: Mapping[str, int]) -> SentenceEncoder | None:
    encoder = chosen_encoder()
    try:
        if encoder and encoder.suits(words_by_language) and encoder.fetch():
            return encoder
    except UnavailableError as error:
        warnings.warn(
            f"These topics go by words alone, and are the worse for it. {error}", stacklevel=3
        )
    return None


def _passage_table(
    documents: Sequence[CutDocument], encoder: SentenceEncoder | None
) -> PassageTable:
    cuts: list[Cut] = [cut for one in documents for cut in one.cuts]
    document = np.repeat(np.arange(len(documents)), [len(one.cuts) for one in documents])
    start = np.array([cut.start for cut in cuts], np.intp)
    if not encoder:
        return PassageTable(document, start, None)
    distinct = list(dict.fromkeys(cut.wording for cut in cuts))
    rows = tracked(encoder.vectors(distinct, usable_cores()), "Encoding", len(distinct))
    vector_of = dict(zip(distinct, rows, strict=True))
    return PassageTable(document, start, np.stack([vector_of[cut.wording] for cut in cuts]))
