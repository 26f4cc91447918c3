"""Why a word or a keyphrase of a document ranks as it does."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from themegraph.arrays import changes
from themegraph.collection.citations import cite
from themegraph.collection.quotes import sentence_span
from themegraph.collection.selection import AnalysedDocument
from themegraph.errors import NotFoundError
from themegraph.language.parsing import parse_phrase
from themegraph.model.analysis import Keyword
from themegraph.model.document import Span
from themegraph.model.questions.graph import Explanation, Inflow, PhraseExplanation

MAX_SENTENCES = 200


class IncomingFlow(NamedTuple):
    """A THEME_FLOWS edge into the word."""

    word: str
    shared: int
    """How many sentences have both words."""
    isf: int


def word_meant(document: AnalysedDocument, text: str) -> str:
    """Return the word of the document that a user means, in whatever case and inflection."""
    readings = (parse_phrase(own, document.analysis.language) for own in (text, text.lower()))
    keys = [tokens.key(0, len(tokens)) for tokens in readings]
    for name in (text, text.lower(), *keys, text.upper()):
        if name in document.concordance.terms:
            return name
    raise NotFoundError(
        "word_not_found", f"{text!r} is not a word of this document, or it is a stop word."
    )


def explanation(
    document: AnalysedDocument, word: str, flows: Iterable[IncomingFlow], most: int = MAX_SENTENCES
) -> Explanation:
    """List a word's flows, the heaviest first, each with up to `most` sentences that show it."""
    concordance = document.concordance
    number_of = {term: number for number, term in enumerate(concordance.terms)}
    sentence, sentences = concordance.sentence, len(concordance.sentence_start)
    own = concordance.word == number_of[word]
    holds_word = np.bincount(sentence[own], minlength=sentences) > 0

    # Each (other word, sentence) that goes with the word, once and sorted.
    near = holds_word[sentence]
    pairs = np.sort(concordance.word[near].astype(np.int64) * sentences + sentence[near])
    near_word, near_sentence = np.divmod(pairs[changes(pairs)], sentences)

    def spans_with(other: str) -> list[tuple[int, int]]:
        first, end = near_word.searchsorted([number_of[other], number_of[other] + 1])
        return [sentence_span(concordance, s, s) for s in near_sentence[first:end][:most]]

    matches = list(zip(concordance.start[own].tolist(), concordance.end[own].tolist(), strict=True))
    ranked = sorted(flows, key=lambda f: (-f.shared / f.isf, -f.shared, number_of[f.word]))
    return Explanation(
        word=word,
        themerank=concordance.themerank[number_of[word]],
        isf=int(holds_word.sum()),
        flows=[
            Inflow(word=other, count=n, isf=isf, weight=n / isf, sentences=spans_with(other))
            for other, n, isf in ranked
        ],
        sentences=[cite(document, span, matches) for span in spans_with(word)],
    )


def phrase_explanation(document: AnalysedDocument, text: str) -> PhraseExplanation:
    """Describe one of a document's keyphrases, named in any case, with all its mentions."""
    concordance, keyphrases = document.concordance, document.analysis.keyphrases
    alike = [own for own in keyphrases if own.text.casefold() == text.casefold()]
    if not alike:
        raise NotFoundError("keyphrase_not_found", f"{text!r} is not a keyphrase of this document.")
    phrase = next((own for own in alike if own.text == text), alike[0])

    starts = [start for start, _ in phrase.mentions]
    holders = concordance.sentence_start.searchsorted(starts, side="right") - 1
    mentions_in: dict[int, list[Span]] = defaultdict(list)
    for sentence, mention in zip(holders.tolist(), phrase.mentions, strict=True):
        mentions_in[sentence].append(mention)
    sentences = [
        cite(document, sentence_span(concordance, sentence, sentence), mentions)
        for sentence, mentions in mentions_in.items()
    ]
    # An acronym counts for its long form, so the longest mention is the one that has the words.
    longest = max(phrase.mentions, key=lambda mention: mention[1] - mention[0])
    words = dict.fromkeys(
        concordance.word[slice(*concordance.start.searchsorted(longest))].tolist()
    )
    sentence_of = concordance.sentence
    return PhraseExplanation(
        text=phrase.text,
        rank=keyphrases.index(phrase) + 1,
        score=phrase.score,
        mentions=len(phrase.mentions),
        segments=len({sentence.segment for sentence in sentences}),
        first_sentence=min(mentions_in) + 1,
        words=[
            Keyword(
                word=concordance.terms[word],
                themerank=concordance.themerank[word],
                isf=len(np.unique(sentence_of[concordance.word == word])),
            )
            for word in words
        ],
        sentences=sentences,
    )
