"""From a Document to its Tokens."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from themegraph.arrays import Bools, Ints, by_first_appearance, changes
from themegraph.language.detection import detect_language
from themegraph.language.languages import language_of
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.lost_verbs import with_lost_verbs
from themegraph.language.mending import mend
from themegraph.language.pipelines import pipeline_name
from themegraph.language.sentences import opened_by_spaces, sentence_openers
from themegraph.language.tagger import tag
from themegraph.language.talk import is_talk, with_chatter_marked
from themegraph.language.terms import singular_among
from themegraph.language.tokens import Tokens
from themegraph.layout.marks import marked_structure
from themegraph.model.document import Block, Document, Structure
from themegraph.model.options import Options


def parse(document: Document, options: Options) -> Tokens:
    """Return the tokens and sentences of a document's paragraphs and headings."""
    structure = marked_structure(document)
    mended = mend(document.text, structure, options.exclude_speakers)
    language = options.language or document.language or detect_language(mended.text)
    tagged = tag(mended.text, pipeline_name(language))

    columns = list(zip(*tagged.entries, strict=True)) or [()] * 4
    forms, form = _numbered(columns[0], tagged.entry)
    terms, term = _numbered(columns[1], tagged.entry)
    pos, traits = (np.array(column, np.int16)[tagged.entry] for column in columns[2:])
    spaced = np.append(tagged.end[:-1] < tagged.start[1:], True)[: len(term)]
    block = np.searchsorted(mended.block_start, tagged.start, side="right") - 1
    opens_block = changes(block)
    if language_of(tagged.language).spaces_end_sentences:
        opens_block = opened_by_spaces(opens_block, spaced)
    opens = sentence_openers(traits, spaced, tagged.end - tagged.start, opens_block)
    start, end = mended.source_spans(tagged.start, tagged.end)
    tokens = Tokens(
        document=document,
        structure=structure,
        language=tagged.language,
        pipeline=tagged.pipeline,
        forms=forms,
        terms=terms,
        words=0,
        blocks=mended.blocks,
        form=form,
        term=term,
        pos=pos,
        traits=traits,
        spaced=spaced,
        start=start,
        end=end,
        sentence=np.cumsum(opens, dtype=np.int32) - 1,
        first_token=np.append(np.flatnonzero(opens), len(opens)),
        block=block[opens],
    )
    tokens = with_lost_verbs(_with_false_names_folded(tokens))
    if is_talk(tokens, mended.text):
        tokens = with_chatter_marked(tokens)
    tokens = _without(
        tokens, _shouted(tokens) | _listed(tokens, tuple(options.stop_words), language)
    )
    return _with_words_first(tokens)


def parse_phrase(text: str, language: str) -> Tokens:
    """A query or a term's name, as one paragraph. `tokens.key(0, len(tokens))` is its key."""
    structure = Structure(blocks=[Block(start=0, end=len(text))], marks=[])
    return parse(
        Document.model_construct(text=text, structure=structure), Options(language=language)
    )


def _numbered(names: Iterable[str], entry: Ints) -> tuple[list[str], Ints]:
    number_of: dict[str, int] = {}
    numbers = [number_of.setdefault(name, len(number_of)) for name in names]
    return list(number_of), np.array(numbers, np.int32)[entry]


def _with_false_names_folded(tokens: Tokens) -> Tokens:
    """Give "Pumps" in a heading the term "pump": its capital made the tagger take it for a name."""
    capital_by_place = tokens.in_heading[tokens.sentence] | changes(tokens.sentence)
    suspects = np.flatnonzero(capital_by_place & (tokens.pos == Pos.PROPN))
    names = {tokens.terms[term]: term for term in tokens.term[suspects].tolist()}
    if not names:
        return tokens
    nouns = {tokens.terms[term]: term for term in tokens.term[tokens.pos == Pos.NOUN].tolist()}
    folded = np.arange(len(tokens.terms))
    for name, term in names.items():
        folded[term] = nouns.get(singular_among(name, nouns), term)
    term_by_token = tokens.term.copy()
    term_by_token[suspects] = folded[tokens.term[suspects]]
    return replace(tokens, term=term_by_token)


def _shouted(tokens: Tokens) -> Bools:
    """Stop words that passed for acronyms, in a line that is all capitals: "WHO NEEDS IT"."""
    lower = np.bincount(tokens.sentence[tokens.has(Trait.LOWER)], minlength=tokens.sentences)
    capitals = tokens.has(Trait.CAPITALS)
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
    for first, spelling in enumerate(spellings):
        for phrase in (phrase for name in spelling for phrase in by_first_word.get(name, ())):
            found = spellings[first : first + len(phrase)]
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


def _with_words_first(tokens: Tokens) -> Tokens:
    useful = tokens.term[tokens.useful]
    order, number = by_first_appearance(np.concatenate([useful, tokens.term]))
    return replace(
        tokens,
        terms=[tokens.terms[term] for term in order.tolist()],
        term=number[len(useful) :].astype(np.int32),
        words=int(number[: len(useful)].max(initial=-1)) + 1,
    )
