"""Where sentences start, from punctuation and capitals."""

import numpy as np

from themegraph.arrays import Bools, Ints, place_in_group
from themegraph.language.lexicon import Trait

LONGEST_SENTENCE = 300  # tokens; a longer run has lost its full stops, and is cut into pieces
LONGEST_UNPUNCTUATED = 100  # the same, in a text that has no full stop at all
PIECE_TOKENS = 30
SHORTEST_SPACED = 8  # tokens; in Thai a space also parts clauses and the items of a list


def sentence_openers(traits: Ints, spaced: Bools, length: Ints, opens_block: Bools) -> Bools:
    """True at the first token of each sentence. Every argument is indexed by token."""

    def has(trait: Trait) -> Bools:
        return (traits & int(trait)).astype(bool)

    terminal, lower = has(Trait.TERMINAL), has(Trait.LOWER)
    starts_afresh = has(Trait.CAPITALISED) & has(Trait.STOP) & (length > 1)  # The, It, However
    numbering = opens_block & (length <= 8) & (has(Trait.DIGIT) | (length <= 2) & ~has(Trait.STOP))
    doubtful = terminal & (length == 1) & _previous(has(Trait.ABBREVIATION) & ~spaced)
    doubtful |= has(Trait.DOTTED) & ~has(Trait.ABBREVIATION) & ~opens_block
    before_a_number = _next(has(Trait.DIGIT))
    doubtful |= terminal & _previous(has(Trait.NUMBER_SIGN) & ~spaced) & before_a_number
    certain = terminal & ~doubtful & ~_previous(numbering)

    # French sets a space before a closing mark. An opening one has its word straight after it.
    wordy = has(Trait.USEFUL | Trait.STOP | Trait.DIGIT | Trait.LOWER | Trait.CAPITALISED)
    opens_nothing = spaced | _next(spaced & ~wordy)
    trailing = terminal | has(Trait.CLOSER) & (~_previous(spaced) | opens_nothing)
    ended, may_have_ended = (_through(marks, trailing) for marks in (certain, doubtful))
    opens = ended & (~lower | _seldom_capitalised(ended, lower)) | may_have_ended & starts_afresh
    # A comma after "stop!" carries the sentence on. Chinese has no space and no capitals.
    apart = _previous(spaced) | has(Trait.USEFUL | Trait.STOP | Trait.DIGIT)
    longest = LONGEST_SENTENCE if terminal.any() else LONGEST_UNPUNCTUATED
    return _cut_overlong(opens_block | opens & ~trailing & apart, longest)


def opened_by_spaces(opens_block: Bools, spaced: Bools) -> Bools:
    """Return `opens_block`, and true too where a sentence starts in a script such as Thai."""
    opens, latest = opens_block.copy(), 0
    for token in np.flatnonzero(opens_block | _previous(spaced)).tolist():
        if opens[token] or token - latest >= SHORTEST_SPACED:
            opens[token], latest = True, token
    return opens


def _previous(marks: Bools) -> Bools:
    return np.concatenate([[False], marks[:-1]])[: len(marks)]


def _next(marks: Bools) -> Bools:
    return np.append(marks[1:], False)[: len(marks)]


def _through(marks: Bools, trailing: Bools) -> Bools:
    """True at the token after a mark, or after the quotes and brackets that trail it."""
    after = _previous(marks)
    for _ in range(2):
        after |= _previous(after & trailing)
    return after


def _seldom_capitalised(ended: Bools, lower: Bools) -> bool:
    """Whether this writer starts most sentences with a small letter, as chats and captions do."""
    return 2 * int(np.count_nonzero(ended & lower)) > int(np.count_nonzero(ended))


def _cut_overlong(opens: Bools, longest: int) -> Bools:
    sentence = np.cumsum(opens, dtype=np.intp)
    sizes = np.bincount(sentence)
    if sizes.max(initial=0) <= longest:
        return opens
    cuts: Bools = (sizes[sentence] > longest) & (place_in_group(sentence) % PIECE_TOKENS == 0)
    return opens | cuts
