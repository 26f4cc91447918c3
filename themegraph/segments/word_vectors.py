"""A table of what common words mean, so that "rainfall" is like "drought" with no encoder."""

from functools import cache
from pathlib import Path

import numpy as np

from themegraph.arrays import Ints
from themegraph.errors import UnavailableError
from themegraph.language.frequencies import common_words


def vectors_file(language: str) -> Path:
    """Return where a language's table is kept, if it has one."""
    return Path(__file__).with_name(f"word_vectors_{language}.npy")


@cache
def word_vectors(language: str) -> Ints | None:
    """Return a row for each rank of `common_words`, or None if the language has no table.

    Rows are equally long, except that a word with no vector has a row of zeros. The file is mapped
    into memory and not read, so only the rows that are used cost any time.
    """
    path = vectors_file(language)
    if not path.exists():
        return None
    table: Ints = np.asarray(np.load(path, mmap_mode="r"))
    if len(table) != len(common_words(language).rarity):
        raise UnavailableError(
            "word_lists_unreadable",
            "The word vectors were made for another version of the wordfreq package. "
            "Install themegraph again, so that pip brings the right one.",
        )
    return table
