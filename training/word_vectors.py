"""Makes the segmenter's table of English word vectors: python -m training.word_vectors

Each common word goes through the sentence encoder alone, and the result is compressed.
"""

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.language.frequencies import common_words
from themegraph.meaning.encoder import SentenceEncoder
from themegraph.runtime.settings import DEFAULT_ENCODER
from themegraph.segments.word_vectors import vectors_file

DIMENSIONS = 64  # of the encoder's 384; 32 place cuts a little worse, and 96 no better
ROW_LENGTH = 24  # a coordinate then takes about four bits, so the file packs to a third
SHORTEST_WORD = 3  # letters


def compressed(vectors: Floats, weights: Floats, dimensions: int = DIMENSIONS) -> Ints:
    """Project vectors on their weighted principal components, and round them to small integers."""
    directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    centred = directions - np.average(directions, axis=0, weights=weights)
    _, components = np.linalg.eigh((centred.T * weights) @ centred)  # the weakest comes first
    projected = centred @ components[:, : -dimensions - 1 : -1]
    projected *= ROW_LENGTH / np.linalg.norm(projected, axis=1, keepdims=True)
    return np.rint(projected).astype(np.int8)


def main() -> None:
    """Write the table."""
    ranks, rarity = common_words("en")
    words = [word for word in ranks if word.isalpha() and len(word) >= SHORTEST_WORD]
    rows = [ranks[word] for word in words]
    vectors = SentenceEncoder(DEFAULT_ENCODER).encode(words).astype(float)
    # Commoner words have more say in the components, but stop words no more than other common ones.
    weights = 10 ** (-np.maximum(rarity[rows], 4) / 2)
    table = np.zeros((len(rarity), DIMENSIONS), np.int8)
    table[rows] = compressed(vectors, weights)
    np.save(vectors_file("en"), table)


if __name__ == "__main__":
    main()
