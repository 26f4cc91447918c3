"""Where sentences start, from punctuation and capitals."""

import numpy as np

from themegraph.arrays import Bools, Ints, Partition, place_in_group
from themegraph.language.lexicon import Trait

LONGEST_SENTENCE = 300  # tokens; a longer run has lost its full stops, and is cut into pieces
LONGEST_UNPUNCTUATED = 100  # the same, in a text that has no full stop at all
PIECE_TOKENS = 30
SHORTEST_SPACED = 8  # tokens; in Thai a space also parts clauses and the items of a list


def sentence_openers(
    texts: Partition, traits: Ints, spaced: Bools, length: Ints, opens_block: Bools
) -> Bools:
    """True at the first token of each sentence. The arrays are indexed by token."""
    previous, following = texts.previous, texts.next

    def has(trait: Trait) -> Bools:
        return (traits & int(trait)).astype(bool)

    terminal, lower, digit = has(Trait.TERMINAL), has(Trait.LOWER), has(Trait.DIGIT)
    stop, capitalised = has(Trait.STOP), has(Trait.CAPITALISED)
    starts_afresh = capitalised & stop & (length > 1)  # The, It, However
    numbering = opens_block & (length <= 8) & (digit | (length <= 2) & ~stop)
    abbreviation, after_space = has(Trait.ABBREVIATION), previous(spaced)
    doubtful = terminal & (length == 1) & previous(abbreviation & ~spaced)
    doubtful |= has(Trait.DOTTED) & ~abbreviation & ~opens_block
    doubtful |= terminal & previous(has(Trait.NUMBER_SIGN) & ~spaced) & following(digit)
    certain = terminal & ~doubtful & ~previous(numbering)

    # French sets a space before a closing mark. An opening one has its word straight after it.
    word_or_number = has(Trait.USEFUL) | stop | digit
    opens_nothing = spaced | following(spaced & ~(word_or_number | lower | capitalised))
    trailing = terminal | has(Trait.CLOSER) & (~after_space | opens_nothing)
    ended, may_have_ended = (_through(marks, trailing, texts) for marks in (certain, doubtful))
    # Chats and captions start most sentences with a small letter.
    seldom_capitalised = texts.spread(2 * texts.count(ended & lower) > texts.count(ended))
    opens = ended & (~lower | seldom_capitalised) | may_have_ended & starts_afresh
    # A comma after "stop!" carries the sentence on. Chinese has no space and no capitals.
    apart = after_space | word_or_number
    return _cut_overlong(opens_block | opens & ~trailing & apart, terminal, texts)


def opened_by_spaces(opens_block: Bools, spaced: Bools) -> Bools:
    """Return `opens_block`, and true too where a sentence starts in a script such as Thai."""
    opens, latest = opens_block.copy(), 0
    for token in np.flatnonzero(opens_block | np.roll(spaced, 1)).tolist():
        if opens[token] or token - latest >= SHORTEST_SPACED:
            opens[token], latest = True, token
    return opens


def _through(marks: Bools, trailing: Bools, texts: Partition) -> Bools:
    """True at the token after a mark, or after the quotes and brackets that trail it."""
    after = texts.previous(marks)
    for _ in range(2):
        after |= texts.previous(after & trailing)
    return after


def _cut_overlong(opens: Bools, terminal: Bools, texts: Partition) -> Bools:
    sentence = opens.cumsum(dtype=np.intp)
    sizes = np.bincount(sentence)
    if sizes.max(initial=0) <= LONGEST_UNPUNCTUATED:
        return opens
    longest = texts.spread(np.where(texts.count(terminal), LONGEST_SENTENCE, LONGEST_UNPUNCTUATED))
    cuts: Bools = (sizes[sentence] > longest) & (place_in_group(sentence) % PIECE_TOKENS == 0)
    return opens | cuts
