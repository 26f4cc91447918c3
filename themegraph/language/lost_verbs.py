"""Verbs that the tagger took for plural nouns, as in "The heat pump hums."

Two signs must agree: the word is mostly a verb in the language at large, and its clause has no
other verb.
"""

from dataclasses import replace

import numpy as np

from themegraph.language.lexicon import Pos, Trait
from themegraph.language.terms import is_mostly_a_verb
from themegraph.language.tokens import Tokens

_NOUN, _PROPN, _DET = int(Pos.NOUN), int(Pos.PROPN), int(Pos.DET)
_CCONJ, _SCONJ, _PUNCT = int(Pos.CCONJ), int(Pos.SCONJ), int(Pos.PUNCT)
_FINITE = {int(Pos.VERB), int(Pos.AUX)}
_IN_A_SUBJECT = {_NOUN, _PROPN, int(Pos.ADJ), int(Pos.PARTICIPLE), int(Pos.GERUND)}
_AFTER_A_VERB = np.isin(np.arange(len(Pos)), [Pos.ADV, Pos.ADP, _DET, _CCONJ, _SCONJ, _PUNCT])


def with_lost_verbs(tokens: Tokens) -> Tokens:
    """Return the tokens, with each verb that was tagged as a plural noun tagged as a verb."""
    if not tokens.rules.plurals_in_s:
        return tokens
    texts, pos, plural = tokens.text_tokens, tokens.pos, tokens.has(Trait.PLURAL)
    singular_noun = (pos <= _PROPN) & ~plural
    suspect = (
        texts.previous(singular_noun) & plural & (pos == _NOUN) & texts.next(_AFTER_A_VERB[pos])
    )
    verbs: list[int] = []
    for token in suspect.nonzero()[0].tolist():
        if _clause_needs_it(tokens, token, verbs) and _could_be_one(tokens, token):
            verbs.append(token)
    if not verbs:
        return tokens
    pos, traits = pos.copy(), tokens.traits.copy()
    pos[verbs] = Pos.VERB
    traits[verbs] &= ~int(Trait.PLURAL)
    return replace(tokens, pos=pos, traits=traits)


def _could_be_one(tokens: Tokens, token: int) -> bool:
    form, term = tokens.forms[tokens.form.item(token)], tokens.terms[tokens.term.item(token)]
    return form.islower() and is_mostly_a_verb(form, term, tokens.language)


def _clause_needs_it(tokens: Tokens, token: int, earlier: list[int]) -> bool:
    """Whether a clause opens with a determiner and a subject before this, and has no verb."""
    pos, sentence = tokens.pos.item, tokens.sentence.item(token)
    start, end = tokens.first_token.item(sentence), tokens.first_token.item(sentence + 1)
    first = token - 1
    while first > start and pos(first) in _IN_A_SUBJECT:
        first -= 1
    if pos(first) != _DET or tokens.in_heading[sentence]:
        return False
    subordinate = first > start and pos(first - 1) == _SCONJ
    coordinate = first > start and pos(first - 1) == _CCONJ and earlier[-1:] == [first - 2]
    if not (first == start or subordinate or coordinate):
        return False
    for later in range(token + 1, end):
        if pos(later) in _FINITE:
            return False
        if pos(later) == _SCONJ or (subordinate and pos(later) == _PUNCT):
            break
    return True
