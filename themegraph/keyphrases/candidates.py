"""The phrases that might be a text's keyphrases, each with all of its mentions."""

from dataclasses import dataclass

import numpy as np

from themegraph.arrays import Bools, Ints, changes, runs
from themegraph.keyphrases.acronyms import definitions, with_acronyms
from themegraph.keyphrases.credits import credited
from themegraph.keyphrases.spans import Grammar, grammar_of, spans_of
from themegraph.keyphrases.words import Words, words_of
from themegraph.language.tokens import Tokens

OPENING_TOKENS = 400  # after these, a piece of a longer phrase has to recur to be a candidate


@dataclass(frozen=True)
class Candidates:
    tokens: Tokens
    words: Words
    grammar: Grammar

    # Indexed by mention, in reading order.
    phrase: Ints
    first: Ints
    last: Ints
    sound: Bools
    """Whether it can stand for its phrase: it is spelt out, and tagged as a noun phrase."""
    whole: Bools
    """Whether it is no piece of a longer noun phrase."""

    # Indexed by phrase, in order of first appearance.
    count: Ints
    leader: Ints
    """Its first sound mention."""
    abbreviated: Bools
    """Whether the text defines an acronym for it."""

    def __len__(self) -> int:
        return len(self.count)

    def marked(self, phrases: list[int]) -> Bools:
        """By phrase: whether it is one of these."""
        marked = np.zeros(len(self), bool)
        marked[phrases] = True
        return marked

    def content(self, phrases: Ints) -> list[list[int]]:
        """The identities of each phrase's words, less its links."""
        leader = self.leader[phrases]
        first, last = self.first[leader, None], self.last[leader, None]
        token = np.minimum(first + np.arange((last - first).max(initial=0) + 1), last)
        identity = self.words.identity[np.where(self.grammar.link[token], last, token)]
        content: list[list[int]] = identity.tolist()
        return content


def candidates_of(tokens: Tokens) -> Candidates:
    words = words_of(tokens)
    grammar = grammar_of(tokens, words)
    spans = spans_of(tokens, words, grammar)
    long_forms: Ints = np.zeros(0, np.intp)
    if defined := definitions(tokens, words):
        spans, long_forms = with_acronyms(spans, tokens, words, defined)
    identity, first, last, sound = spans
    if defined:  # each long form is one unit, of which "Drug Administration" is only a piece
        grammar.joins[runs(first[long_forms], last[long_forms] - first[long_forms])] = True

    order = identity.argsort()
    group = np.empty_like(order)
    group[order] = changes(identity[order]).cumsum()
    count = np.bincount(group)[group]
    whole = ~(grammar.joins[first - 1] | grammar.joins[last])
    worthy = sound & (whole | (count > 1) | (first < OPENING_TOKENS))
    if len(first) and (credit := credited(tokens)) is not None:
        worthy &= 2 * np.bincount(group, credit[last])[group] < count

    leader = _earliest(group, worthy.nonzero()[0])
    number = np.full(len(group) + 1, -1)
    number[group[leader]] = np.arange(len(leader))
    phrase = number[group]
    kept = (phrase >= 0).nonzero()[0]
    abbreviated = np.zeros(len(leader) + 1, bool)  # the last is for those that were dropped
    abbreviated[phrase[long_forms]] = True
    return Candidates(
        tokens,
        words,
        grammar,
        phrase=phrase[kept],
        first=first[kept],
        last=last[kept],
        sound=sound[kept],
        whole=whole[kept],
        count=count[leader],
        leader=kept.searchsorted(leader),
        abbreviated=abbreviated[:-1],
    )


def noun_phrases(tokens: Tokens) -> list[tuple[int, int]]:
    """The first token and the end of each longest noun phrase without a link, in order."""
    words = words_of(tokens)
    grammar = grammar_of(tokens, words)
    _, first, last, sound = spans_of(tokens, words, grammar)
    breaks = grammar.breaks()
    whole = sound & ~(grammar.joins[first - 1] | grammar.joins[last])
    whole &= breaks[first] == breaks[last]
    return list(zip(first[whole].tolist(), (last[whole] + 1).tolist(), strict=True))


def _earliest(group: Ints, among: Ints) -> Ints:
    """Of these ascending indices into `group`, the first of each group."""
    member = group[among]
    earliest = np.full(len(group) + 1, len(group))
    np.minimum.at(earliest, member, among)
    leaders: Ints = among[earliest[member] == among]
    return leaders
