"""A document's keyphrases, and its segments' labels."""

import math
from dataclasses import dataclass

from themegraph.arrays import Floats, Ints, Partition
from themegraph.keyphrases.candidates import candidates_of
from themegraph.keyphrases.contrast import Own, own_of, own_phrases
from themegraph.keyphrases.features import features_of
from themegraph.keyphrases.labels import label_texts
from themegraph.keyphrases.model import DIGITS, Ranker, shipped_model
from themegraph.keyphrases.selection import Choice, varied
from themegraph.keyphrases.wording import Wording, offsets, wordings
from themegraph.language.tokens import Tokens
from themegraph.model.analysis import Keyphrase
from themegraph.model.document import Span

LABEL_CHOICES = 10  # a lone segment's label comes from this many keyphrases, whatever `top` is


@dataclass(frozen=True)
class Phrase:
    """A keyphrase, and what the store files it under."""

    key: str
    """The name of its Term: `tokens.key` of its plainest mention."""
    keyphrase: Keyphrase


@dataclass(frozen=True)
class Label:
    """What tells a segment from its neighbours."""

    text: str
    keyphrases: list[str]
    mentions: dict[str, int]
    """How often the segment mentions its own keyphrases and the document's, by their keys."""


def phrases_and_labels(
    tokens: Tokens,
    themerank: Floats,
    openings: Ints,
    segments: Partition,
    top: int,
    model: Ranker | None = None,
) -> tuple[list[list[Phrase]], list[Label]]:
    """Return each text's best phrases, best first, and a label for each segment.

    `openings` holds each segment's first token. One that has none, being all code, has the next.
    `segments` tells which text each belongs to.
    """
    found = candidates_of(tokens)
    owns = [Own([], [], {})] * len(openings)
    if not len(found):
        return [[] for _ in tokens.origins], _labels(tokens, openings, segments, owns, {})
    scores = (model or shipped_model()).scores(found, features_of(found, themerank))
    choices = varied(found, scores.total, max(top, LABEL_CHOICES))
    best = [choice.phrase for own in choices for choice in own[:top]]
    if len(openings) > len(segments):
        owns = own_phrases(found, scores.form, openings, best, segments.spread(segments.size > 1))
    for text in (segments.size == 1).nonzero()[0].tolist():
        owns[segments.edges[text]] = _whole_text(choices[text], top)
    wording = wordings(found, best + [phrase for own in owns for phrase in own.best])
    spans = offsets(found, best)
    phrases = [_phrases(own[:top], wording, spans) for own in choices]
    return phrases, _labels(tokens, openings, segments, owns, wording)


def _whole_text(choices: list[Choice], top: int) -> Own:
    """A lone segment has no neighbour to differ from, so its phrases are the document's."""
    own = own_of([choice[:3] for choice in choices[:LABEL_CHOICES]])
    own.counts.update((choice.phrase, choice.mentions) for choice in choices[:top])
    return own


def _phrases(
    choices: list[Choice], wording: dict[int, Wording], spans: dict[int, list[Span]]
) -> list[Phrase]:
    """A score is a phrase's odds against the best one's."""
    by_key: dict[str, Phrase] = {}
    for choice in choices:
        text, key = wording[choice.phrase]
        score = round(math.exp(choice.merit - choices[0].merit), DIGITS)
        keyphrase = Keyphrase(text=text, score=score, mentions=spans[choice.phrase])
        by_key.setdefault(key, Phrase(key, keyphrase))
    return list(by_key.values())


def _labels(
    tokens: Tokens,
    openings: Ints,
    segments: Partition,
    owns: list[Own],
    wording: dict[int, Wording],
) -> list[Label]:
    phrases = [[wording[phrase].text for phrase in own.apart] for own in owns]
    texts = label_texts(tokens, openings, segments, phrases)
    return [
        Label(
            text,
            [wording[phrase].text for phrase in own.best],
            {wording[phrase].key: count for phrase, count in own.counts.items()},
        )
        for text, own in zip(texts, owns, strict=True)
    ]
