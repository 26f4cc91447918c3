"""A vector for each segment, from those of its passages."""

import numpy as np

from themegraph.collection.selection import AnalysedDocument
from themegraph.collection.steering.encoding import cuts_of, fingerprint
from themegraph.collection.topics.material import Encode

DIGITS = 4  # the stored vectors have 8 bits a number


def segment_vectors(
    document: AnalysedDocument, stored: dict[int, bytes], encode: Encode
) -> list[list[float]]:
    """Return the mean of each segment's passages, weighted by their words, at a length of 1.

    `stored` holds vectors by fingerprint, and those that it lacks are made now.
    """
    cuts = cuts_of(document)
    wordings = [cut.wording for cut in cuts]
    known = {own: np.frombuffer(vector, np.int8) for own, vector in stored.items()}
    if missing := [wording for wording in wordings if fingerprint(wording) not in known]:
        known.update(zip(map(fingerprint, missing), encode(missing), strict=True))

    by_passage = np.array([known[fingerprint(wording)] for wording in wordings], float)
    weights = np.array([max(cut.words, 1) for cut in cuts]) / np.linalg.norm(by_passage, axis=1)
    by_segment = np.zeros((len(document.analysis.segments), by_passage.shape[1]))
    np.add.at(by_segment, [cut.segment for cut in cuts], by_passage * weights[:, None])
    by_segment /= np.linalg.norm(by_segment, axis=1, keepdims=True)
    vectors: list[list[float]] = by_segment.round(DIGITS).tolist()
    return vectors
