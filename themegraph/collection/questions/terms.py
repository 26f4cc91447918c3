"""All that is known of one term, and each of its mentions in context."""

from itertools import islice

import numpy as np

from themegraph.arrays import changes
from themegraph.collection.citations import QUOTED_WORDS, dwelling_on, in_context, quote_mentions
from themegraph.collection.company import Associations
from themegraph.collection.corpus import Mentions
from themegraph.collection.questions.trends import trends
from themegraph.collection.selection import Selection
from themegraph.collection.subjects import CHANCE, best_terms, counted_term
from themegraph.model.paging import cursor_at, place_of
from themegraph.model.questions.citations import Hit
from themegraph.model.questions.terms import (
    MentionListing,
    Neighbour,
    TermMentions,
    TermProfile,
    TermWording,
)

PASSAGES = 10
NEIGHBOURS = 20
WORDINGS = 20


def term_profile(selection: Selection, term: str) -> TermProfile:
    """Count a term, follow it over time, and show its passages and its neighbours.

    Its flows are left for the store to add, since only the graph has them.
    """
    everywhere = selection.find_anywhere(term)
    mentions = everywhere.among(selection.chosen)
    wordings = sorted(selection.corpus.wordings(mentions).items(), key=lambda w: (-w[1], w[0]))
    return TermProfile(
        **vars(counted_term(selection, everywhere)),
        wordings=[TermWording(text=text, mentions=times) for text, times in wordings[:WORDINGS]],
        trend=trends(selection, [term]),
        passages=_passages(selection, mentions),
        neighbours=_neighbours(selection, mentions),
    )


def term_mentions(selection: Selection, term: str, listing: MentionListing) -> TermMentions:
    """List every mention of a term with the words around it. Undated documents come last."""
    mentions, days = selection.find_anywhere(term).among(selection.chosen), selection.catalog.days
    if listing.beside:
        shared = np.isin(mentions.sentence, selection.find(listing.beside).sentences)
        mentions = mentions[shared & changes(mentions.sentence)]
    order = np.lexsort((days.first[mentions.document], ~days.dated[mentions.document]))
    first = place_of(listing.cursor, 0)
    end = first + listing.limit
    page = mentions[order[first:end]]
    documents = selection.read(page.document.tolist())
    return TermMentions(
        items=[
            in_context(documents[number], selection.corpus, page[place : place + 1])
            for place, number in enumerate(page.document.tolist())
            if number in documents
        ],
        next=cursor_at(end) if end < len(mentions) else None,
        documents=len(mentions.documents),
        mentions=len(mentions),
    )


def _passages(selection: Selection, mentions: Mentions) -> list[Hit]:
    numbers, scores = dwelling_on(selection, mentions, PASSAGES)
    documents, corpus = selection.read(numbers.tolist()), selection.corpus
    return [
        Hit(
            **vars(quote_mentions(documents[n], corpus, [mentions.of(n)], words=QUOTED_WORDS)),
            score=score,
        )
        for n, score in zip(numbers.tolist(), scores.tolist(), strict=True)
        if n in documents
    ]


def _neighbours(selection: Selection, mentions: Mentions) -> list[Neighbour]:
    table, company = selection.terms, Associations(selection).company(mentions)
    attested = (company.sentences > 1) & (company.evidence > CHANCE)
    weight = company.evidence * table.subjectness[company.term] * attested
    neighbours = []
    for place in islice(best_terms(table, company.term, weight, company.sentences), NEIGHBOURS):
        other = table.find(company.term[place])
        shared = np.intersect1d(mentions.sentences, other.sentences, assume_unique=True)
        neighbours.append(
            Neighbour(
                **vars(counted_term(selection, other)),
                shared_sentences=len(shared),
                weight=round(weight[place], 4),
            )
        )
    return sorted(neighbours, key=lambda neighbour: -neighbour.weight)
