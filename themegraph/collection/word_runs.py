"""Finding many phrases at once among a corpus's words, by their hashes."""

import numpy as np

from themegraph.arrays import Ints
from themegraph.collection.indexing import MAX_PHRASE_WORDS
from themegraph.model.word_index import Joint

NO_WORD = -1
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SIEVE_BITS = 22


def _extended(code: Ints, word: Ints) -> Ints:
    """The hash of a run of words, from that of all but its last."""
    extended: Ints = (code + word.astype(np.uint64) + np.uint64(1)) * _MIXER
    return extended ^ (extended >> np.uint64(29))


def run_codes(word: Ints, first: Ints, size: Ints) -> Ints:
    """Return a hash of each of these runs of words. `word` is indexed by position."""
    code: Ints = np.zeros(len(first), np.uint64)
    for step in range(int(size.max(initial=0))):
        longer = np.flatnonzero(size > step)
        code[longer] = _extended(code[longer], word[first[longer] + step])
    return code


def phrase_places(word: Ints, joint: Ints, phrases: Ints, codes: Ints) -> tuple[Ints, Ints]:
    """Find every position at which a phrase starts, and which phrase it is. `codes` is sorted.

    Runs grow a word at a time, and a sieve drops those that no phrase starts with.
    """
    opens = np.zeros(int(word.max(initial=0)) + 1, bool)
    opens[phrases[:, 0]] = True
    first = np.flatnonzero(opens[word])
    code = _extended(np.zeros(len(first), np.uint64), word[first])
    prefix = _extended(np.zeros(len(phrases), np.uint64), phrases[:, 0])
    places, found = [first[:0]], [first[:0]]
    for step in range(1, MAX_PHRASE_WORDS):
        reaching = phrases[:, step] != NO_WORD
        phrases = phrases[reaching]
        prefix = _extended(prefix[reaching], phrases[:, step])
        sieve = np.zeros(2**_SIEVE_BITS, bool)
        sieve[prefix >> np.uint64(64 - _SIEVE_BITS)] = True

        joined = joint[first + step - 1] >= Joint.SPACE
        first = first[joined]
        code = _extended(code[joined], word[first + step])
        likely = sieve[code >> np.uint64(64 - _SIEVE_BITS)]
        first, code = first[likely], code[likely]
        if not len(first):
            break
        phrase = codes.searchsorted(code).clip(max=len(codes) - 1)
        is_phrase = codes[phrase] == code
        places.append(first[is_phrase])
        found.append(phrase[is_phrase])
    return np.concatenate(places), np.concatenate(found)
