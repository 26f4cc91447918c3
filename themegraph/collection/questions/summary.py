"""A summary across documents: of a collection, of a topic, or on a question."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from themegraph.arrays import Bools, Floats, Ints
from themegraph.collection.candidate_sentences import (
    NO_TOPIC,
    READ_FOR_EACH,
    USUAL_SENTENCE,
    CandidateSentences,
    candidate_sentences,
    choose,
    quotable,
)
from themegraph.collection.citations import cite
from themegraph.collection.corpus import Mentions
from themegraph.collection.quotes import sentence_span
from themegraph.collection.ranking.hits import ranked_passages
from themegraph.collection.ranking.query import phrases_and_rest, read_query
from themegraph.collection.selection import Selection
from themegraph.collection.term_table import specificity
from themegraph.errors import InputError, Option
from themegraph.language.frequencies import common_words
from themegraph.language.mentions import spelt_words
from themegraph.language.parsing import parse_phrase
from themegraph.language.stems import bare_words, searchable
from themegraph.model.http import Page
from themegraph.model.questions.summary import CitedSentence, Digest

MOST_PERIODS = 12
MOST_READ = 400
LEAST_ANSWER = 0.4  # of the best sentence's share of the question
SHARE_BY_MEANING = 0.6  # what a sentence is taken to have, whose passage has none of the words
TYPICAL_QUANTILE = 0.75  # of a topic's fits. Below it a sentence counts for less and less
FRINGE_POWER = 6
LEAST_TYPICAL = 0.5  # of that fit. Below it a sentence does not even fill the last few words


class TopicPassages(NamedTuple):
    """Which stretches of the documents are in which topics, as the store has it."""

    documents: ArrayLike
    """Each one's number in the catalog, or -1 if it has gone."""
    starts: ArrayLike
    topics: ArrayLike
    """A stretch lasts until its document's next one starts."""
    labels: Mapping[int, str]
    fits: ArrayLike
    """How typical of its topic each is."""


def summary(selection: Selection, question: Digest, topics: TopicPassages) -> Page[CitedSentence]:
    """Quote whole sentences within a budget of words.

    On a question the best comes first. Otherwise they are spread over the topics and the dates,
    and come in the order of their dates.
    """
    if question.q is not None and question.topic is not None:
        raise InputError("invalid_parameter", "Give ", Option("q"), " or ", Option("topic"), ".")
    corpus, passage = selection.corpus, _passage_of_sentences(selection, topics)
    topic = np.append(np.asarray(topics.topics, np.intp), NO_TOPIC)[passage]
    relevance = selection.chosen[corpus.sentence_document].astype(float)
    asked: list[Mentions] = []
    if question.q is not None:
        asked, answering = _answering(selection, question.q)
        relevance *= answering
    elif question.topic is not None:
        relevance *= topic == question.topic
        relevance[relevance > 0] = _typicality(np.asarray(topics.fits)[passage[relevance > 0]])
    wanted = max(1, question.words // USUAL_SENTENCE)
    periods = 1 if asked else min(wanted, MOST_PERIODS)

    candidates = candidate_sentences(selection, relevance, topic, periods, asked)
    budget = min(READ_FOR_EACH * max(wanted, 4), MOST_READ) * USUAL_SENTENCE
    candidates = candidates[choose(candidates, budget, shortlisting=True)[0]]
    documents = selection.read(candidates.document.tolist())
    candidates, own_sentence = quotable(selection, candidates, documents)
    picks, scores = choose(candidates, question.words)

    order = np.arange(len(picks)) if asked else _by_date(selection, candidates[picks])
    items = []
    for pick, score in zip(picks[order].tolist(), scores[order].tolist(), strict=True):
        document = documents[candidates.document.item(pick)]
        span = sentence_span(document.concordance, own_sentence[pick], own_sentence[pick])
        here = (own[own.sentence == candidates.sentence[pick]] for own in asked)
        own_topic = candidates.topic.item(pick)
        items.append(
            CitedSentence(
                **vars(cite(document, span, sorted(s for own in here for s in corpus.spans(own)))),
                score=round(score / scores[0], 6),
                topic=None if own_topic == NO_TOPIC else own_topic,
                topic_label=topics.labels.get(own_topic),
            )
        )
    return Page(items=items, next=None)


def _by_date(selection: Selection, picked: CandidateSentences) -> Ints:
    """The places of these sentences by date, or as they are if none has one."""
    days = selection.catalog.days
    dated = days.dated[picked.document]
    within_day = picked.sentence if dated.any() else np.arange(len(dated))
    return np.lexsort((within_day, days.first[picked.document], ~dated))


def _typicality(fit: Floats) -> Floats:
    """A topic's fringe has its rarest words, and would otherwise be what its summary quotes."""
    usual = np.quantile(fit, TYPICAL_QUANTILE) if len(fit) else 0
    share = ((fit + 0.01) / (usual + 0.01)).clip(max=1)
    return np.asarray(share**FRINGE_POWER * (share >= LEAST_TYPICAL))


def _passage_of_sentences(selection: Selection, passages: TopicPassages) -> Ints:
    """By sentence: its place among the stretches, or -1."""
    corpus = selection.corpus
    document, start = (np.asarray(column, np.int64) for column in passages[:2])
    opening = (document << 32) + start
    order = opening.argsort(kind="stable")
    sentence = (corpus.sentence_document.astype(np.int64) << 32) + corpus.sentence_start
    passage = np.append(order, -1)[opening[order].searchsorted(sentence, side="right") - 1]
    inside = np.append(document, -1)[passage] == corpus.sentence_document
    return np.where(inside, passage, -1)


def _answering(selection: Selection, question: str) -> tuple[list[Mentions], Floats]:
    """The mentions of a question's terms, and by sentence, from 0 to 1, how much of it that has.

    A rare term counts for more, and so do two terms side by side as they are in the question. Only
    the passages that a search finds count, and the better ones for more.
    """
    corpus = selection.corpus
    phrases, rest = phrases_and_rest(question)
    tokens = parse_phrase(bare_words(rest), corpus.language)
    kept = np.flatnonzero(searchable(tokens)).tolist() or list(range(len(tokens)))
    words = [tokens.spelling(token, token + 1) for token in kept]
    pairs = [tokens.spelling(token, token + 2) for token in kept if token + 1 in kept]
    found = {term: selection.find(term) for term in [*phrases, *words, *pairs]}

    ranks, rarities = common_words(corpus.language)

    def telling(key: str) -> float:
        return float(specificity(rarities[[ranks.get(key, 0)]])[0] ** 0.5)

    share = np.zeros(len(corpus.sentence_document))
    for term, mentions in found.items():
        rarity = np.log1p(len(share) / (len(mentions.sentences) + 1))
        rarity *= max((telling(word.key) for word in spelt_words(term)), default=0)
        share[mentions.sentences] += rarity / (2 if term in pairs else 1)
    for phrase in phrases:
        share *= np.bincount(found[phrase].sentence, minlength=len(share)) > 0
    share /= share.max(initial=0) or 1

    standing, by_meaning = _searched(selection, question)
    share[by_meaning] = SHARE_BY_MEANING
    asked = [found[term] for term in dict.fromkeys([*phrases, *words])]
    return asked, (share >= LEAST_ANSWER) * share**4 * standing**2


def _searched(selection: Selection, question: str) -> tuple[Floats, Bools]:
    """By sentence: its passage's share of a search's best score, and whether by meaning alone."""
    index = selection.contents.stems
    query = read_query(selection.contents, index, question)
    ranked = ranked_passages(index, query, selection.chosen)
    standing, by_meaning = np.zeros(len(index.passages)), np.zeros(len(index.passages), bool)
    standing[ranked.passage] = ranked.score / (ranked.score.max(initial=0) or 1)
    by_meaning[ranked.passage] = ranked.by_meaning
    passage = index.passage_at(selection.corpus.sentence_first[:-1])
    return standing[passage], by_meaning[passage]
