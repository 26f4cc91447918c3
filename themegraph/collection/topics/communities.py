"""Which topic each segment is in.

A bounded sample of segments, the anchors, is linked to its nearest neighbours in other documents.
The communities of that graph are the topics, and every segment joins the one nearest to it.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from themegraph.arrays import Floats, Ints
from themegraph.collection.topics.leiden import Communities, communities_of
from themegraph.collection.topics.matrices import NO_TOPIC
from themegraph.collection.topics.vectors import (
    HANDFUL,
    TINY,
    SegmentVectors,
    contexts,
    grouping,
    unit_rows,
)

MOST_ANCHORS = 2500
ANCHORS_PER_DOCUMENT = 12  # on average; more would fill a neighbourhood with a few documents
MOST_NEIGHBOURS = 200
NEIGHBOURHOOD = 0.5  # times documents ** GROWTH: a larger collection has only a few more topics
GROWTH = 0.7
LEAST_NEIGHBOURHOOD = 5
CENTRING = 0.6  # how much of what all segments have in common is taken out of each
RESOLUTION = 1.9
FEW_DOCUMENTS = 50  # below this the resolution falls towards 1, or every pair would be a topic
OWN_DOCUMENT = 0.25  # in a handful, what is left of the likeness within a document
GRANULARITY_STEP = 1.25
REFINEMENTS = 2


@dataclass(frozen=True)
class _Anchors:
    document: Ints
    """Renumbered from 0."""
    vote: Floats
    """A document's anchors have one vote between them."""
    stems: sparse.csr_array
    """With their contexts."""

    @property
    def documents(self) -> int:
        return int(self.document[-1]) + 1

    @property
    def source(self) -> Ints:
        """Anchors of one source do not vouch for each other. As a rule it is their document.

        In a handful of documents, one may be alone on its subject, and needs a topic of its own.
        """
        return self.document if self.documents > HANDFUL else np.arange(len(self.document))


def topic_of_segments(
    vectors: SegmentVectors, granularity: float, communities: Communities
) -> Ints:
    """A number for each segment's topic, or NO_TOPIC if it shares no stem."""
    topic: Ints = np.full(len(vectors.document), NO_TOPIC)
    if not vectors.shared.any():
        return topic
    context = contexts(vectors)
    anchors = _anchors(vectors, context)
    alike = _likeness(anchors)
    neighbourhood, resolution = _scale(anchors.documents, granularity)
    community = communities_of(_neighbours(anchors, alike, neighbourhood), resolution, communities)
    community = _attested(anchors, community)
    for _ in range(REFINEMENTS):
        if community.max() != NO_TOPIC:
            community = _attested(anchors, _regrouped(anchors, alike, community))
    if community.max() != NO_TOPIC:
        topic = _nearest_centres(vectors, context, anchors, community)
    return _with_strays(vectors, topic, communities)


def _scale(documents: int, granularity: float) -> tuple[float, float]:
    """The size of a neighbourhood in documents, and Leiden's resolution.

    No resolution joins groups that have no edge between them, so coarser also looks further.
    """
    fineness = GRANULARITY_STEP**granularity
    neighbourhood = max(LEAST_NEIGHBOURHOOD, NEIGHBOURHOOD * documents**GROWTH) / min(fineness, 1)
    return neighbourhood, max(1, RESOLUTION * min(1, documents / FEW_DOCUMENTS) ** 0.5) * fineness


def _anchors(vectors: SegmentVectors, context: sparse.csr_array) -> _Anchors:
    """Copies are left out, since they would be each other's only neighbours."""
    documents = max(int(vectors.document[-1]) + 1, FEW_DOCUMENTS)
    chosen = vectors.sample(min(MOST_ANCHORS, ANCHORS_PER_DOCUMENT * documents))
    chosen = chosen[~vectors.copies(chosen)]
    document = np.unique(vectors.document[chosen], return_inverse=True)[1]
    size = vectors.size[chosen]
    vote = (size / np.bincount(document, size)[document]).astype(np.float32)
    return _Anchors(document, vote, unit_rows(context[chosen] @ vectors.stems))


def _likeness(anchors: _Anchors) -> Floats:
    """The cosine of every two anchors, once part of their mean is taken from both."""
    products = (anchors.stems @ anchors.stems.T).toarray()
    weight = CENTRING * anchors.vote / anchors.documents
    with_mean = products @ weight
    products += with_mean @ weight - with_mean - with_mean[:, None]
    length = np.sqrt(products.diagonal())
    if anchors.documents <= HANDFUL:
        products[anchors.document[:, None] == anchors.document] *= OWN_DOCUMENT
    return np.asarray(products / length / length[:, None])


def _neighbours(anchors: _Anchors, alike: Floats, neighbourhood: float) -> sparse.coo_array:
    """Each anchor spreads its vote over the nearest few documents' worth of other anchors.

    A neighbour gets as much as it is nearer than the first one left out, so a small topic keeps
    its votes although it cannot fill the neighbourhood.
    """
    across = np.where(anchors.source[:, None] == anchors.source, 0, alike.clip(0))
    nearest = np.argsort(-across, axis=1, kind="stable")[:, : MOST_NEIGHBOURS + 1]
    nearness = np.take_along_axis(across, nearest, axis=1)
    outside = anchors.vote[nearest].cumsum(axis=1) > neighbourhood
    outside[:, -1] = True
    margin = nearness - (nearness * outside).max(axis=1, keepdims=True)
    weight = margin.clip(0) * anchors.vote[nearest]
    weight *= anchors.vote[:, None] / (weight.sum(axis=1, keepdims=True) + TINY)
    anchor, rank = weight.nonzero()
    return sparse.coo_array((weight[anchor, rank], (anchor, nearest[anchor, rank])), alike.shape)


def _attested(anchors: _Anchors, community: Ints) -> Ints:
    """Renumbered, without the communities that have only one source."""
    pairs = np.unique(np.column_stack([community, anchors.source])[community != NO_TOPIC], axis=0)
    kept = np.flatnonzero(np.bincount(pairs[:, 0]) > 1)
    return np.where(np.isin(community, kept), np.searchsorted(kept, community), NO_TOPIC)


def _regrouped(anchors: _Anchors, alike: Floats, community: Ints) -> Ints:
    """Each anchor's nearest community, were its own source in none.

    This mends the edges of communities, which is where one run of Leiden differs from another.
    """
    members = grouping(community, anchors.vote)
    product = (members @ alike).T  # by anchor and community, as are the next three
    own = (members @ np.where(anchors.source[:, None] == anchors.source, alike, 0)).T
    vote = members.T.toarray()
    lost = (grouping(anchors.source) @ (vote * (2 * product - own)))[anchors.source]
    nearness = (product - own) / np.sqrt(((vote * product).sum(axis=0) - lost).clip(TINY))
    return np.where(nearness.max(axis=1) > 0, nearness.argmax(axis=1), community)


def _nearest_centres(
    vectors: SegmentVectors, context: sparse.csr_array, anchors: _Anchors, community: Ints
) -> Ints:
    """Each segment's nearest community, among those with which it has a stem in common."""
    members = grouping(community, anchors.vote)
    sums, votes = (members @ anchors.stems).T.toarray(), members.sum(axis=1)  # by stem
    centres = sums / votes - CENTRING * sums.sum(axis=1, keepdims=True) / votes.sum()
    nearness = context @ (vectors.stems @ (centres / np.linalg.norm(centres, axis=0)))
    overlap = vectors.stems @ sums > 0
    nearest = np.where(overlap, nearness, -np.inf).argmax(axis=1)
    return np.where(overlap.any(axis=1), nearest, NO_TOPIC)


def _with_strays(vectors: SegmentVectors, topic: Ints, communities: Communities) -> Ints:
    """Places the segments that share stems with other segments, but none with a topic.

    Each is linked to the first and last segments that have its stems. A community of those links
    joins the topic that is commonest in it, or else is a new one.
    """
    strays = np.flatnonzero((topic == NO_TOPIC) & (vectors.shared > 0))
    if not len(strays):
        return topic
    holders = vectors.stems.tocsc()
    ends = holders.indices[[holders.indptr[:-1], holders.indptr[1:] - 1]]
    held = vectors.stems[strays].tocoo()
    places = (np.tile(strays[held.row], 2), ends[:, held.col].ravel())
    links = sparse.coo_array((np.tile(held.data, 2), places), (len(topic), len(topic)))
    community = communities_of(links, 1.0, communities)
    known = (grouping(community, topic != NO_TOPIC) @ grouping(topic.clip(0)).T).toarray()
    fresh = topic.max() + 1 + np.arange(len(known))
    placed = topic.copy()
    placed[strays] = np.where(known.any(axis=1), known.argmax(axis=1), fresh)[community[strays]]
    return placed
