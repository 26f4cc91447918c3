"""Which encoder a collection uses. Each worker says which it has, and the store settles on one."""

import logging
import math
import time

from themegraph.errors import ThemegraphError
from themegraph.meaning.encoder import SentenceEncoder, chosen_encoder, encoder_named
from themegraph.runtime.settings import DEFAULT_ENCODER
from themegraph_cypher.attempts import LEASE_SECONDS
from themegraph_cypher.collection import Collection
from themegraph_cypher.store import Cypher, Store

NO_ENCODER = "none"
RETRY_SECONDS = 60  # between attempts to fetch an encoder that could not be had

logger = logging.getLogger(__name__)


class EncoderWatch:
    """Tells the store which encoder this worker has, or why it has none."""

    def __init__(self, store: Store, worker_id: str) -> None:
        self._store, self._worker_id = store, worker_id
        self._encoder = NO_ENCODER
        self._problem: str | None = None
        self._next_try = 0.0

    def look(self) -> None:
        """Call this about once a second. A collection whose encoder changes becomes stale."""
        if time.monotonic() >= self._next_try:
            self._try_encoder()
        own = {"worker": self._worker_id, "encoder": self._encoder, "problem": self._problem}
        self._store.rows("vectors/offer_encoder", within=LEASE_SECONDS * 1000, **own)

    def _try_encoder(self) -> None:
        try:
            if encoder := chosen_encoder():
                encoder.fetch()
                if encoder.name != DEFAULT_ENCODER:  # No digest shows that these files will work.
                    SentenceEncoder(encoder.name).encode(["A trial."])
                self._encoder = encoder.name
            self._problem, self._next_try = None, math.inf
        except ThemegraphError as error:
            if not self._problem:
                logger.warning("Topics go by words alone. %s", error)
            self._problem, self._next_try = error.message, time.monotonic() + RETRY_SECONDS


def encoder_of(collection: Collection) -> SentenceEncoder | None:
    """Return the workers' encoder, if they have one and it reads most of the collection."""
    if collection.encoder in (None, NO_ENCODER):
        return None
    encoder = encoder_named(collection.encoder)
    stems = {language: counts[2] for language, counts in collection.census.items()}
    return encoder if encoder.suits(stems) else None


def encoder_warnings(cypher: Cypher) -> list[str]:
    """Say why the workers have no encoder, unless they have one or were told to use none."""
    return [
        f"Topics go by words alone, and are the worse for it. {row['problem']}"
        for row in cypher.rows("vectors/encoder_problem", within=LEASE_SECONDS * 1000)
    ]
