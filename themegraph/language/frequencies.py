"""How common words are in a language at large."""

import gzip
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgpack
import numpy as np

from themegraph.arrays import Floats

RAREST = 6.5  # on the scale of -log10(frequency); the small lists stop at 6


@cache
def common_words(language: str) -> tuple[dict[str, int], Floats]:
    """The rank of each word in wordfreq's small list, and the rarity at each rank.

    The file is read directly, since importing wordfreq takes twenty times as long.
    """
    package = find_spec("wordfreq")
    assert package and package.origin
    path = Path(package.origin).with_name("data") / f"small_{language}.msgpack.gz"
    centibels = msgpack.unpackb(gzip.decompress(path.read_bytes()))[1:] if path.exists() else []
    words = [word for level in centibels for word in level]
    rarity = np.repeat(np.arange(len(centibels)) / 100, np.array([*map(len, centibels)], int))
    return dict(zip(words, range(1, len(words) + 1), strict=True)), np.append(RAREST, rarity)
