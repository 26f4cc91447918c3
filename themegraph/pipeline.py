"""The stages, in order. The library and the workers run these same functions.

`prepare` and `finish` are pure. Between them a GraphEngine answers: NumPy and igraph in memory,
Cypher and GDS in a worker.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.errors import InputError
from themegraph.graphs.engine import NO_COMMUNITY, GraphEngine, MemoryEngine, random_modularity
from themegraph.graphs.networks import Network, nouns_and_verbs, word_network
from themegraph.graphs.theme_graph import ThemeGraph, best_words, theme_graph
from themegraph.graphs.themes import commonest_theme, describe_themes, renumbered
from themegraph.keyphrases.ranking import Label, Phrase, phrases_and_labels
from themegraph.language.parsing import parse
from themegraph.language.tokens import Tokens
from themegraph.layout.outline import headings_of
from themegraph.model.analysis import Analysis, Keyword, Segment
from themegraph.model.concordance import STORED_TYPES, Concordance, SummaryScores
from themegraph.model.document import Document
from themegraph.model.locations import location_of
from themegraph.model.options import Options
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
    prepared = prepare(document, options, limits)
    engine = MemoryEngine(prepared.flows, prepared.network)
    return finish(prepared, ask(prepared, engine)).analysis


def tokens_of(document: Document, options: Options) -> Tokens:
    """Parse a document, or raise InputError if it is empty."""
    if not document.text or document.text.isspace():
        raise InputError("empty_text", "The text is empty.")
    return parse(document, options)


def prepare(document: Document, options: Options, limits: Sequence[Limit] = ()) -> Prepared:
    """Parse a document, and build its graphs."""
    limits = [*limits_of(options), *limits]
    tokens = tokens_of(document, options)
    return Prepared(options, tokens, theme_graph(tokens), word_network(tokens, options), limits)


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
    options, tokens, isf = prepared.options, prepared.tokens, prepared.flows.isf
    document, themerank = tokens.document, answers.themerank

    offsets = _segment_offsets(prepared, answers.theme)
    openings, starts = (
        tokens.start.searchsorted(offsets),
        tokens.sentence_start.searchsorted(offsets),
    )
    phrases, labels = phrases_and_labels(tokens, themerank, openings, options.top)
    concordance = concordance_of(tokens, themerank, score_sentences(tokens, themerank))
    segments = _segments(tokens, offsets, labels, answers.theme, concordance)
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
            Keyword(word=tokens.terms[word], themerank=themerank[word], isf=int(isf[word]))
            for word in best_words(prepared.flows, themerank, options.top)
        ],
        keyphrases=[phrase.keyphrase for phrase in phrases],
        summary=summarize(document.text, tokens.structure, concordance, segments, options),
        themes=describe_themes(tokens.terms, answers.theme, isf),
        modularity=round(modularity, DIGITS),
        normalized_modularity=(
            round(modularity - random_modularity(prepared.network, options.algorithm), DIGITS)
            if options.normalized_modularity
            else None
        ),
    )
    return Finished(analysis, concordance, phrases, labels, starts)


def concordance_of(tokens: Tokens, themerank: Floats, scores: SummaryScores) -> Concordance:
    """Gather what the store keeps of a parsed text, so that it is never parsed again.

    Scores are cut to their stored precision now, so that packing changes no summary.
    """
    useful = np.flatnonzero(tokens.useful)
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


def _segments(
    tokens: Tokens, offsets: list[int], labels: list[Label], theme: Ints, concordance: Concordance
) -> list[Segment]:
    kept = nouns_and_verbs(tokens)
    segment = np.searchsorted(offsets, tokens.start[kept], side="right") - 1
    themes = commonest_theme(segment, theme[tokens.term[kept]], len(offsets)).tolist()
    text = tokens.document.text
    spans = list(pairwise([*offsets, len(text)]))
    keys = key_sentences(text, concordance, tokens.sentence_start.searchsorted(offsets))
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
            spans, labels, outline, themes, keys, strict=True
        )
    ]
