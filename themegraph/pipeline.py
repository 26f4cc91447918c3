"""The stages, in order. The library and the workers run these same functions.

`prepare` and `finish` are pure. Between them a GraphEngine answers: NumPy and igraph in memory,
Cypher and GDS in a worker. Each stage works on a batch of documents at once, and one document is a
batch of one. A result never depends on the rest of its batch.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints, Partition
from themegraph.errors import InputError, ThemegraphError
from themegraph.graphs.engine import NO_COMMUNITY, GraphEngine, MemoryEngine, random_modularity
from themegraph.graphs.networks import Network, nouns_and_verbs, word_networks
from themegraph.graphs.theme_graph import ThemeGraph, best_words, theme_graphs
from themegraph.graphs.themes import commonest_theme, describe_themes, renumbered
from themegraph.keyphrases.ranking import Label, Phrase, phrases_and_labels
from themegraph.language.batching import apart, batch_kind, joined
from themegraph.language.parsing import Unparsed, parse_batch, unparsed
from themegraph.language.tokens import Tokens
from themegraph.layout.outline import headings_of
from themegraph.model.analysis import Analysis, Keyword, Segment
from themegraph.model.concordance import STORED_TYPES, Concordance, SummaryScores
from themegraph.model.document import Document
from themegraph.model.locations import location_of
from themegraph.model.options import Options
from themegraph.runtime.batches import attempt, in_batches, past_errors, sparing
from themegraph.segments.cohesion import cohesive_starts
from themegraph.segments.limits import within_limits
from themegraph.segments.sizes import Limit, limits_of
from themegraph.segments.subjects import reduced_communities, subject_starts
from themegraph.summaries.key_sentences import key_sentences
from themegraph.summaries.scoring import score_sentences
from themegraph.summaries.selection import summarize

DIGITS = 9  # the engines add in different orders; rounded, their ThemeRanks are equal


@dataclass(frozen=True)
class Prepared:
    """A parsed document and its two graphs."""

    options: Options
    tokens: Tokens
    flows: ThemeGraph
    network: Network
    limits: list[Limit]
    """What no segment may pass."""


@dataclass(frozen=True)
class EngineAnswers:
    """What the engine said, by word."""

    themerank: Floats
    community: Ints
    theme: Ints
    """The communities that are left once they are reduced to the number of subjects asked for."""


@dataclass(frozen=True)
class Finished:
    """The Analysis, and what the store keeps beside it."""

    analysis: Analysis
    concordance: Concordance
    phrases: list[Phrase]
    labels: list[Label]
    starts: Ints
    """The first sentence that starts in or after each segment."""


def analyze_document(document: Document, options: Options, *limits: Limit) -> Analysis:
    """Run every stage in memory. No segment passes these limits, or those of the options."""
    return _in_memory([prepare(document, options, limits)])[0]


def analyze_all(
    documents: Sequence[Document], options: Mapping[str, object]
) -> list[Analysis | ThemegraphError]:
    """Run every stage in memory. The arguments and the errors are as for `prepare_all`."""
    return past_errors(partial(sparing, _in_memory), prepare_all(documents, options))


def _in_memory(prepared: list[Prepared]) -> list[Analysis]:
    answers = [ask(one, MemoryEngine(one.flows, one.network)) for one in prepared]
    return [finished.analysis for finished in finish_all(prepared, answers)]


def prepare(document: Document, options: Options, limits: Sequence[Limit] = ()) -> Prepared:
    """Parse a document, and build its graphs."""
    return _prepare_batch([_unparsed(document, options)], limits)[0]


def prepare_all(
    documents: Sequence[Document], options: Mapping[str, object] | None = None
) -> list[Prepared | ThemegraphError]:
    """Prepare each document with its own options, over which `options` prevail.

    Where a document is refused, the error stands in its place, and the others go on.
    """

    def read(document: Document) -> Unparsed:
        return _unparsed(document, Options.of({**document.options, **(options or {})}))

    def kind(text: Unparsed) -> Hashable:
        return text.language, repr(vars(text.options))

    def prepared(texts: list[Unparsed]) -> list[Prepared | ThemegraphError]:
        work = partial(sparing, _prepare_batch)
        return in_batches(work, texts, kind, lambda text: len(text.origin.document.text))

    return past_errors(prepared, [attempt(read, document) for document in documents])


def _unparsed(document: Document, options: Options) -> Unparsed:
    if not document.text or document.text.isspace():
        raise InputError("empty_text", "The text is empty.")
    return unparsed(document, options)


def _prepare_batch(texts: list[Unparsed], limits: Sequence[Limit] = ()) -> list[Prepared]:
    options = texts[0].options
    limits = [*limits_of(options), *limits]
    batch = parse_batch(texts)
    parts = zip(apart(batch), theme_graphs(batch), word_networks(batch, options), strict=True)
    return [Prepared(options, *own, limits) for own in parts]


def ask(prepared: Prepared, engine: GraphEngine) -> EngineAnswers:
    """Get ThemeRank and the communities of words from an engine."""
    options = prepared.options
    themerank = engine.themerank().round(DIGITS)
    community = theme = renumbered(engine.communities(options.algorithm))
    if options.segmenter != "cohesion":
        theme = reduced_communities(prepared.tokens, engine, options, community)
    return EngineAnswers(themerank, community, theme)


def finish(prepared: Prepared, answers: EngineAnswers) -> Finished:
    """Make the Analysis from the engine's answers."""
    return finish_all([prepared], [answers])[0]


def finish_all(prepared: Sequence[Prepared], answers: Sequence[EngineAnswers]) -> list[Finished]:
    """Finish each document, given the answers about it."""
    return in_batches(
        _finish_batch,
        list(zip(prepared, answers, strict=True)),
        kind=lambda pair: (batch_kind(pair[0].tokens), pair[0].options.top),
        characters=lambda pair: len(pair[0].tokens.text),
    )


class _Found(NamedTuple):
    """What the work on a batch found in one of its texts. The lists are indexed by segment."""

    phrases: list[Phrase]
    scores: SummaryScores
    offsets: list[int]
    labels: list[Label]
    themes: list[int]
    key_sentences: list[str | None]


def _finish_batch(pairs: list[tuple[Prepared, EngineAnswers]]) -> list[Finished]:
    batch = joined([prepared.tokens for prepared, _ in pairs])
    themerank = np.concatenate([answers.themerank for _, answers in pairs])
    theme = np.concatenate([answers.theme for _, answers in pairs])
    offsets = [_segment_offsets(prepared, answers.theme) for prepared, answers in pairs]
    segments = Partition.of(map(len, offsets))  # each text's
    start = np.array([*chain(*offsets)]) + segments.spread(np.array(batch.text_start))

    openings, top = batch.start.searchsorted(start), pairs[0][0].options.top
    phrases, labels = phrases_and_labels(batch, themerank, openings, segments, top)
    scores = score_sentences(batch, themerank)
    concordance = concordance_of(batch, themerank, scores)
    keys = key_sentences(batch.text, concordance, batch.sentence_start.searchsorted(start))
    kept = nouns_and_verbs(batch)
    segment = start.searchsorted(batch.start[kept], side="right") - 1
    themes = commonest_theme(segment, theme[batch.term[kept]], len(start)).tolist()

    own_scores = map(
        SummaryScores,
        batch.text_sentences.split(scores.sentence_score),
        batch.text_sentences.split(scores.sentence_standing),
        batch.text_words.split(scores.salience),
    )
    found = map(_Found, phrases, own_scores, offsets, *map(segments.split, (labels, themes, keys)))
    return [_finished(*pair, own) for pair, own in zip(pairs, found, strict=True)]


def _finished(prepared: Prepared, answers: EngineAnswers, found: _Found) -> Finished:
    options, tokens, isf = prepared.options, prepared.tokens, prepared.flows.isf
    document, themerank = tokens.document, answers.themerank
    concordance = concordance_of(tokens, themerank, found.scores)
    segments = _segments(tokens, found)
    modularity = prepared.network.modularity(answers.community)
    analysis = Analysis(
        id=document.id,
        title=document.title,
        language=tokens.language,
        date=document.date,
        metadata=document.metadata,
        text=document.text,
        warnings=tokens.warnings,
        segments=segments,
        keywords=[
            Keyword(word=tokens.terms[word], themerank=themerank.item(word), isf=isf.item(word))
            for word in best_words(prepared.flows, themerank, options.top).tolist()
        ],
        keyphrases=[phrase.keyphrase for phrase in found.phrases],
        summary=summarize(document.text, tokens.structure, concordance, segments, options),
        themes=describe_themes(tokens.terms, answers.theme, isf),
        modularity=round(modularity, DIGITS),
        normalized_modularity=(
            round(modularity - random_modularity(prepared.network, options.algorithm), DIGITS)
            if options.normalized_modularity
            else None
        ),
    )
    starts = tokens.sentence_start.searchsorted(found.offsets)
    return Finished(analysis, concordance, found.phrases, found.labels, starts)


def concordance_of(tokens: Tokens, themerank: Floats, scores: SummaryScores) -> Concordance:
    """Gather what the store keeps of a parsed text, so that it is never parsed again.

    Scores are cut to their stored precision now, so that packing changes no summary.
    """
    useful = tokens.useful.nonzero()[0]
    return Concordance(
        terms=tokens.terms[: tokens.words],
        themerank=themerank,
        salience=scores.salience.astype(STORED_TYPES["salience"]),
        sentence_start=tokens.sentence_start,
        sentence_end=tokens.sentence_end,
        sentence_words=tokens.sentence_words,
        sentence_score=scores.sentence_score.astype(STORED_TYPES["sentence_score"]),
        sentence_standing=scores.sentence_standing,
        word=tokens.term[useful],
        start=tokens.start[useful],
        end=tokens.end[useful],
    )


def _segment_offsets(prepared: Prepared, theme: Ints) -> list[int]:
    """Where each segment starts. Only a limit makes one start inside a sentence or an aside."""
    options, tokens, offsets = prepared.options, prepared.tokens, [0]
    if tokens.sentences > 1:
        if options.segmenter == "cohesion":
            starts = cohesive_starts(tokens, options)
        else:
            starts = subject_starts(tokens, theme)
        offsets += map(tokens.opening, starts[1:].tolist())
    return within_limits(tokens, offsets, prepared.limits) if prepared.limits else offsets


def _segments(tokens: Tokens, found: _Found) -> list[Segment]:
    text = tokens.document.text
    spans = list(pairwise([*found.offsets, len(text)]))
    outline = headings_of(text, tokens.structure, spans)
    return [
        Segment(
            **location_of(tokens.structure, start, end),
            label=label.text,
            headings=headings,
            theme=None if theme == NO_COMMUNITY else theme,
            keyphrases=label.keyphrases,
            key_sentence=key if key and key in text[start:end] else None,  # a limit may cut it
        )
        for (start, end), label, headings, theme, key in zip(
            spans, found.labels, outline, found.themes, found.key_sentences, strict=True
        )
    ]
