"""spaCy's answers without most of spaCy's work, for pipelines built like its English ones.

Only the tag depends on context. The tokenizer runs once for each distinct chunk between spaces, the
embedding once a word, and the rules for parts of speech and lemmas once a word and tag.
"""

from collections.abc import Callable, Iterator
from itertools import count, repeat
from typing import Any

import numpy as np
from spacy import attrs
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc, Token

from themegraph.arrays import Ints, Table, runs
from themegraph.language.encoder import Encoder
from themegraph.language.lexicon import Entry, entry_for
from themegraph.language.pieces import LONGEST_RUN, with_long_runs_cut

_NEEDED = [
    attrs.LOWER,
    attrs.NORM,
    attrs.PREFIX,
    attrs.SUFFIX,
    attrs.SHAPE,
    attrs.IS_SPACE,
    attrs.LANG,
]
_WHITE_SPACE = -1


def fits(nlp: Language) -> bool:
    """Whether the pipeline's tagger is the network that `Encoder` knows."""
    if nlp.pipe_names != ["tok2vec", "tagger", "attribute_ruler", "lemmatizer"]:
        return False
    if (
        not isinstance(nlp.tokenizer, Tokenizer)
        or nlp.config["components"]["lemmatizer"].get("mode") != "rule"
    ):
        return False
    network = nlp.config["components"]["tok2vec"]["model"]
    embed, encode = network.get("embed", {}), network.get("encode", {})
    return (
        embed.get("@architectures") == "spacy.MultiHashEmbed.v2"
        and not embed["include_static_vectors"]
        and set(embed["attrs"]) <= {"NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"}
        and encode.get("@architectures") == "spacy.MaxoutWindowEncoder.v2"
        and encode["window_size"] == 1
        and nlp.get_pipe("tok2vec").listening_components == ["tagger"]  # type: ignore[attr-defined]
    )


class FastTagger:
    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self.entries: list[Entry] = []
        self._encoder, self._rules = Encoder(nlp), WordRules(nlp)
        self._chunk_of: dict[str, int] = {}
        self._chunks = Table(np.zeros((0, 3), np.int32))  # first token, tokens, characters
        self._tokens = Table(np.zeros((0, 4), np.int32))  # embedding, word, start and end in chunk
        self._word_of: dict[str, int] = {}
        self._words: list[str] = []
        self._entry_of: dict[int, int] = {}
        _spare_needless_work(nlp)

    def __len__(self) -> int:
        return len(self._chunk_of)

    def read(self, piece: str) -> Ints:
        first, size, length = self._chunks_of(piece.split(" ")).T
        embedding, word, start, end = self._tokens.rows.take(runs(first, size), 0).T
        if not len(word):
            return np.zeros((3, 0), np.int32)
        chunk_start = np.repeat(np.cumsum(length + 1) - length - 1, size)
        keys = word * len(self._rules) + self._encoder.tags(embedding)
        kept = word != _WHITE_SPACE
        return np.array(
            [
                self._entries_of(keys[kept].tolist()),
                *(np.array([start, end]) + chunk_start)[:, kept],
            ]
        )

    def _chunks_of(self, chunks: list[str]) -> Ints:
        known = self._chunk_of
        numbers = np.array(list(map(known.get, chunks, repeat(-1))))
        if missing := np.flatnonzero(numbers < 0).tolist():
            new = list(dict.fromkeys(map(chunks.__getitem__, missing)))
            self._tokenize(new)
            known.update(zip(new, count(len(known))))
            numbers[missing] = [known[chunks[place]] for place in missing]
        return self._chunks.rows.take(numbers, 0)

    def _tokenize(self, chunks: list[str]) -> None:
        """spaCy never joins across a space, so chunks side by side are split as each is alone."""
        lengths = np.array(list(map(len, chunks)))
        starts = np.cumsum(lengths + 1) - lengths - 1
        text = " ".join(chunks) + " "
        parts = with_long_runs_cut(0, text) if lengths.max() > LONGEST_RUN else [(0, text)]
        columns = np.concatenate([self._columns(offset, part) for offset, part in parts], axis=1)
        chunk = np.searchsorted(starts, columns[2], side="right") - 1
        columns[2:] -= starts[chunk]
        counts = np.bincount(chunk, minlength=len(chunks))
        firsts = len(self._tokens.rows) + np.cumsum(counts) - counts
        self._chunks.extend(np.array([firsts, counts, lengths]).T)
        self._tokens.extend(columns.T)

    def _columns(self, offset: int, text: str) -> Ints:
        doc = self.nlp.tokenizer(text)
        start, length = doc.to_array(["IDX", "LENGTH"]).astype(np.int32).T
        spans = zip(start.tolist(), (start + length).tolist(), strict=True)
        words = [self._word(text[first:end]) for first, end in spans]
        return np.array([self._encoder.rows(doc), words, offset + start, offset + start + length])

    def _word(self, form: str) -> int:
        if form.isspace():
            return _WHITE_SPACE
        number = self._word_of.setdefault(form, len(self._words))
        if number == len(self._words):
            self._words.append(form)
        return number

    def _entries_of(self, keys: list[int]) -> list[int]:
        known = self._entry_of
        for key in set(keys).difference(known):
            word, tag = divmod(key, len(self._rules))
            known[key] = len(self.entries)
            self.entries.append(self._rules.entry(self._words[word], tag))
        return list(map(known.__getitem__, keys))


class WordRules:
    """The pipeline's attribute ruler and lemmatiser, applied to one word with one tag."""

    def __init__(self, nlp: Language) -> None:
        self._vocab, self._stop_words = nlp.vocab, nlp.Defaults.stop_words
        self._ruler: Any = nlp.get_pipe("attribute_ruler")
        self._lemmatizer: Any = nlp.get_pipe("lemmatizer")
        self._labels: list[str] = list(nlp.get_pipe("tagger").labels)  # type: ignore[attr-defined]
        self._ruled_words = set(_strings([rule["patterns"] for rule in self._ruler.patterns]))
        self._usual = [self._ruled("word", tag) for tag in range(len(self))]
        self._grammar = [(token.pos_, str(token.morph)) for token in self._usual]
        index = self._lemmatizer.lookups.get_table("lemma_index", {})
        for pos in list(
            index
        ):  # each is a list of thousands, which spaCy would scan for every word
            index[pos] = frozenset(index[pos])
        rules = self._lemmatizer.lookups.get_table("lemma_rules", {})
        self._inflected = [
            token.pos_.lower() in rules and not self._lemmatizer.is_base_form(token)
            for token in self._usual
        ]

    def __len__(self) -> int:
        return len(self._labels)

    def entry(self, form: str, tag: int) -> Entry:
        lemma, grammar = form, self._grammar[tag]
        if form.lower() in self._ruled_words:
            token = self._ruled(form, tag)
            lemma = token.lemma_ or self._lemmatizer.lemmatize(token)[0]
            grammar = token.pos_, str(token.morph)
        elif self._inflected[tag]:
            token = Doc(self._vocab, [form])[0]
            token.pos, token.morph = self._usual[tag].pos, self._usual[tag].morph
            lemma = self._lemmatizer.lemmatize(token)[0]
        return entry_for(form, lemma, *grammar, self._stop_words)

    def _ruled(self, form: str, tag: int) -> Token:
        """The word alone, so that no neighbour sways an entry that other texts will use."""
        doc = Doc(self._vocab, [form])
        doc[0].tag_ = self._labels[tag]
        token: Token = self._ruler(doc)[0]
        return token


def _strings(pattern: object) -> Iterator[str]:
    if isinstance(pattern, str):
        yield pattern
    elif isinstance(pattern, dict | list):
        for part in pattern.values() if isinstance(pattern, dict) else pattern:
            yield from _strings(part)


def _spare_needless_work(nlp: Language) -> None:
    """Compute only the attributes that the tagger reads, and split no word that is all letters."""

    def unless_letters(search: Callable[[str], object], nothing: object) -> Callable[[str], object]:
        return lambda chunk: nothing if chunk.isalpha() else search(chunk)

    vocab: Any = nlp.vocab
    vocab.lex_attr_getters = {name: vocab.lex_attr_getters[name] for name in _NEEDED}
    tokenizer: Any = nlp.tokenizer
    rules, tokenizer.rules = tokenizer.rules, {}
    tokenizer.suffix_search = unless_letters(tokenizer.suffix_search, None)
    tokenizer.infix_finditer = unless_letters(tokenizer.infix_finditer, ())
    tokenizer.url_match = tokenizer.url_match and unless_letters(tokenizer.url_match, None)
    tokenizer.rules = rules
