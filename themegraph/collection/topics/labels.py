"""A topic's terms as they are listed, and its label: a phrase or two in the documents' words."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from themegraph.collection.corpus import Mentions
from themegraph.collection.term_table import TermTable
from themegraph.collection.topics.candidates import TermChoices
from themegraph.collection.word_runs import NO_WORD
from themegraph.language.terms import stems_of
from themegraph.model.word_index import Joint

TERMS = 10
UNTITLED = "Untitled"
STANDS_IN = 0.4  # a phrase with this share of its word's use is shown instead: "health care"
ENOUGH = 12  # a phrase that scores so many times the next is a label by itself
LONGEST = 50  # characters, for a label of two terms
LONGEST_LINK = 2  # the words that may stand between two terms of one phrase: "source of my funds"
USUAL_PHRASE = 0.25  # the share of the rarer term's mentions that must be in that phrase


def listed_terms(table: TermTable, choices: TermChoices) -> dict[int, float]:
    """Return the best terms that do not repeat each other, in order, each with its score."""
    stems = [_stems(table, term) for term in choices.term.tolist()]
    listed: dict[int, float] = {}
    for place, own in enumerate(stems):
        used = choices.use >= STANDS_IN * choices.use[place]
        shown = next((at for at, other in enumerate(stems) if other > own and used[at]), place)
        if not any(stems[shown] <= stems[at] or stems[shown] >= stems[at] for at in listed):
            listed[shown] = float(choices.score[place])
    return {int(choices.term[at]): listed[at] for at in islice(listed, TERMS)}


def labels_of(
    table: TermTable, topics: Sequence[TermChoices], reserved: Sequence[str] = ()
) -> list[str]:
    """Return a different label for each topic, in turn, and none that is reserved."""
    labels: list[str] = []
    taken = set(map(_key, reserved))
    for choices in topics:
        offers = _offers(table, choices)
        label = best = next(offers, UNTITLED)
        while _key(label) in taken:
            label = next(offers, f"{best} ({len(taken) + 1})")
        labels.append(label)
        taken.add(_key(label))
    return labels


def _offers(table: TermTable, choices: TermChoices) -> Iterator[str]:
    """Labels for a topic, best first."""
    listed = listed_terms(table, choices)
    terms = list(listed)
    for one, other in combinations(terms, 2):
        if not _stems(table, one).isdisjoint(_stems(table, other)):
            continue
        if phrase := _as_one_phrase(table, one, other):
            yield phrase
        elif listed[one] > ENOUGH * listed[other] and table.size[one] > 1:
            yield table.text(one)
        pair = f"{table.text(one)}, {table.text(other)}"
        yield table.text(one) if len(pair) > LONGEST else pair
    yield from map(table.text, terms)


def _as_one_phrase(table: TermTable, one: int, other: int) -> str | None:
    """How the documents join two terms, if they usually do: "easy to use" for "easy" and "use"."""
    corpus, found = table.corpus, (table.find(one), table.find(other))
    needed = max(2, USUAL_PHRASE * min(map(len, found)))
    for first, second in (found, found[::-1]):
        following = second[second.first.searchsorted(first.end).clip(max=len(second) - 1)]
        link = following.first - first.end
        near = (link >= 0) & (link <= LONGEST_LINK) & (following.sentence == first.sentence)
        for back in range(1, LONGEST_LINK + 2):
            near &= (link < back - 1) | (corpus.words.joint[following.first - back] >= Joint.SPACE)
        if near.sum() >= needed:
            whole = Mentions(first.first, following.end, first.sentence, first.document)
            return corpus.usual_wording(whole[near])
    return None


def _stems(table: TermTable, term: int) -> frozenset[str]:
    words = [part for part in table.parts[term].tolist() if part != NO_WORD] or [term]
    names = (table.name(word).lower() for word in words)
    return frozenset(stem for name in names for stem in stems_of(name, table.corpus.language))


def _key(label: str) -> frozenset[str]:
    return frozenset(label.casefold().split(", "))
