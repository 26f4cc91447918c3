"""Which analyser this is. The store records it, to tell which documents to analyse again."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path


@cache
def analyser() -> str:
    """The package's version, and a digest of its fitted weights."""
    weights = sorted(Path(__file__).parents[1].glob("*/*.json"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in weights))
    return f"{version('themegraph')}+{digest.hexdigest()[:8]}"
