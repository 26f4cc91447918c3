"""What is known of kinds of text that the fitted corpora lack. These figures are set, not fitted.

The corpora have no news and no speech, and their abstracts and leads are cut out to serve as the
references, so no model could learn what those are worth.
"""

from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools, Floats
from themegraph.language.lexicon import Pos
from themegraph.language.tokens import Tokens
from themegraph.summaries.cues import Cues, Sign
from themegraph.summaries.features import Usage

# How a kind of text is known.
NEWS_WORDS = (1500, 3000)  # from the longest usual story to the length at which none is assumed
NEWS_OPENING = 8  # sentences, within which a story says when it happened
REPORTED = 0.2  # the share of sentences with "said" or its like in a typical story
PLAIN = 0.35  # how far any short text without sections is treated as news
CHATTY = 0.3  # the share of sentences with "I", "you" or "um" from which a text is speech

# What it adds to a sentence's logit.
LEAD_DECAY = -2.5
QUOTED = -2.0
ABSTRACT = 2.5
LEAD_SECTION = 1.5
BOOK_DECAY, BOOK_OPENING = -1.0, 300  # sentences; the best of thousands is otherwise a fluke
COURTESY = -2.0
HESITATION = -1.0
SPOKEN_NOUNS = 2.0
# And to a word's.
SPOKEN_VERB = -2.0

NEWS_DOUBT = 0.5  # a story is too short for repetition to say much about what matters


class GenreShifts(NamedTuple):
    sentences: Floats
    words: Floats | float
    trust: float
    """The factor on the fitted model's logit."""


def genre_shifts(tokens: Tokens, cues: Cues, usage: Usage, prose: Bools) -> GenreShifts:
    place = np.maximum(prose.cumsum() - 1, 0)
    first = int(prose.argmax())
    first_heading = cues.last_heading.item(first)
    sectioned = cues.last_heading.item(-1) != first_heading
    shift: Floats = ABSTRACT * _in_abstract(tokens, cues) + COURTESY * cues.anywhere[Sign.COURTESY]
    if news := _news_likeness(tokens, cues, first, sectioned):
        shift += news * (LEAD_DECAY * np.log1p(place / 2) + QUOTED * cues.first_token[Sign.QUOTE])
    trust = 1 - NEWS_DOUBT * news
    if sectioned and _opens_with_lead(tokens, usage, first_heading):
        in_lead = cues.last_heading == first_heading
        shift += LEAD_SECTION * in_lead * (1 + (place == 0)) / np.sqrt(1 + place / 10)
    if tokens.sentences > BOOK_OPENING:
        shift += BOOK_DECAY * np.log(np.maximum(place / BOOK_OPENING, 1))
    if tokens.language == "en" and _is_speech(cues, sectioned):  # elsewhere "um" is a real word
        # What is said lies in the nouns, not in "think" or "mean".
        nouns = cues.parts[Pos.NOUN] + cues.parts[Pos.PROPN]
        shift += SPOKEN_NOUNS * np.log1p(nouns) + HESITATION * cues.anywhere[Sign.HESITATION]
        return GenreShifts(shift, SPOKEN_VERB * ~usage.nominal, trust)
    return GenreShifts(shift, 0.0, trust)


def _in_abstract(tokens: Tokens, cues: Cues) -> Bools:
    """Under such a heading, or in a paragraph that opens "Summary:"."""
    labelled = cues.first[Sign.ABSTRACT].nonzero()[0]
    under_heading: Bools = cues.heading[Sign.ABSTRACT]
    if not len(labelled):
        return under_heading
    run_in = tokens.pos.take(cues.first_word[labelled] + 1, mode="clip") == Pos.PUNCT
    return under_heading | np.isin(tokens.block, tokens.block[labelled[run_in]])


def _is_speech(cues: Cues, sectioned: bool) -> bool:
    """A story quotes people who say "I" too, but it reports that they said so."""
    chatter, reports = (np.count_nonzero(cues.anywhere[cue]) for cue in (Sign.CHATTER, Sign.SAY))
    return not sectioned and bool(chatter - reports > CHATTY * len(cues.size))


def _news_likeness(tokens: Tokens, cues: Cues, first: int, sectioned: bool) -> float:
    """From 0 to 1, by a text's form: short, unsectioned, with reported speech and weekdays."""
    usual, longest = NEWS_WORDS
    brevity = min(1.0, (longest - int(tokens.sentence_words.sum())) / (longest - usual))
    if brevity <= 0 or tokens.blocks[tokens.block[first]].speaker:
        return 0.0
    reported = np.count_nonzero(cues.anywhere[Sign.SAY]) / (REPORTED * tokens.sentences)
    dated = np.count_nonzero(cues.anywhere[Sign.WEEKDAY, first : first + NEWS_OPENING]) > 0
    evidence = reported + dated / 2 + (-PLAIN if sectioned else PLAIN)
    return brevity * min(max(float(evidence), 0.0), 1.0)


def _opens_with_lead(tokens: Tokens, usage: Usage, heading: int) -> bool:
    """Whether the first prose comes before any section, as an encyclopedia's lead does.

    A first heading such as "History" can pass for the title, but a title names the subject.
    """
    if heading < 0:
        return True
    isf = usage.isf[usage.word[usage.sentence == heading]]
    names_subject = 2 * isf.max(initial=0) >= usage.isf.max(initial=0)
    return bool(names_subject) and tokens.blocks[tokens.block[heading]].level == 0
