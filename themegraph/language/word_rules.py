"""From a word and the labels that the network gave it to its entry, by the pipeline's own rules.

A word is taken alone, so that no neighbour sways an entry that other texts will use.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Token

from themegraph.language.languages import language_of
from themegraph.language.lexicon import Entry, Lexicon


class _Grammar(NamedTuple):
    """What a tag says of any word that no rule names."""

    example: Token
    pos: str
    morphology: str
    inflected: bool
    """Whether the lemma can be another word."""


class WordRules:
    """A pipeline's attribute ruler and lemmatiser, applied to one word at a time."""

    def __init__(self, nlp: Language) -> None:
        self._vocab, self._english = nlp.vocab, nlp.lang == "en"
        self._lexicon = Lexicon(language_of(str(nlp.lang)), nlp.Defaults.stop_words)
        pipes: dict[str, Any] = dict(nlp.pipeline)
        tagger = "morphologizer" if "morphologizer" in pipes else "tagger"
        self._tagger, self._ruler = pipes[tagger], pipes["attribute_ruler"]
        self._lemmatizer = pipes["lemmatizer"]
        self._ruled_words = set(_strings([rule["patterns"] for rule in self._ruler.patterns]))
        self._grammar: dict[int, _Grammar] = {}
        self._edit_trees: list[int] = list(getattr(self._lemmatizer, "labels", ()))
        """A trained lemmatiser's labels. One that goes by rules has none."""
        self.components = [tagger, "lemmatizer"] if self._edit_trees else [tagger]
        """Those whose labels `entry` needs, as `Encoder.tags` numbers them."""
        if not self._edit_trees:
            # Each is a list of thousands, which spaCy would scan for every word.
            index = self._lemmatizer.lookups.get_table("lemma_index", {})
            for pos in list(index):
                index[pos] = frozenset(index[pos])

    def entry(self, form: str, labels: int) -> Entry:
        """Return the entry of a word that has these labels."""
        tag, tree = divmod(labels, len(self._edit_trees) or 1)
        example, pos, morphology, inflected = self._grammar.get(tag) or self._new_grammar(tag)
        lemma = ""
        if form.lower() in self._ruled_words:
            example, inflected = self._ruled(form, tag), True
            lemma, pos, morphology = example.lemma_, example.pos_, str(example.morph)
        if self._edit_trees:
            lemma = lemma or self._lemmatizer.trees.apply(self._edit_trees[tree], form)
        elif inflected and not lemma:
            token = Doc(self._vocab, [form])[0]
            token.pos, token.morph = example.pos, example.morph
            lemma = self._lemmatizer.lemmatize(token)[0]
        return self._lexicon.entry(form, lemma or form, pos, morphology)

    def _new_grammar(self, tag: int) -> _Grammar:
        token = self._ruled("word", tag)
        inflected = not self._english or (
            token.pos_.lower() in self._lemmatizer.lookups.get_table("lemma_rules", {})
            and not self._lemmatizer.is_base_form(token)
        )
        self._grammar[tag] = _Grammar(token, token.pos_, str(token.morph), inflected)
        return self._grammar[tag]

    def _ruled(self, form: str, tag: int) -> Token:
        doc = Doc(self._vocab, [form])
        self._tagger.set_annotations([doc], [[tag]])
        token: Token = self._ruler(doc)[0]
        return token


def _strings(pattern: object) -> Iterator[str]:
    if isinstance(pattern, str):
        yield pattern
    elif isinstance(pattern, dict | list):
        for part in pattern.values() if isinstance(pattern, dict) else pattern:
            yield from _strings(part)
