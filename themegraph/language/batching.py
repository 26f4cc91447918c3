"""From the Tokens of several texts to those of one batch, and back."""

from collections.abc import Hashable, Sequence
from itertools import chain

import numpy as np

from themegraph.arrays import Ints, Partition
from themegraph.language.tokens import Tokens


def batch_kind(text: Tokens) -> Hashable:
    """Return what texts must share to be joined. So in a batch all have a sentence, or none has."""
    return text.pipeline, text.sentences > 0


def joined(texts: Sequence[Tokens]) -> Tokens:
    """Return texts of one `batch_kind` as one batch."""
    if len(texts) == 1:
        return texts[0]
    tokens = Partition.of(map(len, texts))
    sentences = Partition.of(text.sentences for text in texts)

    def running_on(numbers: list[Ints], among: list[int], items: Partition = tokens) -> Ints:
        """Each text's numbers, raised by as many as the texts before it had to choose among."""
        raised: Ints = np.concatenate(numbers) + items.spread(Partition.of(among).edges[:-1])
        return raised

    characters = [len(text.text) for text in texts]
    openers = running_on([text.first_token[:-1] for text in texts], [*tokens.size], sentences)
    return Tokens(
        language=texts[0].language,
        pipeline=texts[0].pipeline,
        forms=list(chain.from_iterable(text.forms for text in texts)),
        terms=list(chain.from_iterable(text.terms for text in texts)),
        words=0,
        origins=[origin for text in texts for origin in text.origins],
        text_tokens=tokens,
        spoken=np.concatenate([text.spoken for text in texts]),
        form=running_on([text.form for text in texts], [len(text.forms) for text in texts]),
        term=running_on([text.term for text in texts], [len(text.terms) for text in texts]),
        pos=np.concatenate([text.pos for text in texts]),
        traits=np.concatenate([text.traits for text in texts]),
        spaced=np.concatenate([text.spaced for text in texts]),
        start=running_on([text.start for text in texts], characters),
        end=running_on([text.end for text in texts], characters),
        sentence=running_on([text.sentence for text in texts], [*sentences.size]),
        first_token=np.append(openers, tokens.edges[-1]),
        block=running_on(
            [text.block for text in texts], [len(text.blocks) for text in texts], sentences
        ),
    ).with_words_first()


def apart(batch: Tokens) -> list[Tokens]:
    """Return each text of a batch, just as if it had been parsed alone."""
    if len(batch.origins) == 1:
        return [batch]
    tokens, sentences = batch.text_tokens, batch.text_sentences
    blocks = Partition.of(len(origin.blocks) for origin in batch.origins)
    forms, form = _own_numbers(batch.forms, batch.form, tokens)
    terms, term = _own_numbers(batch.terms, batch.term, tokens)
    shift = tokens.spread(np.array(batch.text_start))
    start, end = batch.start - shift, batch.end - shift
    sentence = sentences.place[batch.sentence].astype(np.int32)
    block = blocks.place[batch.block]
    texts = []
    for text, origin in enumerate(batch.origins):
        first, last = sentences.edges.item(text), sentences.edges.item(text + 1)
        own = slice(tokens.edges.item(text), tokens.edges.item(text + 1))
        texts.append(
            Tokens(
                language=batch.language,
                pipeline=batch.pipeline,
                forms=forms[text],
                terms=terms[text],
                words=batch.text_words.size.item(text),
                origins=[origin],
                text_tokens=Partition(tokens.edges[text : text + 2] - own.start),
                spoken=batch.spoken[text : text + 1],
                form=form[own],
                term=term[own],
                pos=batch.pos[own],
                traits=batch.traits[own],
                spaced=batch.spaced[own],
                start=start[own],
                end=end[own],
                sentence=sentence[own],
                first_token=batch.first_token[first : last + 1] - own.start,
                block=block[first:last],
            )
        )
    return texts


def _own_numbers(names: list[str], number: Ints, tokens: Partition) -> tuple[list[list[str]], Ints]:
    """Each text's own names, in the order that they have, and each token's number among them."""
    text = np.empty(len(names), np.intp)  # by name
    text[number] = tokens.part
    order = text.argsort(kind="stable")
    by_text = Partition.of(np.bincount(text, minlength=len(tokens)))
    own_number = np.empty(len(names), np.int32)
    own_number[order] = by_text.place
    return by_text.split(list(map(names.__getitem__, order.tolist()))), own_number[number]
