"""spaCy's answers without most of spaCy's work, for pipelines built like its English ones.

Only the tag depends on context. The tokenizer runs once for each distinct chunk between spaces, the
embedding once a word, and the rules for parts of speech and lemmas once a word and tag.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, repeat
from operator import itemgetter
from string import ascii_letters
from typing import Any

import numpy as np
from spacy import attrs
from spacy.lang.lex_attrs import word_shape
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc, Token

from themegraph.arrays import Ints, Partition, Table, runs
from themegraph.language.encoder import Encoder
from themegraph.language.languages import language_of
from themegraph.language.lexicon import Entry, Lexicon
from themegraph.language.pieces import LONGEST_RUN, with_long_runs_cut
from themegraph.language.pipelines import release_of

_WHITE_SPACE = _UNKNOWN = -1


def fits(nlp: Language) -> bool:
    """Whether the pipeline is English, and its tagger the network that `Encoder` knows."""
    if nlp.lang != "en" or nlp.pipe_names != ["tok2vec", "tagger", "attribute_ruler", "lemmatizer"]:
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
    """A `Tagger` for a pipeline that `fits`."""

    def __init__(self, nlp: Language) -> None:
        self.nlp, self.language, self.release = nlp, str(nlp.lang), release_of(nlp.meta)
        self.entries: list[Entry] = []
        self._encoder, self._rules = Encoder(nlp), WordRules(nlp)
        self._chunk_of: dict[str, int] = {}
        self._chunks = Table(np.zeros((0, 3), np.int32))  # first token, tokens, characters
        self._tokens = Table(np.zeros((0, 4), np.int32))  # embedding, word, start and end in chunk
        self._word_of: dict[str, int] = {}
        self._words: list[str] = []
        self._entry_of = Table(np.zeros((0, len(self._rules)), np.int32))  # by word and tag
        _spare_needless_work(nlp)

    def __len__(self) -> int:
        return len(self._chunk_of)

    def read(self, pieces: Sequence[str]) -> list[Ints]:
        """Return the rows that `Tagger.read` describes."""
        first, size, length = self._chunks_of(" ".join(pieces).split(" ")).T
        embedding, word, start, end = self._tokens.rows.take(runs(first, size), 0).T
        chunk_start = ((length + 1).cumsum() - length - 1).repeat(size)
        piece_start = Partition.of(len(piece) + 1 for piece in pieces).edges
        by_piece = Partition(chunk_start.searchsorted(piece_start))
        tag = np.concatenate(list(map(self._encoder.tags, by_piece.split(embedding))))

        kept = (word != _WHITE_SPACE).nonzero()[0]
        shift = chunk_start - by_piece.spread(piece_start[:-1])
        entry = self._entries_of(word[kept], tag[kept])
        rows = np.array([entry, (start + shift)[kept], (end + shift)[kept]])
        return [table.T for table in by_piece.among(kept).split(rows.T)]

    def _chunks_of(self, chunks: list[str]) -> Ints:
        known = self._chunk_of
        numbers = np.fromiter(map(known.get, chunks, repeat(_UNKNOWN)), np.intp, len(chunks))
        if missing := np.flatnonzero(numbers == _UNKNOWN).tolist():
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
        end = start + length
        forms = [text[first:last] for first, last in zip(start.tolist(), end.tolist(), strict=True)]
        new = [form for form in dict.fromkeys(forms) if form not in self._word_of and form.strip()]
        self._word_of.update(zip(new, count(len(self._words))))
        self._words += new
        self._entry_of.extend(np.full((len(new), len(self._rules)), _UNKNOWN))
        words = list(map(self._word_of.get, forms, repeat(_WHITE_SPACE)))
        return np.array([self._encoder.rows(doc), words, offset + start, offset + end])

    def _entries_of(self, word: Ints, tag: Ints) -> Ints:
        table = self._entry_of.rows
        missing = table[word, tag] == _UNKNOWN
        for pair in set(zip(word[missing].tolist(), tag[missing].tolist(), strict=True)):
            table[pair] = len(self.entries)
            self.entries.append(self._rules.entry(self._words[pair[0]], pair[1]))
        entries: Ints = table[word, tag]
        return entries


class WordRules:
    """The pipeline's attribute ruler and lemmatiser, applied to one word with one tag."""

    def __init__(self, nlp: Language) -> None:
        self._vocab = nlp.vocab
        self._lexicon = Lexicon(language_of(str(nlp.lang)), nlp.Defaults.stop_words)
        pipes: dict[str, Any] = dict(nlp.pipeline)
        self._ruler, self._lemmatizer = pipes["attribute_ruler"], pipes["lemmatizer"]
        self._labels: list[str] = list(pipes["tagger"].labels)
        self._ruled_words = set(_strings([rule["patterns"] for rule in self._ruler.patterns]))
        self._usual = [self._ruled("word", tag) for tag in range(len(self))]
        self._grammar = [(token.pos_, str(token.morph)) for token in self._usual]
        index = self._lemmatizer.lookups.get_table("lemma_index", {})
        # Each is a list of thousands, which spaCy would scan for every word.
        for pos in list(index):
            index[pos] = frozenset(index[pos])
        rules = self._lemmatizer.lookups.get_table("lemma_rules", {})
        self._inflected = [
            token.pos_.lower() in rules and not self._lemmatizer.is_base_form(token)
            for token in self._usual
        ]

    def __len__(self) -> int:
        return len(self._labels)

    def entry(self, form: str, tag: int) -> Entry:
        """Return the entry of a word that has the tag with this number."""
        lemma, grammar = form, self._grammar[tag]
        if form.lower() in self._ruled_words:
            token = self._ruled(form, tag)
            lemma = token.lemma_ or self._lemmatizer.lemmatize(token)[0]
            grammar = token.pos_, str(token.morph)
        elif self._inflected[tag]:
            token = Doc(self._vocab, [form])[0]
            token.pos, token.morph = self._usual[tag].pos, self._usual[tag].morph
            lemma = self._lemmatizer.lemmatize(token)[0]
        return self._lexicon.entry(form, lemma, *grammar)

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


def _shape(word: str) -> str:
    """spaCy's, which walks every letter of a word whose case already tells the answer."""
    if word.isascii() and word.isalpha() and word[1:].islower() and len(word) < 100:
        return "xxxx"[: len(word)] if word.islower() else "Xxxxx"[: len(word)]
    return word_shape(word)


def _spare_needless_work(nlp: Language) -> None:
    """Compute only what the tagger reads, and seek no affix among leading letters."""

    def past_letters(search: Callable[[str, int], object]) -> Callable[[str], object]:
        return lambda chunk: search(chunk, len(chunk) - len(chunk.lstrip(ascii_letters)))

    vocab: Any = nlp.vocab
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
    rules, is_url = tokenizer.rules, tokenizer.url_match
    tokenizer.rules = {}  # each change below would otherwise compile the rules again
    tokenizer.suffix_search = past_letters(tokenizer.suffix_search)
    tokenizer.infix_finditer = past_letters(tokenizer.infix_finditer)
    tokenizer.url_match = is_url and (lambda chunk: "." in chunk and is_url(chunk))
    tokenizer.rules = rules
