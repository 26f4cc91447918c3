"""Documents into the graph: their Words first, unlocked, and all that is shared last."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from themegraph.collection.indexing import index_all
from themegraph.graphs.engine import NO_COMMUNITY
from themegraph.language.stems import stems_by_segment
from themegraph.model.submissions import text_digest
from themegraph.model.word_index import WordIndex
from themegraph.pipeline import EngineAnswers, Finished, Prepared, ask, finish_all
from themegraph.runtime.version import analyser
from themegraph_cypher.analyses import pack_analysis
from themegraph_cypher.collection import lock_collection, record_change, scoped
from themegraph_cypher.engine import Neo4jEngine, written_engines
from themegraph_cypher.metadata import metadata_properties
from themegraph_cypher.store import Row, Transaction

_IN_THE_ANALYSIS_ALONE = {"keyphrases", "key_sentence", "headings"}


@dataclass(frozen=True)
class Draft:
    """A document that is parsed, and ready to be written."""

    id: str
    prepared: Prepared
    digest: str | None
    """None for a stored document analysed again, which keeps its digest, reader and details."""
    reader: str | None = None
    table: str | None = None
    """The file that it is a row of."""


def write_documents(transaction: Transaction, name: str, drafts: Sequence[Draft]) -> set[str]:
    """Analyse the drafts on Neo4j's answers and store them. Returns the ids that were replaced."""
    documents = _analysed(transaction, drafts, name)
    ids = sorted(draft.id for draft in drafts)
    metadata = [draft.prepared.tokens.document.metadata for draft in drafts]
    own_properties = metadata_properties(transaction, metadata)
    for draft, document, own in zip(drafts, documents, own_properties, strict=True):
        document["properties"] |= own if draft.digest else {}

    collection = lock_collection(transaction, name)
    (old,) = transaction.rows("documents/clear", collection=name, ids=ids)
    replaced = {document["id"] for document in old["cleared"]}
    for document in documents:
        document["replaces"] = document["id"] in replaced
    transaction.rows("documents/write", collection=name, documents=documents)
    added = [document["properties"] for document in documents]
    record_change(transaction, collection, ids, added, removed=old["cleared"])
    return replaced


def _analysed(transaction: Transaction, drafts: Sequence[Draft], collection: str) -> list[Row]:
    """Write the drafts' Words, and return the rest of each as `documents/write` takes it."""
    batch = [draft.prepared for draft in drafts]
    engines = written_engines(transaction, batch)
    answers = list(map(ask, batch, engines))
    finished = finish_all(batch, answers)
    indexes = index_all(
        [own.tokens for own in batch],
        [own.options for own in batch],
        [own.analysis.keyphrases for own in finished],
    )
    words = map(_words, engines, answers)
    return list(map(partial(_document, collection), drafts, finished, indexes, words))


def _words(engine: Neo4jEngine, answers: EngineAnswers) -> list[tuple[str, float, int | None]]:
    themes = [None if own == NO_COMMUNITY else own for own in answers.theme[engine.words].tolist()]
    return list(zip(engine.ids, answers.themerank[engine.words].tolist(), themes, strict=True))


def _document(
    collection: str, draft: Draft, finished: Finished, index: WordIndex, words: object
) -> Row:
    stems = stems_by_segment(draft.prepared.tokens, finished.starts)
    return {
        "id": draft.id,
        "properties": {
            **_properties(draft, finished),
            "stems": sum(map(len, stems)),
            "word_index": index.pack(),
        },
        "words": words,
        "keyphrases": [
            {"key": phrase.key, "rank": rank, "score": phrase.keyphrase.score}
            for rank, phrase in enumerate(finished.phrases, start=1)
        ],
        "segments": _segments(finished, stems, collection),
    }


def _properties(draft: Draft, finished: Finished) -> Row:
    tokens, analysis = draft.prepared.tokens, finished.analysis
    # Marks that the sender left out are not kept, so that analysing again finds them by new rules.
    structure = tokens.document.structure or tokens.structure.model_copy(update={"marks": None})
    properties = {
        "language": analysis.language,
        "words": int(tokens.sentence_words.sum()),
        "segments": len(analysis.segments),
        "keyphrases": [keyphrase.text for keyphrase in analysis.keyphrases],
        "themerank": max((keyword.themerank for keyword in analysis.keywords), default=0.0),
        "warnings": analysis.warnings,
        "analyser": analyser(),
        "pipeline": tokens.pipeline,
        "analysis": pack_analysis(analysis),
        "structure": structure.model_dump_json(exclude_defaults=True),
        "concordance": finished.concordance.pack(),
    }
    if draft.digest is None:
        return properties
    return properties | {
        "title": analysis.title,
        "date": analysis.date,
        "digest": draft.digest,
        "reader": draft.reader,
        "table": draft.table,
        "text": analysis.text,
        "text_digest": text_digest(analysis.text),
        "options": json.dumps(draft.prepared.options.model_dump(exclude_defaults=True)),
    }


def _segments(finished: Finished, stems: list[list[str]], collection: str) -> list[Row]:
    return [
        {
            "properties": {
                **segment.model_dump(exclude=_IN_THE_ANALYSIS_ALONE, exclude_none=True),
                "position": position,
                "lemmas": scoped(collection, stems[position]),
                "collection": collection,
                "document": finished.analysis.id,
                "stems": len(stems[position]),
            },
            "mentions": finished.labels[position].mentions,
        }
        for position, segment in enumerate(finished.analysis.segments)
    ]
