"""What is known of kinds of text that the fitted corpora lack. These figures are set, not fitted.

The corpora have no news, talk or contracts, and their abstracts and leads are cut out to serve as
the references, so no model could learn what those are worth.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools, Floats, Ints
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.tokens import Tokens
from themegraph.summaries.cues import CueClass, SentenceCues
from themegraph.summaries.features import WordUsage
from themegraph.summaries.speech import (
    courtesy_shifts,
    decision_shifts,
    decisions,
    pledge_shifts,
    talk_shifts,
)

# How a kind of text is known.
NEWS_WORDS = (1500, 3000)  # from the longest usual story to the length at which none is assumed
NEWS_OPENING = 8  # sentences, within which a story says when it happened
REPORTED = 0.2  # the share of sentences with "said" or its like in a typical story
PLAIN = 0.35  # how far any short text without sections is treated as news
LONGEST_DEFINED_TERM = 8  # tokens, with its number
PERSONAL = 0.25  # the share of sentences with "I" or "we" from which a text is a speech
FIRST_PERSON = 0.02  # and the share that must open with "I"
DECIDING, FEWEST_DECISIONS = 0.06, 2  # the share of sentences, and the number, in minutes

# What it adds to a sentence's logit. 2.8 doubles a sentence's gain when sentences are chosen.
LEAD_DECAY = -2.5
QUOTED = -2.0
ABSTRACT = 2.5
LEAD_SECTION = 1.5
BOOK_DECAY, BOOK_OPENING = -0.5, 300  # sentences; the best of thousands is otherwise a fluke
DEFINITION = -7.0  # a definition is thick with the words that the rest of its contract uses

# The factor on the fitted model's logit.
NEWS_TRUST = 0.5  # a story is too short for repetition to say much about what matters
SPEECH_TRUST = 0.5  # what is said first is seldom what matters most


class GenreShifts(NamedTuple):
    """How a kind of text changes the fitted scores."""

    sentences: Floats
    """By sentence: what to add to its logit."""
    trust: Floats
    """By sentence: the factor on the fitted model's logit."""


def genre_shifts(tokens: Tokens, cues: SentenceCues, usage: WordUsage, prose: Bools) -> GenreShifts:
    """Recognise each text's kind by its form. `prose` marks the sentences that can be quoted."""
    texts = tokens.text_sentences
    # These are indexed by text.
    first = texts.first(prose)
    first_heading = cues.last_heading[first]
    sectioned = cues.last_heading[texts.edges[1:] - 1] != first_heading
    news = _news_likeness(tokens, cues, first, sectioned)
    speech = ~tokens.spoken & ~sectioned & (news < 0.5) & _is_speech(tokens, cues)
    written = ~tokens.spoken & ~speech
    minutes = written & (news < 0.5) & _is_minutes(tokens, cues)

    shift = courtesy_shifts(tokens, cues) + DEFINITION * _defines_a_term(tokens, cues)

    def add(kind: Bools, shifts: Callable[[], Floats]) -> None:
        if kind.any():
            np.add(shift, shifts(), out=shift, where=texts.spread(kind))

    prose_so_far = prose.cumsum()
    place = np.maximum(prose_so_far - texts.spread(prose_so_far[first]), 0)  # among its prose
    quoted = cues.first_token[CueClass.QUOTE]
    add(tokens.spoken, lambda: talk_shifts(tokens, cues, usage))
    add(speech, lambda: pledge_shifts(tokens, cues, usage))
    add(written, lambda: ABSTRACT * _in_abstract(tokens, cues))
    add(written, lambda: texts.spread(news) * (LEAD_DECAY * np.log1p(place / 2) + QUOTED * quoted))
    add(written & sectioned, lambda: _lead_shifts(tokens, cues, usage, first_heading, place))
    book = written & (texts.size > BOOK_OPENING)
    add(book, lambda: BOOK_DECAY * np.log(np.maximum(place / BOOK_OPENING, 1)))
    add(minutes, lambda: decision_shifts(tokens, cues))
    trust = np.where(written, 1 - (1 - NEWS_TRUST) * news, SPEECH_TRUST)
    return GenreShifts(shift, texts.spread(trust))


def _defines_a_term(tokens: Tokens, cues: SentenceCues) -> Bools:
    """Under such a heading, or in the form of: "Goods" means ..."""
    defines: Bools = cues.heading[CueClass.DEFINITIONS].copy()
    if cues.anywhere[CueClass.DEFINE].any():
        verb = np.flatnonzero(cues.tokens_of(CueClass.DEFINE))
        # Up to two words may stand between: "Goods" shall mean, "Goods" has the meaning.
        before = verb[:, None] - np.minimum(np.arange(1, 4), tokens.text_tokens.place[verb, None])
        after_quote = cues.tokens_of(CueClass.QUOTE)[before].any(axis=1)
        early = verb - tokens.first_token[tokens.sentence[verb]] <= LONGEST_DEFINED_TERM
        after_name = tokens.has(Trait.CAPITALISED)[before].any(axis=1)
        # Without quotation marks it takes a run of such sentences to show a list of definitions.
        unquoted, texts = np.zeros(tokens.sentences, bool), tokens.text_sentences
        unquoted[tokens.sentence[verb[early & after_name]]] = True
        defines |= unquoted & (texts.previous(unquoted) | texts.next(unquoted))
        defines[tokens.sentence[verb[after_quote]]] = True
    return defines


def _in_abstract(tokens: Tokens, cues: SentenceCues) -> Bools:
    """Under such a heading, or in a paragraph that opens "Summary:"."""
    labelled = cues.first[CueClass.ABSTRACT].nonzero()[0]
    under_heading: Bools = cues.heading[CueClass.ABSTRACT]
    if not len(labelled):
        return under_heading
    run_in = tokens.text_tokens.next(tokens.pos == Pos.PUNCT)[cues.first_word[labelled]]
    return under_heading | np.isin(tokens.block, tokens.block[labelled[run_in]])


def _is_minutes(tokens: Tokens, cues: SentenceCues) -> Bools:
    texts = tokens.text_sentences
    fewest = np.maximum(FEWEST_DECISIONS, DECIDING * texts.size)
    mentioned: Bools = texts.count(cues.anywhere[CueClass.DECIDE]) >= fewest
    return texts.count(decisions(tokens, cues)) >= fewest if mentioned.any() else mentioned


def _is_speech(tokens: Tokens, cues: SentenceCues) -> Bools:
    """A speaker says "I" and "we". A paper says only "we", and a story reports who said it."""
    has, texts = cues.anywhere, tokens.text_sentences
    own = ~has[CueClass.SAY]
    personal = texts.count((has[CueClass.I] | has[CueClass.WE]) & own)
    opens_with_i = texts.count(cues.opening[CueClass.I] & own)
    return (personal > PERSONAL * texts.size) & (opens_with_i > FIRST_PERSON * texts.size)


def _news_likeness(tokens: Tokens, cues: SentenceCues, first: Ints, sectioned: Bools) -> Floats:
    """From 0 to 1, by a text's form: short, unsectioned, with reported speech and weekdays."""
    texts, (usual, longest) = tokens.text_sentences, NEWS_WORDS
    brevity = (longest - texts.sum(tokens.sentence_words)) / (longest - usual)
    reported = texts.count(cues.anywhere[CueClass.SAY]) / (REPORTED * texts.size)
    since_first = np.arange(tokens.sentences) - texts.spread(first)
    opening = (since_first >= 0) & (since_first < NEWS_OPENING)
    dated = texts.count(cues.anywhere[CueClass.WEEKDAY] & opening) > 0
    evidence = reported + dated / 2 + np.where(sectioned, -PLAIN, PLAIN)
    likeness: Floats = np.minimum(np.maximum([brevity, evidence], 0), 1).prod(axis=0)
    return likeness


def _lead_shifts(
    tokens: Tokens, cues: SentenceCues, usage: WordUsage, heading: Ints, place: Ints
) -> Floats:
    """Raise prose that comes before any section, as an encyclopedia's lead does.

    `heading` is, by text, the one over its first prose, or -1. A first heading such as "History"
    can pass for the title, but a title names the subject.
    """
    commonest = np.zeros(tokens.sentences, np.intp)  # by sentence: the greatest isf of its words
    np.maximum.at(commonest, usage.sentence, usage.isf[usage.word])
    names_subject = 2 * commonest[heading] >= tokens.text_words.max(usage.isf, 0)
    is_title = np.array([tokens.blocks[block].level == 0 for block in tokens.block[heading]])
    has_lead = (heading < 0) | names_subject & is_title
    texts = tokens.text_sentences
    in_lead = texts.spread(has_lead) & (cues.last_heading == texts.spread(heading))
    shifts: Floats = LEAD_SECTION * in_lead * (1 + (place == 0)) / np.sqrt(1 + place / 10)
    return shifts
