"""spaCy's tokens, parts of speech and lemmas for a text. No parser and no entities are loaded."""

import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import spacy
from spacy import attrs
from spacy.lang.char_classes import HYPHENS
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import compile_infix_regex
from thinc.api import NumpyOps

from themegraph.arrays import Ints
from themegraph.language import encoder
from themegraph.language.lexicon import NAME_WITH_SIGNS, Entry, entry_for
from themegraph.language.pipelines import locate

PIECE_CHARACTERS = 50_000  # spaCy sees no more at once, so its memory does not grow with the text
LONGEST_RUN = 200  # spaCy's tokenizer is quadratic in a run of characters without a space
MAX_VOCABULARY = 150_000  # past this many words the pipeline is loaded afresh, to keep memory flat

_UNUSED_COMPONENTS = ["parser", "senter", "ner", "entity_ruler", "entity_linker", "textcat"]
_ENCODER_ATTRIBUTES = {attrs.LOWER, attrs.NORM, attrs.PREFIX, attrs.SUFFIX, attrs.SHAPE}
_ENCODER_ATTRIBUTES |= {attrs.IS_SPACE, attrs.LANG}
_ODD = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Tagged:
    """Token i is `entries[entry[i]]`, and spans `start[i]` to `end[i]` of the text."""

    language: str
    pipeline: str
    entries: list[Entry]
    entry: Ints
    start: Ints
    end: Ints


class Tagger:
    """A pipeline, and the entries it has made. A key holds all that its entry depends on."""

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self.entries: dict[int, Entry] = {}

    def tag(self, text: str) -> Tagged:
        keys, spans = [np.zeros(0, np.uint64)], [np.zeros((0, 2), np.int32)]
        for offset, piece in _pieces(text, isinstance(self.nlp.tokenizer, Tokenizer)):
            doc = self.nlp.make_doc(piece)
            layout = doc.to_array(["IDX", "LENGTH", "IS_SPACE"]).astype(np.int32)
            words = layout[:, 2] == 0
            keys.append(self._read(doc)[words])
            spans.append(layout[words, :2] + np.array([offset, 0], np.int32))
        distinct, entry = np.unique(np.concatenate(keys), return_inverse=True)
        start, length = np.concatenate(spans).T
        entries = list(map(self.entries.__getitem__, distinct.tolist()))
        meta = self.nlp.meta
        pipeline = f"{meta['lang']}_{meta['name']}-{meta['version']}"
        return Tagged(meta["lang"], pipeline, entries, entry, start, start + length)

    def _read(self, doc: Doc) -> Ints:
        """The key of each token's entry."""
        orth, lemma, pos, morph = self.nlp(doc).to_array(["ORTH", "LEMMA", "POS", "MORPH"]).T
        keys: Ints = ((orth * _ODD + lemma) * _ODD + morph) * _ODD + pos
        for key, position in self._unknown(keys):
            token = doc[position]
            self._enter(key, token.text, token.lemma_, token.pos_, str(token.morph))
        return keys

    def _unknown(self, keys: Ints) -> list[tuple[int, int]]:
        """Each key that has no entry yet, with the position of a token that has it."""
        position_of = dict(zip(keys.tolist(), range(len(keys)), strict=True))
        return [(key, at) for key, at in position_of.items() if key not in self.entries]

    def _enter(self, key: int, form: str, lemma: str, pos: str, morphology: str) -> None:
        self.entries[key] = entry_for(form, lemma, pos, morphology, self.nlp.Defaults.stop_words)


class FastTagger(Tagger):
    """For pipelines where a word and its tag settle the rest: spaCy's rules run once a word."""

    def __init__(self, nlp: Language) -> None:
        super().__init__(nlp)
        self._encoder = encoder.Encoder(nlp)
        self._ruler, self._lemmatizer = nlp.get_pipe("attribute_ruler"), nlp.get_pipe("lemmatizer")
        self._labels = [nlp.vocab.strings.add(tag) for tag in nlp.get_pipe("tagger").labels]  # type: ignore[attr-defined]
        self._ruled_words = set(re.findall(r"'([^' ]+)'", str(self._ruler.patterns)))  # type: ignore[attr-defined]
        self._by_tag = [self._ruled("word", tag)[0] for tag in range(len(self._labels))]
        getters = nlp.vocab.lex_attr_getters  # type: ignore[attr-defined]
        nlp.vocab.lex_attr_getters = {name: getters[name] for name in _ENCODER_ATTRIBUTES}  # type: ignore[attr-defined]

    def _read(self, doc: Doc) -> Ints:
        tags = self._encoder.tags(doc)
        keys: Ints = doc.to_array("ORTH") * _ODD + tags.astype(np.uint64)
        for key, position in self._unknown(keys):
            token, tag = doc[position], int(tags[position])
            form = token.text
            if form.isalpha() and form.lower() not in self._ruled_words:
                token.pos, token.morph = self._by_tag[tag].pos, self._by_tag[tag].morph
            else:
                token = self._ruled(form, tag)[0]
            lemma = token.lemma_ or self._lemmatizer.lemmatize(token)[0]  # type: ignore[attr-defined]
            self._enter(key, form, lemma, token.pos_, str(token.morph))
        return keys

    def _ruled(self, form: str, tag: int) -> Doc:
        """The word alone, so that no neighbour sways an entry that other texts will use."""
        doc = Doc(self.nlp.vocab, [form])
        doc[0].tag = self._labels[tag]
        return self._ruler(doc)


_taggers: dict[str, Tagger] = {}
_lock = threading.Lock()


def tag(text: str, pipeline: str) -> Tagged:
    with _lock:
        tagger = _taggers.get(pipeline)
        if tagger is None or len(tagger.nlp.vocab) > MAX_VOCABULARY:
            nlp = load(pipeline)
            tagger = _taggers[pipeline] = FastTagger(nlp) if encoder.fits(nlp) else Tagger(nlp)
        return tagger.tag(text)


def load(pipeline: str) -> Language:
    """The pipeline, with a tokenizer that keeps long-term, C# and 3D whole."""
    nlp = spacy.load(locate(pipeline), exclude=_UNUSED_COMPONENTS)
    for _, component in nlp.pipeline:
        if model := getattr(component, "model", None):
            for layer in model.walk():
                layer.ops = NumpyOps(use_blis=False)  # NumPy's BLAS is twice as fast as BLIS
    if isinstance(tokenizer := nlp.tokenizer, Tokenizer):
        infixes = [str(rule).replace(HYPHENS, "–|—|--+") for rule in nlp.Defaults.infixes or []]
        rules, whole = tokenizer.rules, tokenizer.token_match
        tokenizer.rules = {}  # each change below would otherwise compile the rules again
        tokenizer.infix_finditer = compile_infix_regex(infixes).finditer
        name = NAME_WITH_SIGNS.fullmatch
        tokenizer.token_match = (lambda word: name(word) or whole(word)) if whole else name
        tokenizer.rules = rules
        tokenizer.max_cache_size = 2 * MAX_VOCABULARY
    return nlp


def _pieces(text: str, spaced: bool) -> Iterator[tuple[int, str]]:
    """The text in pieces with their offsets, cut after a paragraph, a full stop or a space."""
    start = 0
    while start < len(text):
        piece = text[start : start + PIECE_CHARACTERS]
        if start + len(piece) < len(text):
            ends = (piece.rfind(mark, len(piece) // 2) for mark in ("\n", "。", " "))
            piece = piece[: next((end + 1 for end in ends if end >= 0), None)]
        cuts = _cuts_in_long_runs(piece) if spaced else []
        for first, last in zip([0, *cuts], [*cuts, len(piece)], strict=True):
            yield start + first, piece[first:last]
        start += len(piece)


def _cuts_in_long_runs(text: str) -> list[int]:
    characters = np.frombuffer(f" {text} ".encode("utf-32-le"), np.uint32)
    spaces = np.flatnonzero(characters <= ord(" "))
    cuts = []
    for run in np.flatnonzero(np.diff(spaces) > LONGEST_RUN):
        parts = _PART_OF_A_RUN.finditer(text, spaces[run], spaces[run + 1] - 1)
        cuts += [part.start() for part in parts][1:]
    return cuts


_PART_OF_A_RUN = re.compile(rf".{{1,{LONGEST_RUN}}}(?:\b(?=\w)|$)|.{{1,{LONGEST_RUN}}}")
