"""What is known of kinds of text that the fitted corpora lack. These figures are set, not fitted.

The corpora have no news, talk or contracts, and their abstracts and leads are cut out to serve as
the references, so no model could learn what those are worth.
"""

from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools, Floats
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
    trust: float
    """The factor on the fitted model's logit."""


def genre_shifts(tokens: Tokens, cues: SentenceCues, usage: WordUsage, prose: Bools) -> GenreShifts:
    """Recognise the kind of a text by its form. `prose` marks the sentences that can be quoted."""
    shift = courtesy_shifts(tokens, cues) + DEFINITION * _defines_a_term(tokens, cues)
    if tokens.spoken:
        return GenreShifts(shift + talk_shifts(tokens, cues, usage), SPEECH_TRUST)

    first = int(prose.argmax())
    first_heading = cues.last_heading.item(first)
    sectioned = cues.last_heading.item(-1) != first_heading
    news = _news_likeness(tokens, cues, first, sectioned)
    if not sectioned and news < 0.5 and _is_speech(cues):
        return GenreShifts(shift + pledge_shifts(tokens, cues, usage), SPEECH_TRUST)

    place = np.maximum(prose.cumsum() - 1, 0)
    shift += ABSTRACT * _in_abstract(tokens, cues)
    if news:
        quoted = cues.first_token[CueClass.QUOTE]
        shift += news * (LEAD_DECAY * np.log1p(place / 2) + QUOTED * quoted)
    if sectioned and _opens_with_lead(tokens, usage, first_heading):
        in_lead = cues.last_heading == first_heading
        shift += LEAD_SECTION * in_lead * (1 + (place == 0)) / np.sqrt(1 + place / 10)
    if tokens.sentences > BOOK_OPENING:
        shift += BOOK_DECAY * np.log(np.maximum(place / BOOK_OPENING, 1))
    if news < 0.5 and _is_minutes(tokens, cues):
        shift += decision_shifts(tokens, cues)
    return GenreShifts(shift, 1 - (1 - NEWS_TRUST) * news)


def _defines_a_term(tokens: Tokens, cues: SentenceCues) -> Bools:
    """Under such a heading, or in the form of: "Goods" means ..."""
    defines: Bools = cues.heading[CueClass.DEFINITIONS].copy()
    if cues.anywhere[CueClass.DEFINE].any():
        verb = np.flatnonzero(cues.tokens_of(CueClass.DEFINE))
        # Up to two words may stand between: "Goods" shall mean, "Goods" has the meaning.
        before = np.maximum(verb[:, None] - np.arange(1, 4), 0)
        after_quote = cues.tokens_of(CueClass.QUOTE)[before].any(axis=1)
        early = verb - tokens.first_token[tokens.sentence[verb]] <= LONGEST_DEFINED_TERM
        after_name = tokens.has(Trait.CAPITALISED)[before].any(axis=1)
        # Without quotation marks it takes a run of such sentences to show a list of definitions.
        unquoted = tokens.sentence[verb[early & after_name]]
        in_a_run = np.isin(unquoted + 1, unquoted) | np.isin(unquoted - 1, unquoted)
        defines[tokens.sentence[verb[after_quote]]] = defines[unquoted[in_a_run]] = True
    return defines


def _in_abstract(tokens: Tokens, cues: SentenceCues) -> Bools:
    """Under such a heading, or in a paragraph that opens "Summary:"."""
    labelled = cues.first[CueClass.ABSTRACT].nonzero()[0]
    under_heading: Bools = cues.heading[CueClass.ABSTRACT]
    if not len(labelled):
        return under_heading
    run_in = tokens.pos.take(cues.first_word[labelled] + 1, mode="clip") == Pos.PUNCT
    return under_heading | np.isin(tokens.block, tokens.block[labelled[run_in]])


def _is_minutes(tokens: Tokens, cues: SentenceCues) -> bool:
    fewest = max(FEWEST_DECISIONS, DECIDING * tokens.sentences)
    mentioned = np.count_nonzero(cues.anywhere[CueClass.DECIDE])
    return bool(mentioned >= fewest and np.count_nonzero(decisions(tokens, cues)) >= fewest)


def _is_speech(cues: SentenceCues) -> bool:
    """A speaker says "I" and "we". A paper says only "we", and a story reports who said it."""
    has, sentences = cues.anywhere, len(cues.size)
    own = ~has[CueClass.SAY]
    personal = np.count_nonzero((has[CueClass.I] | has[CueClass.WE]) & own)
    opens_with_i = np.count_nonzero(cues.opening[CueClass.I] & own)
    return bool(personal > PERSONAL * sentences and opens_with_i > FIRST_PERSON * sentences)


def _news_likeness(tokens: Tokens, cues: SentenceCues, first: int, sectioned: bool) -> float:
    """From 0 to 1, by a text's form: short, unsectioned, with reported speech and weekdays."""
    usual, longest = NEWS_WORDS
    brevity = min(1.0, (longest - int(tokens.sentence_words.sum())) / (longest - usual))
    if brevity <= 0:
        return 0.0
    reported = np.count_nonzero(cues.anywhere[CueClass.SAY]) / (REPORTED * tokens.sentences)
    dated = np.count_nonzero(cues.anywhere[CueClass.WEEKDAY, first : first + NEWS_OPENING]) > 0
    evidence = reported + dated / 2 + (-PLAIN if sectioned else PLAIN)
    return brevity * min(max(float(evidence), 0.0), 1.0)


def _opens_with_lead(tokens: Tokens, usage: WordUsage, heading: int) -> bool:
    """Whether the first prose comes before any section, as an encyclopedia's lead does.

    A first heading such as "History" can pass for the title, but a title names the subject.
    """
    if heading < 0:
        return True
    isf = usage.isf[usage.word[usage.sentence == heading]]
    names_subject = 2 * isf.max(initial=0) >= usage.isf.max(initial=0)
    return bool(names_subject) and tokens.blocks[tokens.block[heading]].level == 0
