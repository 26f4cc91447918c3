"""From a Document to its Tokens."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count, repeat
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools, Ints, Partition, by_first_appearance, changes
from themegraph.language.detection import detect_language
from themegraph.language.languages import language_of
from themegraph.language.lexicon import Entry, Pos, Trait
from themegraph.language.lost_verbs import with_lost_verbs
from themegraph.language.mending import Mended, mend
from themegraph.language.pipelines import pipeline_name
from themegraph.language.sentences import opened_by_spaces, sentence_openers
from themegraph.language.tagger import Tagged, tag
from themegraph.language.talk import is_talk, with_chatter_marked
from themegraph.language.terms import singular_among
from themegraph.language.tokens import Origin, Tokens
from themegraph.layout.marks import marked_structure
from themegraph.model.document import Block, Document, Structure
from themegraph.model.options import Options


class Unparsed(NamedTuple):
    """A document that is ready for the tagger: laid out, mended, and of a known language."""

    origin: Origin
    mended: Mended
    language: str
    options: Options


def unparsed(document: Document, options: Options) -> Unparsed:
    """Do the part of parsing that each document needs alone."""
    structure = marked_structure(document)
    mended = mend(document.text, structure, options.exclude_speakers)
    language = options.language or document.language or detect_language(mended.text)
    return Unparsed(Origin(document, structure, mended.blocks), mended, language, options)


def parse(document: Document, options: Options) -> Tokens:
    """Return the tokens and sentences of a document's paragraphs and headings."""
    return parse_batch([unparsed(document, options)])


def parse_batch(texts: Sequence[Unparsed]) -> Tokens:
    """Return the tokens of texts that have the same language and options, as one batch."""
    language, stop_words = texts[0].language, tuple(texts[0].options.stop_words)
    tagged = tag([text.mended.text for text in texts], pipeline_name(language))
    tokens = with_lost_verbs(_with_false_names_folded(_tokens(texts, tagged)))
    if tokens.spoken.any():
        tokens = with_chatter_marked(tokens)
    dropped = _shouted(tokens) | _listed(tokens, stop_words, language)
    return _without(tokens, dropped).with_words_first()


def parse_phrase(text: str, language: str) -> Tokens:
    """A query or a term's name, as one paragraph. `tokens.key(0, len(tokens))` is its key."""
    structure = Structure(blocks=[Block(start=0, end=len(text))], marks=[])
    return parse(
        Document.model_construct(text=text, structure=structure), Options(language=language)
    )


def _tokens(texts: Sequence[Unparsed], tagged: Tagged) -> Tokens:
    """The tagger's answers as columns, and in sentences."""
    by_text = tagged.text_tokens
    columns = [list(map(itemgetter(field), tagged.entries)) for field in range(len(Entry._fields))]
    forms, form = _numbered(columns[0], tagged.entry, by_text)
    terms, term = _numbered(columns[1], tagged.entry, by_text)
    pos, traits = (np.array(column, np.int16)[tagged.entry] for column in columns[2:])
    touches = np.zeros(len(term), bool)  # the token before
    touches[1:] = tagged.start[1:] == tagged.end[:-1]
    spaced = ~by_text.next(touches)
    start, end, block = _places(texts, tagged)
    opens_block = changes(block)
    if language_of(tagged.language).spaces_end_sentences:
        opens_block = opened_by_spaces(opens_block, spaced)
    opens = sentence_openers(by_text, traits, spaced, tagged.end - tagged.start, opens_block)
    spoken = map(is_talk, (text.mended for text in texts), by_text.size, repeat(tagged.language))
    return Tokens(
        language=tagged.language,
        pipeline=tagged.pipeline,
        forms=forms,
        terms=terms,
        words=0,
        origins=[text.origin for text in texts],
        text_tokens=by_text,
        spoken=np.fromiter(spoken, bool),
        form=form,
        term=term,
        pos=pos,
        traits=traits,
        spaced=spaced,
        start=start,
        end=end,
        sentence=opens.cumsum(dtype=np.int32) - 1,
        first_token=np.concatenate([opens.nonzero()[0], [len(opens)]]),
        block=block[opens],
    )


def _numbered(names: list[str], entry: Ints, by_text: Partition) -> tuple[list[str], Ints]:
    """The distinct names of each text in turn, and each token's place among them."""
    first_with: dict[str, int] = {}  # the first entry that has each name
    first = np.fromiter(map(first_with.setdefault, names, count()), np.intp, len(names))
    own, number = by_first_appearance(by_text.part * len(names) + first[entry])
    distinct = list(map(names.__getitem__, (own % max(len(names), 1)).tolist()))
    return distinct, number.astype(np.int32)


def _places(texts: Sequence[Unparsed], tagged: Tagged) -> tuple[Ints, Ints, Ints]:
    """By token: where it starts and ends in the original texts, end to end, and its block."""
    starts, ends, blocks = [], [], []
    characters_before = blocks_before = 0
    spans = map(tagged.text_tokens.split, (tagged.start, tagged.end))
    for text, start, end in zip(texts, *spans, strict=True):
        blocks.append(text.mended.block_start.searchsorted(start, "right") + (blocks_before - 1))
        start, end = text.mended.source_spans(start, end)
        starts.append(start + characters_before)
        ends.append(end + characters_before)
        characters_before += len(text.origin.document.text)
        blocks_before += len(text.origin.blocks)
    return np.concatenate(starts), np.concatenate(ends), np.concatenate(blocks)


def _with_false_names_folded(tokens: Tokens) -> Tokens:
    """Give "Pumps" in a heading the term "pump": its capital made the tagger take it for a name."""
    capital_by_place = tokens.in_heading[tokens.sentence] | changes(tokens.sentence)
    suspects = (capital_by_place & (tokens.pos == int(Pos.PROPN))).nonzero()[0]
    if not len(suspects):
        return tokens

    def terms_by_text(chosen: Ints) -> list[list[int]]:
        return tokens.text_tokens.among(chosen).split(tokens.term[chosen].tolist())

    all_nouns = terms_by_text((tokens.pos == int(Pos.NOUN)).nonzero()[0])
    folded = []
    for names, own_nouns in zip(terms_by_text(suspects), all_nouns, strict=True):
        nouns = {tokens.terms[term]: term for term in own_nouns}
        folded += [nouns.get(singular_among(tokens.terms[name], nouns), name) for name in names]
    term = tokens.term.copy()
    term[suspects] = folded
    return replace(tokens, term=term)


def _shouted(tokens: Tokens) -> Bools:
    """Stop words that passed for acronyms, in a line that is all capitals: "WHO NEEDS IT"."""
    capitals = tokens.has(Trait.CAPITALS)
    if not capitals.any():
        return capitals
    lower = np.bincount(tokens.sentence[tokens.has(Trait.LOWER)], minlength=tokens.sentences)
    loud = (lower == 0) & (np.bincount(tokens.sentence[capitals], minlength=tokens.sentences) > 2)
    shouted: Bools = capitals & loud[tokens.sentence]
    terms = [tokens.terms[term] for term in tokens.term[shouted].tolist()]
    shouted[shouted] = [term.isupper() or term in tokens.rules.fillers for term in terms]
    return shouted


def _listed(tokens: Tokens, stop_words: tuple[str, ...], language: str) -> Bools:
    """The tokens of each mention of the user's stop words, by spelling or by term."""
    listed = np.zeros(len(tokens), dtype=bool)
    if not stop_words:
        return listed
    spellings = _spellings(tokens)
    by_first_word = _stop_phrases(stop_words, language)
    text_end = tokens.text_tokens.spread(tokens.text_tokens.edges[1:]).tolist()
    for first, spelling in enumerate(spellings):
        for phrase in (phrase for name in spelling for phrase in by_first_word.get(name, ())):
            found = spellings[first : min(first + len(phrase), text_end[first])]
            if len(found) == len(phrase) and not any(map(frozenset.isdisjoint, phrase, found)):
                listed[first : first + len(phrase)] = True
    return listed


Spelling = frozenset[str]


def _spellings(tokens: Tokens) -> list[Spelling]:
    """Each token's form in lower case, and its term."""
    pairs = list(zip(tokens.form.tolist(), tokens.term.tolist(), strict=True))
    of_pair = {
        (form, term): frozenset([tokens.forms[form].lower(), tokens.terms[term]])
        for form, term in set(pairs)
    }
    return [of_pair[pair] for pair in pairs]


@lru_cache(maxsize=8)
def _stop_phrases(stop_words: tuple[str, ...], language: str) -> dict[str, list[list[Spelling]]]:
    by_first_word: dict[str, list[list[Spelling]]] = {}
    for text in stop_words:
        phrase = _spellings(parse_phrase(text.lower(), language))
        for name in phrase[0] if phrase else ():
            by_first_word.setdefault(name, []).append(phrase)
    return by_first_word


def _without(tokens: Tokens, dropped: Bools) -> Tokens:
    """Make these tokens stop words of no part of speech, so that no phrase holds them either."""
    if not dropped.any():
        return tokens
    counted = int(Trait.USEFUL | Trait.CHATTER)
    traits = np.where(dropped, tokens.traits & ~counted | int(Trait.STOP), tokens.traits)
    return replace(tokens, traits=traits, pos=np.where(dropped, Pos.OTHER, tokens.pos))
