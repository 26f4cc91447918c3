"""What is known of kinds of text that the fitted corpora lack. These figures are set, not fitted.

Each is a shift of a sentence's logit.
"""

import numpy as np

from themegraph.arrays import Bools, Floats
from themegraph.language.tokens import Tokens
from themegraph.summaries.cues import Cue, Cues
from themegraph.summaries.features import Usage

NEWS_WORDS = (1500, 3000)  # from the longest usual story to the length at which none is assumed
NEWS_OPENING = 8  # sentences, within which a story says when it happened
REPORTED = 0.2  # the share of sentences with "said" or its like in a typical story
SHORT_AND_PLAIN = 0.35  # how far any short text without sections is treated as news
LEAD_DECAY = 3.0
QUOTED = -2.0
ABSTRACT = 2.0
LEAD_SECTION = 1.5
HESITATION = -1.0


def genre_shift(tokens: Tokens, cues: Cues, usage: Usage, prose: Bools) -> Floats:
    """A story puts its gist first, an author's own summary is a good one, and "um" is not."""
    place = np.maximum(prose.cumsum() - 1, 0)
    first = int(prose.argmax())
    opening_section = cues.last_heading == cues.last_heading[first]
    sectioned = not opening_section[-1]
    shift: Floats = (
        ABSTRACT * cues.heading[Cue.ABSTRACT] + HESITATION * cues.anywhere[Cue.HESITATION]
    )
    if news := news_likeness(tokens, cues, first, sectioned):
        shift += news * (QUOTED * cues.quoted - LEAD_DECAY * np.log1p(place / 2))
    if sectioned and _opens_with_lead(tokens, usage, int(cues.last_heading[first])):
        shift += LEAD_SECTION * opening_section * (1 + (place == 0)) / np.sqrt(1 + place / 10)
    return shift


def news_likeness(tokens: Tokens, cues: Cues, first: int, sectioned: bool) -> float:
    """From 0 to 1, by a text's form: short, unsectioned, with reported speech and weekdays."""
    usual, longest = NEWS_WORDS
    brevity = min(1.0, (longest - int(tokens.sentence_words.sum())) / (longest - usual))
    if brevity <= 0 or tokens.blocks[tokens.block[first]].speaker:
        return 0.0
    reported = np.count_nonzero(cues.anywhere[Cue.SAY]) / (REPORTED * tokens.sentences)
    dated = cues.anywhere[Cue.WEEKDAY, first : first + NEWS_OPENING].any()
    evidence = reported + 0.5 * dated + (-SHORT_AND_PLAIN if sectioned else SHORT_AND_PLAIN)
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
