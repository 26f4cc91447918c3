"""spaCy's answers without most of spaCy's work, for pipelines built like its European ones.

Only the tags depend on context. The tokenizer runs once for each distinct chunk between spaces, the
embedding once a word, and the rules for parts of speech and lemmas once a word and tags.
"""

from collections.abc import Callable, Sequence
from itertools import count, repeat
from operator import itemgetter
from string import ascii_letters
from typing import Any, TypeVar

import numpy as np
from spacy import attrs
from spacy.lang.lex_attrs import word_shape
from spacy.language import Language
from spacy.tokenizer import Tokenizer

from themegraph.arrays import Ints, Partition, Table, runs
from themegraph.language.encoder import Encoder
from themegraph.language.lexicon import Entry
from themegraph.language.pieces import LONGEST_RUN, with_long_runs_cut
from themegraph.language.pipelines import release_of
from themegraph.language.word_rules import WordRules

K = TypeVar("K")

_WHITE_SPACE = _UNKNOWN = -1
_BOUND = "\0"  # stands for a space inside a chunk; a mended text has none of its own
_LABELS = 2**32  # more than a network can give a token
_LANGUAGES = ("de", "en", "es", "fr", "pt")  # whose rules the tests compare with spaCy's answers
_TRAINED_COMPONENTS = {"tagger", "morphologizer", "lemmatizer"}


def fits(nlp: Language) -> bool:
    """Whether `Encoder` knows the pipeline's network, and `WordRules` the rest of it."""
    names = set(nlp.pipe_names)
    if nlp.lang not in _LANGUAGES or not isinstance(nlp.tokenizer, Tokenizer):
        return False
    if not {"tok2vec", "attribute_ruler", "lemmatizer"} <= names:
        return False
    lemmatizer = nlp.config["components"]["lemmatizer"]
    by_rules = lemmatizer.get("mode") == "rule"
    if not (by_rules or (lemmatizer.get("top_k"), lemmatizer.get("backoff")) == (1, "orth")):
        return False
    trained = names - {"tok2vec", "attribute_ruler"} - ({"lemmatizer"} if by_rules else set())
    network = nlp.config["components"]["tok2vec"]["model"]
    embed, encode = network.get("embed", {}), network.get("encode", {})
    return (
        embed.get("@architectures") == "spacy.MultiHashEmbed.v2"
        and (not embed["include_static_vectors"] or nlp.vocab.vectors.mode == "default")
        and set(embed["attrs"]) <= {"NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"}
        and encode.get("@architectures") == "spacy.MaxoutWindowEncoder.v2"
        and encode["window_size"] == 1
        and trained <= _TRAINED_COMPONENTS
        and trained == set(nlp.get_pipe("tok2vec").listening_components)  # type: ignore[attr-defined]
    )


class FastTagger:
    """A `Tagger` for a pipeline that `fits`."""

    def __init__(self, nlp: Language) -> None:
        self.nlp, self.language, self.release = nlp, str(nlp.lang), release_of(nlp.meta)
        self.entries: list[Entry] = []
        self._rules = WordRules(nlp)
        self._encoder = Encoder(nlp, self._rules.components)
        self._spaced_tokens = [text for text in nlp.tokenizer.rules if " " in text.strip()]  # type: ignore[union-attr]
        """The few that the tokenizer keeps whole across a space, such as "EE. UU."."""
        self._chunk_of: dict[str, int] = {}
        self._chunks = Table(np.zeros((0, 3), np.int32))  # first token, tokens, characters
        self._tokens = Table(np.zeros((0, 4), np.int32))  # embedding, word, start and end in chunk
        self._word_of: dict[str, int] = {}
        self._words: list[str] = []
        self._entry_of: dict[int, int] = {}  # by word and labels, as one number
        _spare_needless_work(nlp)

    def __len__(self) -> int:
        return len(self._chunk_of)

    def read(self, pieces: Sequence[str]) -> list[Ints]:
        """Return the rows that `Tagger.read` describes."""
        first, size, length = self._chunks_of(pieces).T
        embedding, word, start, end = self._tokens.rows.take(runs(first, size), 0).T
        chunk_start = ((length + 1).cumsum() - length - 1).repeat(size)
        piece_start = Partition.of(len(piece) + 1 for piece in pieces).edges
        by_piece = Partition(chunk_start.searchsorted(piece_start))
        tag = np.concatenate(list(map(self._encoder.tags, by_piece.split(embedding))))

        kept = (word != _WHITE_SPACE).nonzero()[0]
        shift = chunk_start - by_piece.spread(piece_start[:-1])
        keys = word[kept].astype(np.int64) * _LABELS + tag[kept]
        entry = _numbers(keys.tolist(), self._entry_of, self._make_entries)
        rows = np.array([entry, (start + shift)[kept], (end + shift)[kept]])
        return [table.T for table in by_piece.among(kept).split(rows.T)]

    def _chunks_of(self, pieces: Sequence[str]) -> Ints:
        for token in self._spaced_tokens:
            pieces = [piece.replace(token, token.replace(" ", _BOUND)) for piece in pieces]
        numbers = _numbers(" ".join(pieces).split(" "), self._chunk_of, self._tokenize)
        return self._chunks.rows.take(numbers, 0)

    def _tokenize(self, chunks: list[str]) -> None:
        """Chunks side by side are split as each is alone, unless they happen to spell one token."""
        text = " ".join(chunks) + " "
        if any(token in text for token in self._spaced_tokens):
            for chunk in chunks:
                self._tokenize([chunk])
            return
        text = text.replace(_BOUND, " ")
        lengths = np.array(list(map(len, chunks)))
        starts = (lengths + 1).cumsum() - lengths - 1
        parts = with_long_runs_cut(0, text) if lengths.max() > LONGEST_RUN else [(0, text)]
        columns = np.concatenate([self._columns(offset, part) for offset, part in parts], axis=1)
        chunk = starts.searchsorted(columns[2], side="right") - 1
        columns[2:] -= starts[chunk]
        counts = np.bincount(chunk, minlength=len(chunks))
        firsts = len(self._tokens.rows) + counts.cumsum() - counts
        self._chunks.extend(np.array([firsts, counts, lengths]).T)
        self._tokens.extend(columns.T)

    def _columns(self, offset: int, text: str) -> Ints:
        doc = self.nlp.tokenizer(text)
        start, length = doc.to_array(["IDX", "LENGTH"]).astype(np.int32).T
        end = start + length
        forms = [text[first:last] for first, last in zip(start.tolist(), end.tolist(), strict=True)]
        new = [form for form in dict.fromkeys(forms) if form not in self._word_of and form.strip()]
        self._word_of.update(zip(new, count(len(self._words))))
        self._words += new
        words = list(map(self._word_of.get, forms, repeat(_WHITE_SPACE)))
        return np.array([self._encoder.rows(doc), words, offset + start, offset + end])

    def _make_entries(self, keys: list[int]) -> None:
        entry, words = self._rules.entry, self._words
        self.entries += [entry(words[key // _LABELS], key % _LABELS) for key in keys]


def _numbers(keys: list[K], known: dict[K, int], learn: Callable[[list[K]], None]) -> Ints:
    """Each key's number. Those that are new go to `learn`, and get the next numbers in turn."""
    numbers = np.fromiter(map(known.get, keys, repeat(_UNKNOWN)), np.intp, len(keys))
    if missing := (numbers == _UNKNOWN).nonzero()[0].tolist():
        unknown = list(map(keys.__getitem__, missing))
        new = list(dict.fromkeys(unknown))
        learn(new)
        known.update(zip(new, count(len(known))))
        numbers[missing] = list(map(known.__getitem__, unknown))
    return numbers


def _shape(word: str) -> str:
    """spaCy's, which walks every letter of a word whose case already tells the answer."""
    if word.isascii() and word.isalpha() and word[1:].islower() and len(word) < 100:
        return "xxxx"[: len(word)] if word.islower() else "Xxxxx"[: len(word)]
    return word_shape(word)


def _spare_needless_work(nlp: Language) -> None:
    """Compute only what the tagger reads, and try no rule of the tokenizer on bare letters."""
    vocab: Any = nlp.vocab
    vocab.vectors = type(vocab.vectors)()  # the Encoder has what it needs of them
    vocab.lex_attr_getters = {
        attrs.LANG: vocab.lex_attr_getters[attrs.LANG],
        attrs.NORM: vocab.lex_attr_getters[attrs.NORM],
        attrs.LOWER: str.lower,
        attrs.PREFIX: itemgetter(0),
        attrs.SUFFIX: itemgetter(slice(-3, None)),
        attrs.SHAPE: _shape,
        attrs.IS_SPACE: str.isspace,
    }
    tokenizer: Any = nlp.tokenizer
    rules, is_whole, is_url = tokenizer.rules, tokenizer.token_match, tokenizer.url_match
    suffix = tokenizer.suffix_search
    tokenizer.rules = {}  # each change below would otherwise compile the rules again
    tokenizer.token_match = lambda chunk: chunk.isalpha() or is_whole(chunk)
    tokenizer.suffix_search = lambda text: suffix(text, len(text) - len(text.lstrip(ascii_letters)))
    tokenizer.url_match = is_url and (lambda chunk: "." in chunk and is_url(chunk))
    tokenizer.rules = rules
