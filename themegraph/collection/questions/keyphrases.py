"""A collection's keyphrases: those of its documents, added up."""

import numpy as np

from themegraph.collection.citations import examples
from themegraph.collection.selection import Selection
from themegraph.collection.subjects import counted_term
from themegraph.model.http import Page
from themegraph.model.paging import ranked_page
from themegraph.model.questions.narrowing import Listing
from themegraph.model.questions.terms import Keyterm

MAX_KEYPHRASES = 2000
LEAST_WEIGHT = 0.05


def keyphrases(selection: Selection, listing: Listing) -> Page[Keyterm]:
    """Rank keyphrases by their documents, less for those that seldom name a subject.

    A document's first keyphrase counts 1, and its nth 1/√n.
    """
    table = selection.terms
    term, document, rank = table.keyphrases
    kept = selection.chosen[document]
    points = np.bincount(term[kept], 1 / np.sqrt(rank[kept], dtype=float), len(table))
    used = np.flatnonzero(points)
    score = (points[used] * np.maximum(table.subjectness[used], LEAST_WEIGHT)).round(6)
    places, cursor = ranked_page(
        np.argsort(-score, kind="stable")[:MAX_KEYPHRASES].tolist(), listing
    )

    found = [table.find(used[place]) for place in places]
    passages = examples(selection, [mentions.among(selection.chosen) for mentions in found])
    items = [
        Keyterm(
            **vars(counted_term(selection, mentions)),
            score=score[place],
            keyphrase_of=len(np.unique(document[kept & (term == used[place])])),
            passage=passage,
        )
        for place, mentions, passage in zip(places, found, passages, strict=True)
    ]
    return Page(items=items, next=cursor)
