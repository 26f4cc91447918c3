"""A collection in memory, so that its questions can be tested with no server."""

from functools import cache

from themegraph.collection.catalog import Catalog, CatalogEntry
from themegraph.collection.corpus import Corpus
from themegraph.collection.indexing import index_words
from themegraph.collection.passage_index import PassageIndex
from themegraph.collection.selection import AnalysedDocument, Contents, narrow
from themegraph.collection.steering.encoding import cuts_of, records_of
from themegraph.graphs.engine import MemoryEngine
from themegraph.meaning.encoder import chosen_encoder
from themegraph.model.document import Document
from themegraph.model.options import Options
from themegraph.model.questions.narrowing import Narrowing
from themegraph.model.word_index import WordIndex
from themegraph.pipeline import ask, finish, prepare


def analysed(document):
    """The document, and its index as the store would give it back."""
    prepared = prepare(document, Options.of(document.options))
    finished = finish(prepared, ask(prepared, MemoryEngine(prepared.flows, prepared.network)))
    index = index_words(prepared.tokens, prepared.options, finished.analysis.keyphrases)
    own = AnalysedDocument(finished.analysis, prepared.tokens.structure, finished.concordance)
    return own, WordIndex.unpack(index.pack())


def passages_of(catalog, documents, encoder, waiting=()):
    """The index as it is once the workers have come to all but the `waiting` documents."""
    stored = {}
    for number, name in enumerate(catalog.ids):
        if name not in waiting:
            cuts = cuts_of(documents[name])
            vectors = encoder.encode([cut.wording for cut in cuts]).tobytes() if encoder else b""
            stored[number] = records_of(cuts).tobytes(), vectors
    return PassageIndex.of_segments(catalog, encoder).with_stored(stored)


def contents_of(pairs, meaning=True, waiting=()):
    pairs = sorted(pairs, key=lambda pair: pair[0].analysis.id)
    documents = {own.analysis.id: own for own, _ in pairs}
    catalog = Catalog(
        CatalogEntry(
            name,
            own.analysis.date,
            int(own.concordance.sentence_words.sum()),
            own.analysis.metadata,
            [segment.end for segment in own.analysis.segments],
            digest=own.analysis.text,
            title=own.analysis.title,
        )
        for name, own in documents.items()
    )
    languages = list(dict.fromkeys(own.analysis.language for own in documents.values()))
    encoder = chosen_encoder() if meaning and languages[:1] == ["en"] else None
    return Contents(
        catalog,
        lambda: Corpus.of([index for _, index in pairs], languages),
        lambda ids: {name: documents[name] for name in ids},
        cache(lambda: passages_of(catalog, documents, encoder, waiting)),
        lambda ids, _: {name: documents[name].analysis.text for name in ids},
    )


def collection_of(*records, language="en", **encoding):
    """From texts or dictionaries. Those without an id are numbered."""
    fields = [{"text": record} if isinstance(record, str) else record for record in records]
    return contents_of(
        [
            analysed(Document(**{"id": f"{number:03}", "language": language, **own}))
            for number, own in enumerate(fields)
        ],
        **encoding,
    )


def select(contents, **narrowing):
    return narrow(contents, Narrowing(**narrowing))
