"""spaCy's tokens, parts of speech and lemmas for a text. No parser and no entities are loaded."""

import gc
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Token
from thinc.api import NumpyOps

from themegraph.arrays import Ints, Partition, by_first_appearance
from themegraph.language.fast_tagger import FastTagger, fits
from themegraph.language.languages import ENGLISH, language_of
from themegraph.language.lexicon import Entry, Lexicon
from themegraph.language.pieces import pieces, with_long_runs_cut
from themegraph.language.pipelines import PIPELINES, PLAIN, locate, release_of
from themegraph.language.plain_tagger import PlainTagger
from themegraph.language.tokenizer import keep_names_whole
from themegraph.runtime.batches import batches
from themegraph.runtime.memory import give_back_memory

MAX_ENTRIES = 200_000  # past this a pipeline is loaded afresh, so memory stays flat

_UNUSED_COMPONENTS = ["parser", "senter", "ner", "entity_ruler", "entity_linker", "textcat"]
_NEED_NO_STRINGS = [PIPELINES[language] for language in ("en", "es", "fr")]
"""A pipeline lists every string that it met in training, in up to 150 MB. Only a trained lemmatiser
reads them, and these go by rules."""


@dataclass(frozen=True)
class Tagged:
    """Token i is `entries[entry[i]]`, and spans `start[i]` to `end[i]` of its own text."""

    language: str
    pipeline: str
    text_tokens: Partition
    entries: list[Entry]
    entry: Ints
    start: Ints
    end: Ints


class Tagger(Protocol):
    """Turns text into entries, and remembers those that it has made."""

    language: str
    release: str
    """The pipeline's name and version."""
    entries: list[Entry]
    """All that it has made so far. None depends on the text in which it was first met."""

    def read(self, pieces: Sequence[str]) -> list[Ints]:
        """By piece, three rows: the entry, start and end of each token that is not white space."""

    def __len__(self) -> int:
        """How much it remembers."""


class PipelineTagger:
    """Runs any spaCy pipeline as it is."""

    def __init__(self, nlp: Language) -> None:
        self.nlp, self.language, self.release = nlp, str(nlp.lang), release_of(nlp.meta)
        self.entries: list[Entry] = []
        self._lexicon = Lexicon(language_of(str(nlp.lang)), nlp.Defaults.stop_words)
        self._numbers: dict[tuple[int, ...], int] = {}

    def __len__(self) -> int:
        return len(self.entries)

    def read(self, pieces: Sequence[str]) -> list[Ints]:
        """Return the rows that `Tagger.read` describes."""
        return list(map(self._read, pieces))

    def _read(self, piece: str) -> Ints:
        spaced = isinstance(self.nlp.tokenizer, Tokenizer)
        rows = []
        for offset, part in with_long_runs_cut(0, piece) if spaced else [(0, piece)]:
            doc = self.nlp(part)
            keys = map(tuple, doc.to_array(["ORTH", "LEMMA", "POS", "MORPH"]).tolist())
            for token, key in zip(doc, keys, strict=True):
                if not token.is_space:
                    start = offset + token.idx
                    rows.append((self._number(key, token), start, start + len(token)))
        return np.array(rows, np.int32).reshape(-1, 3).T

    def _number(self, key: tuple[int, ...], token: Token) -> int:
        number = self._numbers.setdefault(key, len(self.entries))
        if number == len(self.entries):
            reading = (token.text, token.lemma_, token.pos_, str(token.morph))
            self.entries.append(self._lexicon.entry(*reading))
        return number


_taggers: dict[str, Tagger] = {}
_last_used: dict[str, float] = {}
_lock = threading.Lock()


def tag(texts: Sequence[str], pipeline: str) -> Tagged:
    """Tag texts with the pipeline of this name, which is loaded on first use and then kept."""
    with _lock:
        if pipeline not in _taggers or len(_taggers[pipeline]) > MAX_ENTRIES:
            if _taggers.pop(pipeline, None) is not None:
                gc.collect()  # a pipeline is full of cycles
            _taggers[pipeline] = _new_tagger(pipeline)
        _last_used[pipeline] = time.monotonic()
        try:
            return tag_with(_taggers[pipeline], texts)
        except BaseException:  # stopped halfway, as by Ctrl-C, its tables may not agree
            del _taggers[pipeline]
            raise


def unload_idle(seconds: float) -> None:
    """Free each tagger but English's that has not been used for so long. It loads again on use."""
    with _lock:
        idle = [
            pipeline
            for pipeline, tagger in _taggers.items()
            if tagger.language != ENGLISH.code
            and time.monotonic() - _last_used[pipeline] >= seconds
        ]
        for pipeline in idle:
            del _taggers[pipeline]
    if idle:
        gc.collect()
        give_back_memory()


def tag_with(tagger: Tagger, texts: Sequence[str]) -> Tagged:
    """Tag texts of any length, a piece at a time. No text sways another's tags."""
    tables: list[Ints] = [np.zeros((3, 0), np.int32)]
    sizes = [0] * len(texts)
    all_pieces = ((number, *piece) for number, text in enumerate(texts) for piece in pieces(text))
    for batch in batches(all_pieces, lambda piece: len(piece[-1])):
        numbers, offsets, own_pieces = zip(*batch, strict=True)
        for number, offset, table in zip(numbers, offsets, tagger.read(own_pieces), strict=True):
            table[1:] += offset
            tables.append(table)
            sizes[number] += table.shape[1]
    entry, start, end = np.concatenate(tables, axis=1, dtype=np.int32)
    distinct, entry = by_first_appearance(entry)
    entries = list(map(tagger.entries.__getitem__, distinct.tolist()))
    return Tagged(tagger.language, tagger.release, Partition.of(sizes), entries, entry, start, end)


def _new_tagger(pipeline: str) -> Tagger:
    if pipeline.endswith(PLAIN):
        return PlainTagger(language_of(pipeline.removesuffix(PLAIN)))
    nlp = load(pipeline)
    return FastTagger(nlp) if fits(nlp) else PipelineTagger(nlp)


def load(pipeline: str) -> Language:
    """The pipeline, with a tokenizer that keeps long-term, C# and 3D whole."""
    unused = [*_UNUSED_COMPONENTS, *(["strings"] if pipeline in _NEED_NO_STRINGS else [])]
    nlp = spacy.load(locate(pipeline), exclude=unused)
    for _, component in nlp.pipeline:
        if model := getattr(component, "model", None):
            for layer in model.walk():
                layer.ops = NumpyOps(use_blis=False)  # NumPy's BLAS is twice as fast as BLIS
    keep_names_whole(nlp)
    return nlp
