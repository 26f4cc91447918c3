"""A document's phrases, ranked."""

from dataclasses import dataclass

import numpy as np

from themegraph.analysis import Keyphrase
from themegraph.arrays import Floats, Ints
from themegraph.language.lexicon import Pos
from themegraph.language.tokens import Tokens


@dataclass(frozen=True)
class Phrase:
    key: str
    """The name of its Term: `tokens.key` of its usual mention."""
    keyphrase: Keyphrase


@dataclass(frozen=True)
class Label:
    """What tells a segment from its neighbours."""

    text: str
    keyphrases: list[str]
    mentions: dict[str, int]
    """How often the segment mentions its own keyphrases and the document's, by their keys."""


def phrases_and_labels(
    tokens: Tokens, themerank: Floats, starts: Ints, top: int
) -> tuple[list[Phrase], list[Label]]:
    """The best phrases, best first, and a label for the segment at each of these sentences."""
    nominal = tokens.useful & ((tokens.pos <= Pos.PROPN) | (tokens.pos == Pos.ADJ))
    joined = np.append(False, nominal[:-1] & (np.diff(tokens.sentence) == 0))[: len(tokens)]
    joined &= nominal
    firsts = np.flatnonzero(nominal & ~joined)
    ends = np.flatnonzero(nominal & ~np.append(joined[1:], False)) + 1
    spans = [(max(f, e - 4), e) for f, e in zip(firsts.tolist(), ends.tolist(), strict=True)]
    cuts = [*np.searchsorted(firsts, tokens.first_token[starts]).tolist(), len(spans)]
    labels = []
    for first, end in zip(cuts, cuts[1:], strict=False):
        own = _commonest(tokens, spans[first:end], 5)
        texts = [phrase.keyphrase.text for phrase in own]
        counts = {phrase.key: len(phrase.keyphrase.mentions) for phrase in own}
        labels.append(Label(", ".join(texts[:3]) or "Untitled", texts, counts))
    return _commonest(tokens, spans, top), labels


def _commonest(tokens: Tokens, spans: list[tuple[int, int]], top: int) -> list[Phrase]:
    by_key: dict[str, list[tuple[int, int]]] = {}
    for span in spans:
        by_key.setdefault(tokens.key(*span), []).append(span)
    return [
        Phrase(
            key,
            Keyphrase(
                text=tokens.spelling(*found[0]),
                score=len(found) / len(spans),
                mentions=[(int(tokens.start[f]), int(tokens.end[e - 1])) for f, e in found],
            ),
        )
        for key, found in sorted(by_key.items(), key=lambda item: -len(item[1]))[:top]
    ]
