"""The stages, in order. The library and the workers run these same functions.

`prepare` and `finish` are pure. Between them a GraphEngine answers: NumPy and igraph in memory,
Cypher and GDS in a worker.
"""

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
from themegraph.model.analysis import Analysis, Keyword, Segment
from themegraph.model.concordance import STORED_TYPES, Concordance, SummaryScores
from themegraph.model.document import Document
from themegraph.model.locations import location_of
from themegraph.model.options import Options
from themegraph.segments.cohesion import cohesive_starts, split_long_segments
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
    """The first sentence of each segment."""


def analyze_document(document: Document, options: Options) -> Analysis:
    """Run every stage in memory."""
    prepared = prepare(document, options)
    engine = MemoryEngine(prepared.flows, prepared.network)
    return finish(prepared, ask(prepared, engine)).analysis


def tokens_of(document: Document, options: Options) -> Tokens:
    """Parse a document, or raise InputError if it is empty."""
    if not document.text or document.text.isspace():
        raise InputError("empty_text", "The text is empty.")
    return parse(document, options)


def prepare(document: Document, options: Options) -> Prepared:
    """Parse a document, and build its graphs."""
    tokens = tokens_of(document, options)
    return Prepared(options, tokens, theme_graph(tokens), word_network(tokens, options))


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

    starts = _segment_starts(tokens, answers.theme, options)
    phrases, labels = phrases_and_labels(tokens, themerank, starts, options.top)
    concordance = concordance_of(tokens, themerank, score_sentences(tokens, themerank))
    segments = _segments(tokens, starts, labels, answers.theme, concordance)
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


def _segment_starts(tokens: Tokens, theme: Ints, options: Options) -> Ints:
    """The first sentence of each segment."""
    if tokens.sentences <= 1:
        return np.zeros(1, np.intp)
    if options.segmenter == "cohesion":
        starts = cohesive_starts(tokens, options)
    else:
        starts = subject_starts(tokens, theme)
    if options.max_segment_words:
        starts = split_long_segments(tokens, starts, options.max_segment_words)
    return starts


def _segments(
    tokens: Tokens, starts: Ints, labels: list[Label], theme: Ints, concordance: Concordance
) -> list[Segment]:
    kept = nouns_and_verbs(tokens)
    segment = np.searchsorted(starts, tokens.sentence[kept], side="right") - 1
    themes = commonest_theme(segment, theme[tokens.term[kept]], len(starts)).tolist()
    text = tokens.document.text
    spans = pairwise([0, *map(tokens.opening, starts[1:].tolist()), len(text)])
    keys = key_sentences(text, concordance, starts)
    return [
        Segment(
            **location_of(tokens.structure, start, end),
            label=label.text,
            theme=None if theme == NO_COMMUNITY else theme,
            keyphrases=label.keyphrases,
            key_sentence=key,
        )
        for (start, end), label, theme, key in zip(spans, labels, themes, keys, strict=True)
    ]
