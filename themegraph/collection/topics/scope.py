"""Whether a collection needs topics across its documents, or within them."""

import numpy as np

from themegraph.arrays import Floats
from themegraph.collection.topics.matrices import TINY, grouping, unit_rows
from themegraph.collection.topics.space import Points, Scope, Space

# Mixed articles, news and bills score up to 0.35, and papers in one discipline about 0.5. Articles
# on countries or on cities, meetings and yearly addresses score from 0.7 up.
ONE_FIELD = 0.42
FEWEST_PASSAGES = 4  # in the median document, or there is nothing within it to tell apart
MOST_DOCUMENTS, MOST_PASSAGES = 200, 1500  # samples of this size settle it


def scope_of(space: Space) -> Scope:
    """Say "within" if the documents are long, and all cover much the same subjects.

    That has two signs, which are multiplied. The documents as wholes are alike. And what sets
    passages apart within a document recurs in other documents more strongly than what sets
    documents apart does. Only words are counted, so the answer is the same with any encoder.
    """
    sizes = np.bincount(space.document)
    documents = min(len(sizes), MOST_DOCUMENTS)  # they are in a random order
    if documents <= 3 or np.median(sizes) < FEWEST_PASSAGES:
        return "across"
    document = space.document[space.document < documents]
    words = space.words[: len(document)]
    passages = Points(np.zeros((len(document), 0), np.float32), words)
    wholes = passages.mixed(grouping(document, 1 / sizes[document]))
    others = ~np.eye(documents, dtype=bool)

    unit = Points(wholes.meaning, unit_rows(wholes.words))
    alike = unit.against(unit)[others].mean()

    products = wholes.against(wholes)
    with_others = products.mean(axis=0, where=others)
    between = (products - with_others - with_others[:, None])[others].std()

    sample = np.sort(np.random.default_rng(0).permutation(len(document))[:MOST_PASSAGES])
    own = document[sample]
    with_whole = passages[sample].against(wholes)[:, own]
    rests: Floats = passages[sample].against(passages[sample]) - with_whole - with_whole.T
    within = (rests + products[np.ix_(own, own)])[own[:, None] != own].std()

    trust = (documents - 3) / (documents - 1)  # few documents understate how they differ
    return "within" if alike * within / (between + TINY) * trust > ONE_FIELD else "across"
