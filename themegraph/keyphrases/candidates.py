"""The phrases that might be a text's keyphrases, each with all of its mentions."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from themegraph.arrays import Bools, Floats, Ints, Partition, changes, runs
from themegraph.keyphrases.acronyms import definitions, with_acronyms
from themegraph.keyphrases.credits import credited
from themegraph.keyphrases.remarks import Predicate, predicates
from themegraph.keyphrases.spans import PLACE_VALUES, Grammar, Spans, grammar_of, spans_of
from themegraph.keyphrases.words import Words, words_of
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.tokens import Tokens

LONGEST_UNIT = 3  # letters
OPENING_TOKENS = 400  # after these, a piece of a longer phrase has to recur to be a candidate


@dataclass(frozen=True)
class Candidates:
    """The candidate phrases of a batch of texts, and their mentions. No two texts share one."""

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
    predicate_merit: Floats
    """If it is a remark's predicate, its `Predicate.merit`. A noun phrase has NaN."""

    def __len__(self) -> int:
        return len(self.count)

    @cached_property
    def text_phrases(self) -> Partition:
        """Each text's phrases."""
        return self.tokens.text_tokens.among(self.first[self.leader])

    @property
    def is_predicate(self) -> Bools:
        """By phrase: whether it is a remark's verb or adjective phrase."""
        is_predicate: Bools = ~np.isnan(self.predicate_merit)
        return is_predicate

    def marked(self, phrases: list[int]) -> Bools:
        """By phrase: whether it is one of these."""
        marked = np.zeros(len(self), bool)
        marked[phrases] = True
        return marked

    def content(self, phrases: Ints) -> list[frozenset[int]]:
        """The identities of each phrase's words, less its links."""
        leader = self.leader[phrases]
        first, last = self.first[leader, None], self.last[leader, None]
        token = np.minimum(first + np.arange((last - first).max(initial=0) + 1), last)
        identity = self.words.identity[np.where(self.grammar.link[token], last, token)]
        return list(map(frozenset, identity.tolist()))


def candidates_of(tokens: Tokens) -> Candidates:
    """Return the phrases that are worth ranking. Spans of one identity are one phrase."""
    words = words_of(tokens)
    grammar = grammar_of(tokens, words)
    spans = spans_of(tokens, words, grammar)
    if said := predicates(tokens):
        spans = _with_predicates(spans, said, words)
    long_forms: Ints = np.zeros(0, np.intp)
    if defined := definitions(tokens, words):
        spans, long_forms = with_acronyms(spans, tokens, words, defined)
        # Each long form is one unit, of which "Drug Administration" is only a piece.
        first, last = spans.first[long_forms], spans.last[long_forms]
        grammar.joins[runs(first, last - first)] = True

    # These are indexed by span.
    group = _groups(spans.identity)
    count = np.bincount(group)[group]
    whole = _whole(spans, grammar)
    early = tokens.text_tokens.place[spans.first] < OPENING_TOKENS
    worthy = spans.sound & (whole | (count > 1) | early)
    worthy &= ~_measures(tokens, spans)
    if len(group) and (credit := credited(tokens)) is not None:
        times_credited = np.bincount(group, credit[spans.last])[group]
        worthy &= 2 * times_credited < count

    # A group with a worthy span becomes a phrase, and the others get the number -1.
    leader = _earliest(group, worthy.nonzero()[0])
    phrase_of_group = np.full(len(group) + 1, -1)
    phrase_of_group[group[leader]] = np.arange(len(leader))
    phrase = phrase_of_group[group]
    kept = (phrase >= 0).nonzero()[0]
    abbreviated = np.zeros(len(leader) + 1, bool)
    abbreviated[phrase[long_forms]] = True
    predicate_merit = np.full(len(leader) + 1, np.nan)
    if said:
        merits = {(first, last): merit for first, last, merit in said}
        opens = np.zeros(len(tokens), bool)
        opens[[predicate.first for predicate in said]] = True
        for span in opens[spans.first].nonzero()[0].tolist():
            if (ends := (spans.first.item(span), spans.last.item(span))) in merits:
                predicate_merit[phrase[span]] = merits[ends]
    return Candidates(
        tokens,
        words,
        grammar,
        phrase=phrase[kept],
        first=spans.first[kept],
        last=spans.last[kept],
        sound=spans.sound[kept],
        whole=whole[kept],
        count=count[leader],
        leader=kept.searchsorted(leader),
        abbreviated=abbreviated[:-1],
        predicate_merit=predicate_merit[:-1],
    )


def noun_phrases(tokens: Tokens) -> list[tuple[int, int]]:
    """Return the first token and the end of each longest noun phrase without a link, in order."""
    words = words_of(tokens)
    grammar = grammar_of(tokens, words)
    spans = spans_of(tokens, words, grammar)
    breaks = grammar.breaks()
    unlinked = breaks[spans.first] == breaks[spans.last]
    kept = spans.sound & _whole(spans, grammar) & unlinked
    return list(zip(spans.first[kept].tolist(), (spans.last[kept] + 1).tolist(), strict=True))


def _with_predicates(spans: Spans, said: list[Predicate], words: Words) -> Spans:
    """The spans and the predicates, less the spans that took a predicate's word for a noun's.

    "Stopped working" is no noun phrase, but the object in "can't run payroll" still is.
    """
    first, last = np.array([predicate[:2] for predicate in said]).T
    by_predicate = Partition.of(last - first + 1)
    token = runs(first, by_predicate.size)
    kind = words.kind[token]
    noun = kind <= int(Pos.PROPN)
    noun |= (kind == int(Pos.ADJ)) & by_predicate.spread(by_predicate.count(noun) > 0)
    mistaken = np.zeros(len(words.kind), bool)
    mistaken[token] = ~noun
    mistaken[first] = True
    kept = ~(mistaken[spans.first] | mistaken[spans.last])

    place_value = PLACE_VALUES.take(by_predicate.spread(last) - token, mode="wrap")
    identity = np.add.reduceat(words.identity[token] * place_value, by_predicate.edges[:-1])
    added = Spans(identity, first, last, np.ones(len(said), bool))
    columns: list[Any] = [
        np.concatenate([old[kept], new]) for old, new in zip(spans, added, strict=True)
    ]
    order = columns[2].argsort(kind="stable")
    return Spans(*(column[order] for column in columns))


def _measures(tokens: Tokens, spans: Spans) -> Bools:
    """By span: whether it is a lone scrap of a quantity, such as "kW" after "3", or "21st"."""
    digit = tokens.has(Trait.DIGIT)
    numeral = digit & ~tokens.has(Trait.CAPITALISED | Trait.CAPITALS | Trait.LOWER)
    numeral &= tokens.pos != int(Pos.PROPN)  # 3D
    unit = tokens.text_tokens.previous(numeral) & (tokens.end - tokens.start <= LONGEST_UNIT)
    scrap = numeral | unit
    lone: Bools = (spans.first == spans.last) & scrap[spans.last]
    return lone


def _groups(identity: Ints) -> Ints:
    """A number from 1 for each distinct identity."""
    order = identity.argsort()
    group = np.empty_like(order)
    group[order] = changes(identity[order]).cumsum()
    return group


def _whole(spans: Spans, grammar: Grammar) -> Bools:
    """By span: whether it is joined to neither the word before it nor the word after."""
    joined: Bools = grammar.joins[spans.first - 1] | grammar.joins[spans.last]
    return ~joined


def _earliest(group: Ints, among: Ints) -> Ints:
    """Of these ascending indices into `group`, the first of each group."""
    member = group[among]
    earliest = np.full(len(group) + 1, len(group))
    np.minimum.at(earliest, member, among)
    leaders: Ints = among[earliest[member] == among]
    return leaders
