"""What matters in meetings and speeches: decisions, actions and pledges, and not courtesies.

Each function gives what to add to each sentence's logit. The figures are set by reading summaries,
since no corpus at hand has references for these.
"""

import numpy as np

from themegraph.arrays import Bools, Floats
from themegraph.language.lexicon import Pos
from themegraph.language.tokens import Tokens
from themegraph.summaries.cues import CueClass, SentenceCues
from themegraph.summaries.features import WordUsage

COURTESY = -6.0
DECISION = 4.0
ACTION = 2.5
DEADLINE = 1.0
PLEDGE = 1.5
PROCEDURE = -2.5  # talk about the meeting itself
DOUBT = -1.5
HESITATION = -8.0  # times the share of its tokens that are hesitations or stammers
SUBSTANCE = 2.0  # times the logarithm of its nouns, up to ENOUGH_NOUNS
ENOUGH_NOUNS = 5
RUNNING_ON, LONG_SENTENCE = -0.1, 25  # for each word beyond so many
SALUTATION = 12  # tokens at a sentence's start, among which an audience is addressed


def courtesy_shifts(tokens: Tokens, cues: SentenceCues) -> Floats:
    """Lower thanks and greetings, but not "thanks to the rain" or "the bill was welcomed"."""
    has = cues.anywhere
    personal = has[CueClass.I] | has[CueClass.YOU] | cues.opening[CueClass.WE]
    opens_with_thanks = cues.first[CueClass.THANKS] & (cues.size < SALUTATION)
    courteous = has[CueClass.THANKS] & personal | opens_with_thanks
    if has[CueClass.AUDIENCE].any():
        courteous |= _addresses_an_audience(tokens, cues)
    shifts: Floats = COURTESY * courteous
    return shifts


def talk_shifts(tokens: Tokens, cues: SentenceCues, usage: WordUsage) -> Floats:
    """Raise decisions, actions and sentences that name things, and lower halting ones."""
    has = cues.anywhere
    stammers = np.append(False, tokens.term[1:] == tokens.term[:-1])
    halting = np.bincount(tokens.sentence, cues.tokens_of(CueClass.HESITATION) | stammers)
    shifts: Floats = decision_shifts(tokens, cues) + _substance(tokens, usage)
    shifts += PROCEDURE * has[CueClass.PROCEDURE] + DOUBT * has[CueClass.DOUBT]
    shifts += HESITATION * halting / cues.size
    return shifts


def decision_shifts(tokens: Tokens, cues: SentenceCues) -> Floats:
    """Raise "We agreed to ..." and "Ann will ...", and more if it says by when."""
    has = cues.anywhere
    due = has[CueClass.DEADLINE] | has[CueClass.WEEKDAY]
    action = _commits(tokens, cues) * (ACTION + DEADLINE * due)
    shifts: Floats = np.maximum(DECISION * decisions(tokens, cues), action) * ~has[CueClass.DOUBT]
    return shifts


def decisions(tokens: Tokens, cues: SentenceCues) -> Bools:
    """Return which sentences state a decision, unlike "I agree" or "We have yet to decide"."""
    previous = tokens.text_tokens.previous
    own_view = cues.tokens_of(CueClass.I) | cues.tokens_of(CueClass.YOU)
    still_open = (tokens.pos == int(Pos.PART)) | cues.tokens_of(CueClass.COMMIT)  # to, not, will
    decided = cues.tokens_of(CueClass.DECIDE) & ~previous(own_view | still_open)
    before_be = tokens.text_tokens.next(cues.tokens_of(CueClass.BE))
    for token in np.flatnonzero(decided & ~previous(cues.tokens_of(CueClass.WE))).tolist():
        # Without "we" before it, it must be a verb in the past, or as in "the decision is".
        inflected = tokens.forms[tokens.form[token]].lower() != tokens.terms[tokens.term[token]]
        past = inflected and tokens.pos[token] in (Pos.VERB, Pos.PARTICIPLE)
        decided[token] = past or before_be[token]
    states: Bools = np.bincount(tokens.sentence, decided) > 0
    return states


def pledge_shifts(tokens: Tokens, cues: SentenceCues, usage: WordUsage) -> Floats:
    """Raise what a speaker promises or asks for, and sentences that name things."""
    asks = cues.anywhere[CueClass.REQUEST] & cues.opening[CueClass.I]
    shifts: Floats = PLEDGE * (asks | _commits(tokens, cues)) + _substance(tokens, usage)
    return shifts


def _commits(tokens: Tokens, cues: SentenceCues) -> Bools:
    """By sentence: whether it has "let's", or "will" or its like after "I", "we" or a name."""
    speaker = cues.tokens_of(CueClass.I)
    person = speaker | cues.tokens_of(CueClass.WE) | (tokens.pos == int(Pos.PROPN))
    previous = tokens.text_tokens.previous
    committed = cues.tokens_of(CueClass.COMMIT) & previous(person | previous(person))
    others = (tokens.pos == int(Pos.PRON)) & ~speaker & ~cues.tokens_of(CueClass.ANAPHOR)
    committed |= cues.tokens_of(CueClass.LET) & tokens.text_tokens.next(others)
    commits: Bools = np.bincount(tokens.sentence, committed) > 0
    return commits


def _substance(tokens: Tokens, usage: WordUsage) -> Floats:
    """What is said lies in the nouns, and a sentence that runs on crowds out other subjects."""
    nouns = np.bincount(usage.sentence, usage.nominal[usage.word], tokens.sentences)
    shifts: Floats = SUBSTANCE * np.log1p(np.minimum(nouns, ENOUGH_NOUNS))
    shifts += RUNNING_ON * np.maximum(tokens.sentence_words - LONG_SENTENCE, 0)
    return shifts


def _addresses_an_audience(tokens: Tokens, cues: SentenceCues) -> Bools:
    """By sentence: whether it opens as "Mr. Speaker, fellow citizens:" does.

    "Mr. Speaker," alone opens many a sentence of substance, so it takes one more sign.
    """
    is_verb = (tokens.pos == int(Pos.VERB)) | (tokens.pos == int(Pos.AUX))
    verbs_so_far = is_verb.cumsum()
    start = tokens.first_token[tokens.sentence]
    opening = (verbs_so_far == (verbs_so_far - is_verb)[start]) & (
        np.arange(len(tokens)) - start < SALUTATION
    )
    hearer = cues.tokens_of(CueClass.AUDIENCE) & opening
    called = hearer & tokens.text_tokens.next(tokens.pos == int(Pos.PUNCT))
    hearers, calls = (np.bincount(tokens.sentence, marks) for marks in (hearer, called))
    signs = hearers + calls + cues.opening[CueClass.YOU]
    addresses: Bools = (hearers > 1) & (calls > 0) & (signs > 3)
    return addresses
