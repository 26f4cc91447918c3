"""What sets one group of documents apart from another: its subjects, and not its style."""

from itertools import islice

import numpy as np
from scipy import special

from themegraph.arrays import Bools, Floats
from themegraph.collection.chance import FEWEST_TESTED, discoveries
from themegraph.collection.citations import examples
from themegraph.collection.selection import Selection, narrow
from themegraph.collection.subjects import best_terms, counted_term, log_likelihood
from themegraph.errors import InputError, Option
from themegraph.model.questions.compare import Comparison, Contrast, ContrastedTerm, Group

STYLE = 0.08  # below this subjectness are everyday verbs and adverbs: "try", "really"
BREADTH = 0.4  # of two terms that are as sure, the one that more documents mention goes first
LARGEST_RATIO = 8  # past this, being yet rarer in the other group adds nothing


def compare(selection: Selection, question: Contrast) -> Comparison:
    """Compare the narrowed documents with those of `question.other`, or with all the rest."""
    if len(selection.catalog) and not (question.narrows or question.other.narrows):
        raise InputError(
            "no_group",
            "Say which documents to compare with the rest: give ",
            *(Option("where"), ", ", Option("since"), " or ", Option("until"), "."),
        )
    group, other = selection, narrow(selection.contents, question.other)
    if not question.other.narrows:
        other = Selection(group.contents, ~group.chosen)
    elif not question.narrows:
        group = Selection(other.contents, ~other.chosen)
    return Comparison(
        group=_set_apart(group, other, question.limit),
        other=_set_apart(other, group, question.limit),
    )


def _set_apart(group: Selection, other: Selection, limit: int) -> Group:
    words = int(group.catalog.words[group.chosen].sum())
    if not (group.size and other.size):
        return Group(documents=group.size, words=words, terms=[])
    table = group.terms
    use, score, sure = _scores(group, other)
    places = list(islice(best_terms(table, np.arange(len(table)), score, use), limit))
    found = [table.find(term) for term in places]
    passages = examples(group, [mentions.among(group.chosen) for mentions in found])
    terms = [
        ContrastedTerm(
            **vars(counted_term(group, mentions)),
            other_documents=len(theirs.documents),
            other_mentions=len(theirs),
            sure=sure.item(term),
            score=round(score[term], 4),
            passage=passage,
        )
        for term, mentions, passage in zip(places, found, passages, strict=True)
        for theirs in [mentions.among(other.chosen)]
    ]
    terms.sort(key=lambda term: -term.score)
    return Group(documents=group.size, words=words, terms=terms)


def _scores(group: Selection, other: Selection) -> tuple[Floats, Floats, Bools]:
    """By term: its use in the group, how well it sets the group apart, and whether surely.

    Use is held against all that each group says, or the group that writes longer texts would
    differ by every common word.
    """
    table = group.terms
    ours, theirs = (side.chosen.astype(np.float32) for side in (group, other))
    use, other_use = (np.asarray(side @ table.weights, float) for side in (ours, theirs))
    total, other_total = use.sum(), other_use.sum()
    evidence = log_likelihood(use, total, other_use, other_total)
    ratio = (use + 0.5) / (other_use + 0.5) * (other_total + 1) / (total + 1)

    documents, other_documents = ours @ table.presence, theirs @ table.presence
    shown = documents >= max(1, np.log2(group.size) / 2)  # 1 of 4, 2 of 16 or 5 of 1,000
    shown &= documents * other.size >= other_documents * group.size  # as a reader will check
    shown &= table.subjectness >= STYLE
    telling = evidence * np.log1p(ratio.clip(max=LARGEST_RATIO)) * documents**BREADTH
    sure = _surely_more(documents, group.size, other_documents, other.size)
    return use, telling * table.subjectness * shown, sure


def _surely_more(documents: Floats, size: int, other_documents: Floats, other_size: int) -> Bools:
    """By term: whether a larger share of the group mentions it than chance would explain.

    The test is G² on the documents with and without it, with Yates's correction.
    """
    sure = documents + other_documents >= FEWEST_TESTED
    ours, theirs = (documents[sure] - 0.5).astype(float), other_documents[sure] + 0.5
    evidence = log_likelihood(ours, size, theirs, other_size)
    evidence += log_likelihood(other_size - theirs, other_size, size - ours, size)
    sure[sure] = discoveries(special.ndtr(-np.sqrt(evidence.clip(0))))
    return sure
